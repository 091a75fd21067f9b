// Which groups of rows each bootstrap replicate draws.
#pragma once

#include "core/io/Job.h"
#include "core/stats/Detection.h"
#include "core/stats/Random.h"

#include <array>

namespace gatehouse {

struct BootstrapPlan {
    std::size_t replicates = 2000;
    std::uint64_t seed = 0;
};

struct Groups {
    /// By the row numbers that trials hold.
    Indexes ofRow;
    std::uint32_t count = 0;
};

/// Numbers the groups of the rows in `trials` by first appearance. Without `labels`, each row is a group.
Groups groupsOf(const Trials& trials, std::span<const std::uint32_t> labels);

/// "its positives lie in only 2 groups, …", or nothing if the trials can give an interval.
std::string whyNoInterval(const Trials& trials, const Groups& groups);

/// Those of successive calls of NumPy's `default_rng(seed).choice(g, g)`, the same on every pass.
class Draws {
public:
    /// Replicates are scanned this many at a time, one to a vector lane.
    static constexpr std::size_t lanes = 32;
    /// How often a group is drawn in each.
    using Weights = std::array<std::uint16_t, lanes>;

    /// More than `mostGroups` are dealt at random into that many, which keeps the weights in cache. Sums of independent
    /// groups are independent, so the intervals mean the same.
    Draws(Groups groups, const BootstrapPlan& plan,
          std::uint32_t mostGroups = std::numeric_limits<std::uint32_t>::max());

    const Groups& groups() const { return groups_; }
    std::size_t replicates() const { return replicates_; }
    /// Calls `scan` with each block's first replicate and its weights by group, on any thread.
    void forEachBlock(Job& job, const std::function<void(std::size_t, const Weights*)>& scan) const;

private:
    Groups groups_;
    std::size_t replicates_;
    Random start_;
};

} // namespace gatehouse
