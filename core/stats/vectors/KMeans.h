// k-means on anything that has dot products, with the same result for any number of threads.
#pragma once

#include "core/io/Job.h"
#include "core/stats/Order.h"

namespace gatehouse {

/// Points that k-means knows only by their dot products with the sums of groups of them.
class PointSpace {
public:
    virtual ~PointSpace() = default;

    virtual std::size_t size() const = 0;
    virtual double squaredLength(std::uint32_t point) const = 0;
    /// Makes the groups' sums the ones that `dots` uses, and returns their squared lengths.
    virtual std::vector<double> load(std::span<const Indexes* const> groups, Job& job) = 0;
    /// For each point, a line of `out` with its dot product with each sum. Lines are whole panels long.
    virtual void dots(std::span<const std::uint32_t> points, std::span<float> out) const = 0;
};

/// Greedy k-means++, then Lloyd's rounds until no point moves. Returns the groups that are not empty, which are fewer
/// than `k` if there are fewer distinct points.
std::vector<Indexes> kMeans(PointSpace& space, std::size_t k, std::uint64_t seed, Job& job);

/// `count` rounded up to whole panels.
std::size_t paddedToPanels(std::size_t count);

} // namespace gatehouse
