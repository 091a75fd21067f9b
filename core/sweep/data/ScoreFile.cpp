#include "core/sweep/data/ScoreFile.h"

#include "core/io/Cells.h"

#include <cmath>
#include <utility>

namespace gatehouse::sweep {
namespace {

/// Rows are read, and then joined a batch at a time, since ids are found much faster in bulk.
class ScoreJoiner {
public:
    ScoreJoiner(ScoreFile& file, const Populations& populations, TableReader& table)
        : file_(file), populations_(populations), table_(table), splitField_(table.find("split")),
          seen_(populations.ids.size()) {
        for (const Population& population : populations.list) {
            unmet_.push_back(population.part(populations.idOfRow));
        }
        for (ScoreTarget& target : file.targets) {
            guarded(target, [&] { live_.push_back({&target, table.require(target.field)}); });
        }
    }

    void readRow(std::string_view id) {
        ids_.add(id);
        lines_.push_back(table_.line());
        if (splitField_) {
            splits_.add(table_.cell(*splitField_));
        }
        for (Reading& reading : live_) {
            double& score = reading.scores.emplace_back(std::numeric_limits<double>::quiet_NaN());
            if (!reading.target->fault && !meansMissing(table_.cell(reading.field))) {
                guarded(*reading.target,
                        [&] { score = requireScore(*reading.target->column->spec, table_, reading.field); });
            }
        }
        constexpr std::size_t batch = 256;
        if (ids_.size() == batch) {
            joinBatch();
        }
    }

    void joinBatch() {
        Indexes numbers;
        inKeyOrder_ = inKeyOrder_ && followKey(numbers);
        if (!inKeyOrder_) {
            numbers = populations_.ids.findAll(ids_);
        }
        Indexes firstRows(numbers.size());
        std::ranges::transform(numbers, firstRows.begin(), [&](std::uint32_t number) {
            return number == StringIndex::none ? number : populations_.firstRowOfId[number];
        });
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            noteId(i, numbers[i], firstRows[i]);
        }
        for (Reading& reading : live_) {
            guarded(*reading.target, [&] { store(reading, firstRows); });
            reading.scores.clear();
        }
        ids_.clear();
        splits_.clear();
        lines_.clear();
    }

private:
    struct Reading {
        ScoreTarget* target;
        std::size_t field;
        /// Of the batch; NaN where the score is missing.
        std::vector<double> scores;
    };

    template <typename Step>
    static void guarded(ScoreTarget& target, Step&& step) {
        try {
            step();
        } catch (const Refusal& refusal) {
            target.fault = target.fault.value_or(refusal.problems().front());
        }
    }

    /// Most files list their ids as the key does. Each is then some population's next, and needs no look-up.
    bool followKey(Indexes& numbers) {
        numbers.resize(ids_.size());
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            const auto rest = std::ranges::find_if(unmet_, [&](std::span<const std::uint32_t> ids) {
                return !ids.empty() && populations_.ids[ids.front()] == ids_[i];
            });
            if (rest == unmet_.end()) {
                return false;
            }
            numbers[i] = rest->front();
            *rest = rest->subspan(1);
        }
        return true;
    }

    void noteId(std::size_t i, std::uint32_t number, std::uint32_t firstRow) {
        bool repeated = false;
        if (firstRow == StringIndex::none) {
            const std::uint32_t known = file_.ignoredIds.size();
            repeated = file_.ignoredIds.add(ids_[i]) < known;
        } else {
            repeated = seen_[number];
            seen_[number] = true;
        }
        if (repeated) {
            const bool hidden = firstRow != StringIndex::none && populations_.isAlsoUnlabelled(firstRow);
            throw Refusal(table_.name(),
                          (hidden ? "this row's id" : "the id " + inQuotes(ids_[i])) +
                              " appears twice. Export one row for each id.",
                          lines_[i]);
        }
    }

    void store(const Reading& reading, const Indexes& firstRows) const {
        std::vector<double>& scores = reading.target->column->scores;
        const bool fillsAll = !splitField_ && !contains(reading.target->fills, false);
        for (const std::uint32_t row : firstRows) {
            if (row != StringIndex::none) {
                __builtin_prefetch(&scores[row]);
                __builtin_prefetch(&populations_.nextRowWithId[row]);
            }
        }
        for (std::size_t i = 0; i < firstRows.size(); ++i) {
            for (std::uint32_t row = firstRows[i]; row != StringIndex::none && !std::isnan(reading.scores[i]);
                 row = populations_.nextRowWithId[row]) {
                if (fillsAll || fills(*reading.target, populations_.holding(row), i)) {
                    scores[row] = reading.scores[i];
                }
            }
        }
    }

    /// Refuses a row whose split disagrees with the population that it would fill.
    bool fills(const ScoreTarget& target, const Population& population, std::size_t i) const {
        if (!target.fills[static_cast<std::size_t>(&population - populations_.list.data())]) {
            return false;
        }
        const PopulationSpec& spec = *population.spec;
        if (splitField_ && !splits_[i].empty() && !spelledAmong(spec.splits, splits_[i])) {
            throw Refusal(table_.name(),
                          fmt::format("this row's split is {}, but it belongs to {}, whose split is {}. Export it "
                                      "again, or correct the population's \"split\".",
                                      inQuotes(splits_[i]), spec.name, joined(spec.splits, " or ")),
                          lines_[i]);
        }
        return true;
    }

    ScoreFile& file_;
    const Populations& populations_;
    TableReader& table_;
    std::optional<std::size_t> splitField_;
    std::vector<Reading> live_;
    std::vector<bool> seen_;
    /// Of each population, the ids that the file has yet to list.
    std::vector<std::span<const std::uint32_t>> unmet_;
    bool inKeyOrder_ = populations_.list.size() <= 8; // among more, a look-up is the quicker
    StringList ids_;
    StringList splits_;
    std::vector<std::size_t> lines_;
};

} // namespace

double scoreInCell(const ColumnSpec& spec, TableReader& table, std::size_t field) {
    constexpr double unusable = std::numeric_limits<double>::quiet_NaN();
    const double number = table.number(field).value_or(unusable);
    if (!spec.isFlag) {
        return std::isfinite(number) ? (spec.negated ? -number : number) : unusable;
    }
    const std::string_view text = table.cell(field);
    if (number == 0 || sameIgnoringCase(text, "false")) {
        return 0;
    }
    return number == 1 || meansMissing(text) || sameIgnoringCase(text, "true") ? 1 : unusable;
}

double requireScore(const ColumnSpec& spec, TableReader& table, std::size_t field) {
    const double score = scoreInCell(spec, table, field);
    if (std::isnan(score)) {
        const std::string text = inQuotes(table.cell(field));
        table.refuse(
            spec.isFlag
                ? fmt::format("the flag {} is neither 0 nor 1. Export it again.", text)
                : fmt::format("the score {} is not a finite number. Export it again, or leave the cell empty.", text));
    }
    return score;
}

void readScoreFile(ScoreFile& file, const IdRules& ids, const Populations& populations, Inputs& inputs) {
    Problems faults;
    collectRefusal(faults, [&] {
        const auto bytes = inputs.readIfPresent(file.table->file);
        file.absent = !bytes;
        if (file.absent) {
            return;
        }
        Names expected{file.table->fields.id};
        for (const ScoreTarget& target : file.targets) {
            addOnce(expected, target.field);
        }
        TableReader table = file.table->open(*bytes, expected);
        const std::size_t idField = table.require(file.table->fields.id);
        ScoreJoiner joiner(file, populations, table);
        while (table.next()) {
            joiner.readRow(ids.strip(table.cell(idField)));
        }
        joiner.joinBatch();
    });
    for (ScoreTarget& target : file.targets) {
        if (!faults.empty() && !target.fault) {
            target.fault = faults.front();
        }
    }
}

} // namespace gatehouse::sweep
