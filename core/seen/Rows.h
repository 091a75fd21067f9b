// Labelled rows and their columns, known by content: names, order and the files' bytes do not matter.
#pragma once

#include "core/io/Text.h"

#include <cstdint>
#include <functional>

namespace gatehouse {

/// The same on every machine, since ledgers hold what comes of it.
std::uint32_t hashOfText(std::string_view text);

/// A fingerprint of rows, whatever their order.
class RowsPrint {
public:
    /// Folds one more cell into a row's hash.
    static std::uint64_t with(std::uint64_t row, std::uint64_t cell);
    static std::uint64_t withNumber(std::uint64_t row, double cell);

    void add(std::uint64_t row) { sum_ += with(row, 1); }
    std::string text() const;

private:
    std::uint64_t sum_ = 0;
};

std::vector<double> scoresAt(std::span<const double> scores, std::span<const std::uint32_t> rows);

/// One population in hand.
class KnownRows {
public:
    struct Column {
        std::string print;
        /// Row by row; NaN where there is none.
        std::function<std::vector<double>(std::span<const std::uint32_t> rows)> scoresAt;
    };

    /// A row's key: a hash of its id, with its label as the lowest bit.
    static std::uint32_t keyOf(std::string_view id, bool positive) {
        return (hashOfText(id) & ~1U) | (positive ? 1 : 0);
    }

    KnownRows(std::string population, std::vector<std::uint32_t> rowKeys);

    /// Identifies these scores on these rows.
    std::string printOf(std::span<const double> scores) const;
    /// Returns its print. The scores must outlive this object.
    std::string addColumn(std::span<const double> scores);

    std::string name;
    std::vector<std::uint32_t> keys;
    std::string print;
    std::vector<Column> columns;
};

} // namespace gatehouse
