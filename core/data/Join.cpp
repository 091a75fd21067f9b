#include "core/data/Join.h"

#include "core/io/Cells.h"

#include <cmath>

namespace gatehouse {
namespace {

/// Reports hold these words.
std::string repeatInWords(std::string_view id, bool isSecret, const Repeats& repeats) {
    return (isSecret ? "this row's id" : "the id " + inQuotes(id)) + " appears twice. " + repeats.advice(id);
}

} // namespace

void refuseRepeat(const TableReader& table, std::string_view id, const Repeats& repeats) {
    table.refuse(repeatInWords(id, false, repeats));
}

Join::Join(TableReader& table, std::size_t idField, const IdRules& rules, KeyIds key, StringIndex& strays)
    : table_(table), idField_(idField), rules_(rules), key_(std::move(key)), strays_(strays), met_(key_.ids.size()) {}

void Join::allowEqualRepeats(std::vector<std::size_t> fields) {
    repeats_.emplace(table_, idField_, rules_, std::move(fields));
}

std::uint32_t Join::joinRow() {
    const std::string_view id = rules_.require(table_, idField_);
    const std::uint32_t number = key_.ids.find(id);
    noteOnce(id, rowOf(number), number, table_.line());
    return rowOf(number);
}

Indexes Join::joinBatch() {
    Indexes numbers;
    inKeyOrder_ = inKeyOrder_ && followKey(numbers);
    if (!inKeyOrder_) {
        numbers = key_.ids.findAll(batch_);
    }
    Indexes rows(numbers.size());
    std::ranges::transform(numbers, rows.begin(), [&](std::uint32_t number) { return rowOf(number); });
    for (std::size_t i = 0; i < rows.size(); ++i) {
        noteOnce(batch_[i], rows[i], numbers[i], lines_[i]);
    }
    return rows;
}

/// Most files list their ids as the key does. Each is then the next of some likely order, and needs no look-up.
bool Join::followKey(Indexes& numbers) {
    numbers.resize(batch_.size());
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const auto rest = std::ranges::find_if(key_.likelyOrders, [&](std::span<const std::uint32_t> ids) {
            return !ids.empty() && key_.ids[ids.front()] == batch_[i];
        });
        if (rest == key_.likelyOrders.end()) {
            return false;
        }
        numbers[i] = rest->front();
        *rest = rest->subspan(1);
    }
    return true;
}

std::uint32_t Join::rowOf(std::uint32_t number) const {
    return number == StringIndex::none || key_.rowOfId == nullptr ? number : (*key_.rowOfId)[number];
}

inline void Join::noteOnce(std::string_view id, std::uint32_t row, std::uint32_t number, std::size_t line) {
    if (row == StringIndex::none) {
        if (const std::uint32_t known = strays_.size(); strays_.add(id) != known) {
            noteRepeat(id, false, line);
        }
    } else if (met_[number]) {
        noteRepeat(id, key_.isSecret && key_.isSecret(row), line);
    } else {
        met_[number] = true;
    }
}

void Join::noteRepeat(std::string_view id, bool isSecret, std::size_t line) {
    if (!repeats_ || !repeats_->agree(id)) {
        throw Refusal(table_.name(), repeatInWords(id, isSecret, repeats_.value_or(Repeats(table_, idField_, rules_))),
                      line);
    }
}

double ScoreForm::read(TableReader& table, std::size_t field) const {
    constexpr double unusable = std::numeric_limits<double>::quiet_NaN();
    const double number = table.number(field).value_or(unusable);
    if (!isFlag) {
        return std::isfinite(number) ? (negated ? -number : number) : unusable;
    }
    const std::string_view text = table.cell(field);
    if (number == 0 || sameIgnoringCase(text, "false")) {
        return 0;
    }
    return number == 1 || meansMissing(text) || sameIgnoringCase(text, "true") ? 1 : unusable;
}

double ScoreForm::require(TableReader& table, std::size_t field) const {
    const double score = read(table, field);
    if (std::isnan(score)) {
        const std::string text = inQuotes(table.cell(field));
        table.refuse(
            isFlag
                ? fmt::format("the flag {} is neither 0 nor 1. Export it again.", text)
                : fmt::format("the score {} is not a finite number. Export it again, or leave the cell empty.", text));
    }
    return score;
}

} // namespace gatehouse
