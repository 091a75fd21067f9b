// The numbers in a table's feature fields: filled a row at a time, read a column at a time.
#pragma once

#include "core/io/Problem.h"
#include "core/io/TableReader.h"

#include <map>

namespace gatehouse::features {

/// A missing cell is NaN.
class NumberColumns {
public:
    /// For each column, its field in the table; a column without one is missing throughout.
    explicit NumberColumns(std::vector<std::optional<std::size_t>> fields = {}) : fields_(std::move(fields)) {}

    /// Takes the table's current row.
    void addRow(TableReader& table);

    std::size_t rows() const { return rows_; }
    bool has(std::size_t column) const { return column < fields_.size() && fields_[column].has_value(); }
    std::vector<double> column(std::size_t column) const;
    std::vector<double> cellsAt(std::span<const std::uint32_t> rows, std::size_t column) const;
    double cell(std::size_t row, std::size_t column) const {
        return blocks_[row / blockRows][column * blockRows + row % blockRows];
    }
    /// Forgets a column; those after it move up.
    void remove(std::size_t column);
    /// By column: the first cell that is neither a finite number nor missing.
    const std::map<std::size_t, Problem>& unreadable() const { return unreadable_; }

private:
    double readOddCell(TableReader& table, std::size_t column);

    /// Not a power of two, which would map every column to the same cache lines.
    static constexpr std::size_t blockRows = 200;

    std::vector<std::optional<std::size_t>> fields_;
    /// Each holds `blockRows` rows, column after column, so that nothing is copied as the table grows.
    std::vector<std::vector<double>> blocks_;
    std::size_t rows_ = 0;
    std::map<std::size_t, Problem> unreadable_;
};

/// The cells that are not missing, rising.
std::vector<double> presentInOrder(const std::vector<double>& cells);

} // namespace gatehouse::features
