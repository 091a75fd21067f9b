#include "core/clusters/rounds/Levelling.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace gatehouse::clusters {
namespace {

/// Whether the clusters in some range of counts are nearly all on one side of `origin`, well beyond chance.
bool givesAway(const std::vector<std::size_t>& counts, const Origin& origin, bool side) {
    std::map<std::size_t, std::array<double, 2>> byCount; // all, and those on that side
    for (std::size_t i = 0; i < counts.size(); ++i) {
        byCount[counts[i]][0] += 1;
        byCount[counts[i]][1] += origin[i] == side ? 1 : 0;
    }
    const auto total = static_cast<double>(counts.size());
    const double share = static_cast<double>(std::count(origin.begin(), origin.end(), side)) / total;
    for (auto first = byCount.begin(); first != byCount.end(); ++first) {
        double all = 0;
        double own = 0;
        for (auto last = first; last != byCount.end(); ++last) {
            all += last->second[0];
            own += last->second[1];
            const double spread = std::sqrt(all * share * (1 - share) * (1 - all / total));
            // A reader notices one number that keeps coming back sooner than a range.
            const bool isSpike = last == first && own == all;
            if (own >= 3 && own >= 0.8 * all && spread > 0 && own - all * share > (isSpike ? 2 : 3) * spread) {
                return true;
            }
        }
    }
    return false;
}

void matchCounts(std::vector<std::size_t>& counts, const Origin& origin, Random& random) {
    std::array<std::vector<std::size_t>, 2> sides;
    for (std::size_t i = 0; i < counts.size(); ++i) {
        sides.at(origin[i] ? 1 : 0).push_back(i);
    }
    for (std::vector<std::size_t>& side : sides) {
        random.shuffle(side);
        std::ranges::stable_sort(side, {}, [&](std::size_t i) { return counts[i]; });
    }
    const std::vector<std::size_t> before = counts;
    for (std::size_t side = 0; side < 2; ++side) {
        const std::vector<std::size_t>& own = sides.at(side);
        const std::vector<std::size_t>& other = sides.at(1 - side);
        for (std::size_t rank = 0; rank < own.size(); ++rank) {
            const std::size_t across = rank * other.size() + random.below(static_cast<std::uint32_t>(other.size()));
            const std::size_t matched = before[other[across / own.size()]];
            // A fixed floor would be a telling number in its turn.
            counts[own[rank]] =
                std::min(before[own[rank]], matched >= fewestShown ? matched : fewestShown + random.below(3));
        }
    }
}

} // namespace

std::vector<std::size_t> levelledCounts(std::vector<std::size_t> counts, const std::vector<Origin>& origins,
                                        Random& random) {
    for (std::size_t pass = 0; pass < 2; ++pass) { // levelling one origin can make another stand out
        for (const Origin& origin : origins) {
            if (givesAway(counts, origin, true) || givesAway(counts, origin, false)) {
                matchCounts(counts, origin, random);
            }
        }
    }
    return counts;
}

} // namespace gatehouse::clusters
