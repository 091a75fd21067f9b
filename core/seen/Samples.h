// Small samples of the rows and columns that were shown, by which they are known again after a change.
//
// A sample holds the rows whose ids hash lowest, so any two studies sample the same ones of the rows that they share.
#pragma once

#include "core/io/Files.h"
#include "core/seen/Rows.h"
#include "core/stats/Order.h"

#include <map>
#include <set>

namespace gatehouse {

/// The lowest keys of a population, rising.
struct RowSample {
    std::vector<std::uint32_t> keys;
    /// Whether the population has no others.
    bool isWhole = true;
};

/// By the print of the population or column.
class Samples {
public:
    static constexpr std::size_t rowsSampled = 1024;

    Samples() = default;
    /// Damaged bytes give none.
    explicit Samples(const QByteArray& bytes);
    std::string bytes() const;

    /// `order` is the rows by rising key.
    void add(const KnownRows& rows, const Indexes& order, const std::set<std::string>& columns);
    void merge(const Samples& other);

    RowSample rows(const std::string& print, std::size_t size) const;
    /// Its scores on the first rows of its population's sample.
    std::vector<double> column(const std::string& print) const;

private:
    std::map<std::string, QByteArray> byPrint_;
};

/// Where a row stands in the first and in the second of two lists.
using RowPair = std::pair<std::uint32_t, std::uint32_t>;

struct SharedRows {
    std::vector<RowPair> rows;
    /// Whether they are half of the smaller population's, which makes the two the same.
    bool isHalf = false;
    /// How many of the second's first rows could be looked for in the first.
    std::size_t tried = 0;
};

SharedRows sharedRows(const RowSample& first, const RowSample& second);
/// Whether two columns, row for row, are one column: equal, or in one order but for rounding and a few rows.
bool isSameColumn(std::span<const double> first, std::span<const double> second);

} // namespace gatehouse
