#include "core/stats/vectors/Belonging.h"

#include "core/io/Text.h"
#include "core/stats/Kernels.h"
#include "core/stats/vectors/Nearest.h"

#include <algorithm>
#include <limits>

namespace gatehouse {
namespace {

constexpr std::size_t vouchingMembers = 3;
/// A group's own bar is drawn towards that of all groups, as if it had this many more members.
constexpr double borrowedMembers = 10;

double closenessTo(const NearRows& nearest) {
    double sum = 0;
    for (const NearRow& member : nearest) {
        sum += member.cosine;
    }
    return sum / static_cast<double>(nearest.size());
}

/// The value that all but one in `every` reach.
double reachedByMost(std::vector<double> values, std::size_t every = 20) {
    std::ranges::sort(values);
    return values.empty() ? 0 : values[values.size() / every];
}

std::vector<double> barsOf(const Matrix& matrix, const std::vector<Indexes>& groups, Job& job) {
    std::vector<std::vector<double>> own(groups.size());
    job.forEach(groups.size(), [&](std::size_t g) {
        if (groups[g].size() > 1) {
            std::ranges::transform(nearestOthers(matrix, groups[g], vouchingMembers, job), std::back_inserter(own[g]),
                                   closenessTo);
        }
    });
    std::vector<double> all;
    for (const std::vector<double>& found : own) {
        all.insert(all.end(), found.begin(), found.end());
    }
    const double shared = reachedByMost(all);
    const double least = reachedByMost(all, 100); // or the loosest group would take every text of another kind
    std::vector<double> bars(groups.size());
    std::ranges::transform(own, bars.begin(), [&](const std::vector<double>& found) {
        const auto size = static_cast<double>(found.size());
        const double bar = shared + (reachedByMost(found) - shared) * size / (size + borrowedMembers);
        return rounded(std::max(bar, least), closenessDecimals);
    });
    return bars;
}

} // namespace

std::vector<Belonging> belongingOf(const Matrix& queries, const Indexes& asked, const Matrix& matrix,
                                   const std::vector<Indexes>& groups, Job& job) {
    const std::vector<double> bars = barsOf(matrix, groups, job);
    const Matrix centres = directionsOf(matrix, groups);
    std::vector<Belonging> found(asked.size());
    job.forEach((asked.size() + exactlySearchedQueries - 1) / exactlySearchedQueries, [&](std::size_t number) {
        const std::size_t first = number * exactlySearchedQueries;
        const auto part = std::span(asked).subspan(first, std::min(exactlySearchedQueries, asked.size() - first));
        const Indexes block(part.begin(), part.end());
        std::vector<double> best(block.size(), std::numeric_limits<double>::lowest());
        for (std::size_t g = 0; g < groups.size(); ++g) {
            const std::vector<NearRows> nearest = nearestRows(queries, block, matrix, groups[g], vouchingMembers, job);
            for (std::size_t q = 0; q < block.size(); ++q) {
                // Near members follow a group's shape, and its centre outvotes a stray member. Both beat either.
                const double closeness = closenessTo(nearest[q]);
                if (const double score = closeness + dot(queries.row(block[q]), centres.row(g)); score > best[q]) {
                    best[q] = score;
                    found[first + q] = {g, rounded(closeness, closenessDecimals), bars[g]};
                }
            }
        }
    });
    return found;
}

} // namespace gatehouse
