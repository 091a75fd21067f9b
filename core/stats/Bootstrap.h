// The bootstrap of minimum costs over groups of rows, with NumPy's draws.
#pragma once

#include "core/io/Job.h"
#include "core/stats/Detection.h"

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

/// With a class in fewer groups, the draws hardly vary, and any gain would look certain.
constexpr std::size_t fewestGroups = 3;

/// "its positives lie in only 2 groups, …", or nothing if the trials can give an interval.
std::string whyNoInterval(const Trials& trials, const Groups& groups);

/// By cost, then replicate; NaN where the draw has a single class.
using Replicates = std::vector<std::vector<double>>;

/// The minimum costs of each system on the same draws, which are those of `default_rng(seed).choice(g, g)`.
std::vector<Replicates> bootstrapMinCosts(const std::vector<const Trials*>& systems, const Groups& groups,
                                          std::span<const Cost> costs, const BootstrapPlan& plan, Job& job);

struct Interval {
    double p5 = 0;
    double p95 = 0;
    /// Replicates that were NaN.
    std::size_t skipped = 0;
};

Interval intervalOf(std::vector<double> replicates);
/// Of `a` − `b`, replicate by replicate.
Interval intervalOfDifference(std::span<const double> a, std::span<const double> b);

} // namespace gatehouse
