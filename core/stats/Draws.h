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

/// A run of consecutively numbered groups, which are drawn among themselves.
struct Stratum {
    std::string name;
    std::uint32_t groups = 0;
    /// In every replicate once, and never drawn.
    bool isFixed = false;
};

struct Groups {
    /// By the row numbers that trials hold.
    Indexes ofRow;
    std::uint32_t count = 0;
    /// None if all groups are drawn together.
    std::vector<Stratum> strata;
};

/// Numbers the groups of the rows in `trials` by first appearance. Without `labels`, each row is a group.
Groups groupsOf(const Trials& trials, std::span<const std::uint32_t> labels);
/// The same, but `labels` that run through `strata` keep their order. Groups and strata without a trial are dropped.
Groups groupsOf(const Trials& trials, std::span<const std::uint32_t> labels, std::span<const Stratum> strata);

/// "its positives lie in only 2 groups, …", or nothing if the trials can give an interval.
std::string whyNoInterval(const Trials& trials, const Groups& groups, bool hasClasses = true);

/// Those of NumPy's `default_rng(seed)`, with one `integers(0, g, g)` to a stratum, and the same on every pass.
class Draws {
public:
    /// Replicates are scanned this many at a time, one to a vector lane.
    static constexpr std::size_t lanes = 32;
    /// Enough groups for any interval.
    static constexpr std::uint32_t enoughGroups = 5000;
    /// How often a group is drawn in each.
    using Weights = std::array<std::uint16_t, lanes>;

    /// Without strata, more than `mostGroups` are dealt at random into that many, which keeps the weights in cache.
    /// Sums of independent groups are independent, so the intervals mean the same.
    Draws(Groups groups, const BootstrapPlan& plan,
          std::uint32_t mostGroups = std::numeric_limits<std::uint32_t>::max());

    const Groups& groups() const { return groups_; }
    std::size_t replicates() const { return replicates_; }
    /// Calls `scan` with each block's first replicate and its weights by group, on any thread.
    void forEachBlock(Job& job, const std::function<void(std::size_t, const Weights*)>& scan) const;
    /// Draws them all now, for the many passes to come, unless they would take much memory.
    void keep(Job& job);

private:
    std::vector<std::vector<Weights>> kept_;
    Groups groups_;
    std::size_t replicates_;
    Random start_;
};

} // namespace gatehouse
