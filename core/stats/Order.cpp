#include "core/stats/Order.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

namespace gatehouse {
namespace {

/// The top bits of a double, arranged so that they rise with it, above its index.
std::uint64_t coarseKey(double value, std::uint32_t index, std::uint64_t indexMask) {
    const auto bits = std::bit_cast<std::uint64_t>(value + 0.0);
    const std::uint64_t rising = (bits >> 63U) != 0 ? ~bits : bits | (std::uint64_t{1} << 63U);
    return (rising & ~indexMask) | index;
}

} // namespace

std::vector<double> averageRanks(std::span<const double> values) {
    const Indexes order = risingOrder(values);
    std::vector<double> ranks(values.size());
    for (std::size_t first = 0, last = 0; first < order.size(); first = last) {
        while (last < order.size() && values[order[last]] == values[order[first]]) {
            ++last;
        }
        for (std::size_t i = first; i < last; ++i) {
            ranks[order[i]] = static_cast<double>(first + last - 1) / 2;
        }
    }
    return ranks;
}

Indexes firstIndexes(std::size_t count) {
    Indexes indexes(count);
    std::iota(indexes.begin(), indexes.end(), 0U);
    return indexes;
}

// Sorting the keys settles nearly every pair. Only values that share their top bits are looked at again.
Indexes risingOrder(std::span<const double> values) {
    const std::uint64_t indexMask = std::bit_ceil(std::uint64_t{values.size()}) - 1;
    std::vector<std::uint64_t> keys(values.size());
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < values.size(); ++i) {
        keys[count] = coarseKey(values[i], i, indexMask);
        count += std::isnan(values[i]) ? 0 : 1;
    }
    hwy::Sorter()(keys.data(), count, hwy::SortAscending());
    Indexes order(count);
    std::ranges::transform(std::span(keys).first(count), order.begin(),
                           [&](std::uint64_t key) { return static_cast<std::uint32_t>(key & indexMask); });
    const auto valueOf = [&](std::uint32_t index) { return values[index]; };
    for (std::size_t first = 0, last = 1; first < count; first = last++) {
        while (last < count && (keys[last] ^ keys[first]) <= indexMask) {
            ++last;
        }
        if (const auto run = std::span(order).subspan(first, last - first);
            run.size() > 1 && !std::ranges::is_sorted(run, {}, valueOf)) {
            std::ranges::sort(run, {}, [&](std::uint32_t index) { return std::pair(values[index], index); });
        }
    }
    return order;
}

double percentile(std::span<const double> sorted, double percent) {
    if (sorted.empty()) {
        return std::numeric_limits<double>::quiet_NaN();
    }
    const double position = static_cast<double>(sorted.size() - 1) * (percent / 100);
    const auto below = static_cast<std::size_t>(position);
    const double share = position - static_cast<double>(below);
    const double low = sorted[below];
    const double high = sorted[std::min(below + 1, sorted.size() - 1)];
    return share < 0.5 ? low + (high - low) * share : high - (high - low) * (1 - share);
}

double spearman(std::span<const double> a, std::span<const double> b) {
    const auto ranksA = averageRanks(a);
    const auto ranksB = averageRanks(b);
    const double middle = (static_cast<double>(a.size()) - 1) / 2;
    double both = 0;
    double squaresA = 0;
    double squaresB = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        both += (ranksA[i] - middle) * (ranksB[i] - middle);
        squaresA += (ranksA[i] - middle) * (ranksA[i] - middle);
        squaresB += (ranksB[i] - middle) * (ranksB[i] - middle);
    }
    return squaresA > 0 && squaresB > 0 ? both / std::sqrt(squaresA * squaresB)
                                        : std::numeric_limits<double>::quiet_NaN();
}

Spread spreadOf(std::span<const double> values) {
    if (std::ranges::adjacent_find(values, std::not_equal_to()) == values.end()) {
        return {values.empty() ? std::numeric_limits<double>::quiet_NaN() : values.front(), 0};
    }
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    double squares = 0;
    for (const double value : values) {
        squares += (value - mean) * (value - mean);
    }
    return {mean, std::sqrt(squares / count)};
}

} // namespace gatehouse
