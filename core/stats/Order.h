// Sorting and what follows from order: percentiles and rank correlation.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace gatehouse {

using Indexes = std::vector<std::uint32_t>;

/// 0 … count − 1.
Indexes firstIndexes(std::size_t count);
/// Indexes of `values` in rising order, ties in their first order, NaN left out.
Indexes risingOrder(std::span<const double> values);
/// The `percent`th percentile of sorted values, interpolated linearly as NumPy does. NaN if there are none.
double percentile(std::span<const double> sorted, double percent);
/// From 0, with ties sharing their mean. NaN takes no rank, and is given 0.
std::vector<double> averageRanks(std::span<const double> values);
/// With average ranks for ties. NaN if either side is constant.
double spearman(std::span<const double> a, std::span<const double> b);

struct Spread {
    double mean = 0;
    /// The population SD; exactly 0 when all values are equal.
    double deviation = 0;
};

Spread spreadOf(std::span<const double> values);

} // namespace gatehouse
