// The bootstrap of a detector's EER, minimum cost and AUC together.
#pragma once

#include "core/stats/Bootstrap.h"

#include <array>

namespace gatehouse::score {

/// How often each group is drawn in each replicate. Every slice is measured on the same draws.
class Draws {
public:
    /// Replicates are scanned this many at a time, one to a vector lane.
    static constexpr std::size_t lanes = 16;
    using Weights = std::array<std::uint16_t, lanes>;
    /// More groups than this are dealt at random into this many, which keeps the draws in cache. Sums of independent
    /// groups are independent, so the intervals mean the same.
    static constexpr std::uint32_t mostGroups = 5000;

    /// Up to `mostGroups`, the draws are those of `default_rng(seed).choice(g, g)`.
    Draws(Groups groups, const BootstrapPlan& plan);

    const Groups& groups() const { return groups_; }
    std::uint32_t groupOf(std::uint32_t row) const { return groups_.ofRow[row]; }
    std::size_t replicates() const { return replicates_; }
    /// By block of replicates, then by group.
    const std::vector<std::vector<Weights>>& blocks() const { return blocks_; }

private:
    Groups groups_;
    std::size_t replicates_;
    std::vector<std::vector<Weights>> blocks_;
};

/// By replicate; NaN where the draw has a single class.
struct Resampled {
    std::vector<double> equalErrorRates;
    std::vector<double> minCosts;
    std::vector<double> areas;
};

Resampled resample(const Trials& trials, const Draws& draws, const Cost& cost, Job& job);

} // namespace gatehouse::score
