#include "core/stats/Contrast.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace gatehouse {

std::optional<Contrast> contrastOf(std::span<const double> numbers, std::span<const std::uint8_t> marked,
                                   std::span<const std::uint32_t> groups) {
    const Indexes order = risingOrder(numbers);
    std::vector<double> all;
    std::vector<double> own;
    all.reserve(order.size());
    for (const std::uint32_t row : order) {
        all.push_back(numbers[row]);
        if (marked[row] != 0) {
            own.push_back(numbers[row]);
        }
    }
    if (own.empty() || own.size() == all.size() || all.front() == all.back()) {
        return std::nullopt;
    }
    const auto count = static_cast<double>(all.size());
    const double share = static_cast<double>(own.size()) / count;
    std::vector<double> byGroup(groups.empty() ? numbers.size() : std::ranges::max(groups) + 1);
    double squaredRanks = 0;
    for (std::size_t first = 0, end = 0; first < all.size(); first = end) {
        while (end < all.size() && all[end] == all[first]) {
            ++end;
        }
        const double rank = (static_cast<double>(first + end) - count) / 2; // the ties' average, less the mean of all
        for (const std::uint32_t row : std::span(order).subspan(first, end - first)) {
            byGroup[groups.empty() ? row : groups[row]] += ((marked[row] != 0 ? 1 : 0) - share) * rank;
            squaredRanks += rank * rank;
        }
    }
    const double sum = std::accumulate(byGroup.begin(), byGroup.end(), 0.0);
    // Mann and Whitney's variance is too small where a group's rows are alike, and the groups' own where few are
    // marked.
    const double variance = std::max(share * (1 - share) * squaredRanks * count / (count - 1),
                                     std::inner_product(byGroup.begin(), byGroup.end(), byGroup.begin(), 0.0));
    Contrast found{.marked = percentile(own, 50),
                   .all = percentile(all, 50),
                   .chanceHigher = 0.5 + sum / (count * count * share * (1 - share)),
                   .luck = std::erfc(std::abs(sum) / std::sqrt(2 * variance))};
    if (found.marked == found.all) {
        found.marked = spreadOf(own).mean;
        found.all = spreadOf(all).mean;
        found.isOfMeans = true;
    }
    return found;
}

} // namespace gatehouse
