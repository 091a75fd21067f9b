#include "core/features/data/NumberColumns.h"

#include "core/stats/Order.h"

#include <array>
#include <cmath>

namespace gatehouse::features {
namespace {

constexpr double missingCell = std::numeric_limits<double>::quiet_NaN();

/// The ways in which pandas, R and spreadsheets write a missing number.
bool meansMissing(std::string_view cell) {
    constexpr std::array spellings{"", "nan", "-nan", "na", "n/a", "#n/a", "<na>", "null", "none"};
    return std::ranges::any_of(spellings, [&](const char* spelling) { return sameIgnoringCase(cell, spelling); });
}

} // namespace

std::vector<double> presentInOrder(const std::vector<double>& cells) {
    std::vector<double> sorted;
    for (const std::uint32_t row : risingOrder(cells)) {
        sorted.push_back(cells[row]);
    }
    return sorted;
}

void NumberColumns::addRow(TableReader& table) {
    if (rows_ % blockRows == 0) {
        blocks_.emplace_back(blockRows * fields_.size(), missingCell);
    }
    double* const row = blocks_.back().data() + rows_++ % blockRows;
    for (std::size_t column = 0; column < fields_.size(); ++column) {
        if (fields_[column] && !table.cell(*fields_[column]).empty()) {
            const auto number = table.number(*fields_[column]);
            row[column * blockRows] = number && std::isfinite(*number) ? *number : readOddCell(table, column);
        }
    }
}

double NumberColumns::readOddCell(TableReader& table, std::size_t column) {
    const std::string_view cell = table.cell(*fields_[column]);
    if (unreadable_.contains(column) || meansMissing(cell)) {
        return missingCell;
    }
    if (sameIgnoringCase(cell, "true") || sameIgnoringCase(cell, "false")) {
        return sameIgnoringCase(cell, "true") ? 1 : 0;
    }
    unreadable_[column] = {table.name(),
                           inQuotes(table.fields()[*fields_[column]]) + " holds " + inQuotes(cell) +
                               R"(, which is not a finite number. Correct it, or add the field to "ignore".)",
                           table.line()};
    return missingCell;
}

std::vector<double> NumberColumns::column(std::size_t column) const {
    std::vector<double> values;
    values.reserve(rows_);
    for (const std::vector<double>& block : blocks_) {
        const double* const first = block.data() + column * blockRows;
        values.insert(values.end(), first, first + std::min(blockRows, rows_ - values.size()));
    }
    return values;
}

} // namespace gatehouse::features
