#include "core/features/data/NumberColumns.h"

#include "core/io/Cells.h"
#include "core/stats/Order.h"

#include <cmath>

namespace gatehouse::features {
namespace {

constexpr double missingCell = std::numeric_limits<double>::quiet_NaN();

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
    unreadable_[column] = {
        table.name(),
        fmt::format(R"({} holds {}, which is not a finite number. Correct it, or add the field to "ignore".)",
                    inQuotes(table.fields()[*fields_[column]]), inQuotes(cell)),
        table.line()};
    return missingCell;
}

std::vector<double> NumberColumns::cellsAt(std::span<const std::uint32_t> rows, std::size_t column) const {
    std::vector<double> cells(rows.size());
    std::ranges::transform(rows, cells.begin(), [&](std::uint32_t row) { return cell(row, column); });
    return cells;
}

void NumberColumns::remove(std::size_t column) {
    fields_.erase(fields_.begin() + static_cast<std::ptrdiff_t>(column));
    for (std::vector<double>& block : blocks_) {
        const auto first = block.begin() + static_cast<std::ptrdiff_t>(column * blockRows);
        block.erase(first, first + blockRows);
    }
    for (auto& [position, problem] : std::exchange(unreadable_, {})) {
        if (position != column) {
            unreadable_.emplace(position - (position > column ? 1 : 0), std::move(problem));
        }
    }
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
