// Trials are sorted once. A replicate is then only a weight for each group, so many replicates scan the same order
// side by side, one to a vector lane.
#include "core/stats/Bootstrap.h"

#include "core/io/StringIndex.h"
#include "core/io/Text.h"
#include "core/stats/Random.h"
#include "core/stats/Vectorised.h"

#include <array>
#include <cmath>
#include <mutex>
#include <utility>

namespace gatehouse {
namespace {

constexpr std::size_t lanes = 32;
using LaneCounts = std::array<std::int32_t, lanes>;
using LaneReals = std::array<double, lanes>;

struct GroupCount {
    std::uint32_t group;
    std::int32_t rows;
};

/// The rows between two corners of the curve, by group: the positives that become misses, then the negatives cleared.
struct Stretch {
    std::uint32_t positivesEnd;
    std::uint32_t negativesEnd;
};

struct Scan {
    std::vector<GroupCount> counts;
    std::vector<Stretch> stretches;
};

Scan scanOf(const Trials& trials, const Groups& groups) {
    Scan scan;
    Indexes slotOfGroup(groups.count, StringIndex::none);
    const auto gather = [&](std::uint32_t first, std::uint32_t last, std::uint8_t side) {
        const std::size_t start = scan.counts.size();
        for (std::uint32_t i = first; i < last; ++i) {
            if (trials.positive[i] == side) {
                const std::uint32_t group = groups.ofRow[trials.rows[i]];
                if (slotOfGroup[group] == StringIndex::none || slotOfGroup[group] < start) {
                    slotOfGroup[group] = static_cast<std::uint32_t>(scan.counts.size());
                    scan.counts.push_back({group, 0});
                }
                ++scan.counts[slotOfGroup[group]].rows;
            }
        }
        return static_cast<std::uint32_t>(scan.counts.size());
    };
    std::uint32_t first = 0;
    for (const OperatingPoint& corner : cornersOf(trials)) {
        const std::uint32_t last = corner.misses + trials.negatives() - corner.falseAlarms;
        const std::uint32_t positivesEnd = gather(first, last, 1);
        scan.stretches.push_back({positivesEnd, gather(first, last, 0)});
        first = last;
    }
    return scan;
}

/// Each class as one stretch, to total a draw without visiting every row.
Scan totalsOf(const Trials& trials, const Groups& groups) {
    Scan totals{.stretches = {{}}};
    for (const std::uint8_t side : {1, 0}) {
        std::vector<std::int32_t> rows(groups.count);
        for (std::uint32_t i = 0; i < trials.size(); ++i) {
            rows[groups.ofRow[trials.rows[i]]] += trials.positive[i] == side ? 1 : 0;
        }
        for (std::uint32_t group = 0; group < groups.count; ++group) {
            if (rows[group] > 0) {
                totals.counts.push_back({group, rows[group]});
            }
        }
        (side == 1 ? totals.stretches[0].positivesEnd : totals.stretches[0].negativesEnd) =
            static_cast<std::uint32_t>(totals.counts.size());
    }
    return totals;
}

[[gnu::always_inline]] inline void addWeights(LaneCounts& sums, const GroupCount* first, const GroupCount* last,
                                              const LaneCounts* weights) {
    LaneCounts local = sums;
    for (; first != last; ++first) {
        const LaneCounts& weight = weights[first->group];
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            local[lane] += first->rows * weight[lane];
        }
    }
    sums = local;
}

GATEHOUSE_VECTORISED LaneReals leastCosts(const Scan& scan, const Scan& totals, const LaneCounts* weights,
                                          const Cost& cost) {
    LaneCounts positives{};
    LaneCounts negatives{};
    const GroupCount* const all = totals.counts.data();
    addWeights(positives, all, all + totals.stretches[0].positivesEnd, weights);
    addWeights(negatives, all + totals.stretches[0].positivesEnd, all + totals.stretches[0].negativesEnd, weights);
    LaneReals perMiss{};
    LaneReals perFalseAlarm{};
    LaneReals least{};
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        perMiss[lane] = cost.at(0, 1) / std::max(positives[lane], 1);
        perFalseAlarm[lane] = cost.at(1, 0) / std::max(negatives[lane], 1);
        least[lane] = 1;
    }
    LaneCounts misses{};
    LaneCounts cleared{};
    const GroupCount* const counts = scan.counts.data();
    std::uint32_t at = 0;
    std::size_t scanned = 0;
    for (const Stretch& stretch : scan.stretches) {
        addWeights(misses, counts + at, counts + stretch.positivesEnd, weights);
        addWeights(cleared, counts + stretch.positivesEnd, counts + stretch.negativesEnd, weights);
        at = stretch.negativesEnd;
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const double here = perMiss[lane] * misses[lane] + perFalseAlarm[lane] * (negatives[lane] - cleared[lane]);
            least[lane] = here < least[lane] ? here : least[lane];
        }
        // Misses only grow, so once they alone cost more than the best in every lane, nothing better is left.
        constexpr std::size_t lookEvery = 16;
        bool hopeless = ++scanned % lookEvery == 0;
        for (std::size_t lane = 0; hopeless && lane < lanes; ++lane) {
            hopeless = perMiss[lane] * misses[lane] >= least[lane];
        }
        if (hopeless) {
            break;
        }
    }
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        least[lane] =
            positives[lane] > 0 && negatives[lane] > 0 ? least[lane] : std::numeric_limits<double>::quiet_NaN();
    }
    return least;
}

/// Hands out blocks of draws in the generator's order, whichever thread asks.
class DrawSource {
public:
    DrawSource(std::uint64_t seed, std::uint32_t groups) : random_(seed), tally_(groups) {}

    /// Returns the block's first replicate.
    std::size_t next(std::vector<LaneCounts>& weights) {
        const std::scoped_lock lock(mutex_);
        const auto groups = static_cast<std::uint32_t>(tally_.size());
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            for (std::uint32_t draw = 0; draw < groups; ++draw) {
                ++tally_[random_.below(groups)];
            }
            for (std::uint32_t group = 0; group < groups; ++group) {
                weights[group][lane] = std::exchange(tally_[group], 0);
            }
        }
        return std::exchange(drawn_, drawn_ + lanes);
    }

private:
    std::mutex mutex_;
    Random random_;
    std::vector<std::int32_t> tally_; // apart from the lanes, so that the random writes stay in cache
    std::size_t drawn_ = 0;
};

} // namespace

Groups groupsOf(const Trials& trials, std::span<const std::uint32_t> labels) {
    Groups groups{Indexes(trials.rows.empty() ? 0 : *std::ranges::max_element(trials.rows) + 1, StringIndex::none)};
    for (const std::uint32_t row : trials.rows) {
        groups.ofRow[row] = 0;
    }
    Indexes numberOfLabel(labels.empty() ? groups.ofRow.size() : *std::ranges::max_element(labels) + 1,
                          StringIndex::none);
    for (std::uint32_t row = 0; row < groups.ofRow.size(); ++row) {
        if (groups.ofRow[row] != StringIndex::none) {
            std::uint32_t& number = numberOfLabel[labels.empty() ? row : labels[row]];
            number = number == StringIndex::none ? groups.count++ : number;
            groups.ofRow[row] = number;
        }
    }
    return groups;
}

std::string whyNoInterval(const Trials& trials, const Groups& groups) {
    for (const std::uint8_t side : {1, 0}) {
        Indexes seen;
        for (std::uint32_t i = 0; i < trials.size() && seen.size() < fewestGroups; ++i) {
            if (trials.positive[i] == side && !contains(seen, groups.ofRow[trials.rows[i]])) {
                seen.push_back(groups.ofRow[trials.rows[i]]);
            }
        }
        if (seen.size() < fewestGroups) {
            return std::string(side == 1 ? "its positives" : "its negatives") + " lie in only " +
                   counted(seen.size(), "group") + ", and resampling needs " + std::to_string(fewestGroups);
        }
    }
    return "";
}

std::vector<Replicates> bootstrapMinCosts(const std::vector<const Trials*>& systems, const Groups& groups,
                                          std::span<const Cost> costs, const BootstrapPlan& plan, Job& job) {
    std::vector<Scan> scans;
    std::vector<Scan> totals;
    for (const Trials* trials : systems) {
        scans.push_back(scanOf(*trials, groups));
        totals.push_back(totalsOf(*trials, groups));
    }
    std::vector<Replicates> results(systems.size(), Replicates(costs.size(), std::vector<double>(plan.replicates)));
    DrawSource source(plan.seed, groups.count);
    job.forEach((plan.replicates + lanes - 1) / lanes, [&](std::size_t /*block*/) {
        std::vector<LaneCounts> weights(groups.count);
        const std::size_t first = source.next(weights);
        for (std::size_t system = 0; system < systems.size(); ++system) {
            for (std::size_t c = 0; c < costs.size(); ++c) {
                const LaneReals least = leastCosts(scans[system], totals[system], weights.data(), costs[c]);
                std::copy_n(least.begin(), std::min(lanes, plan.replicates - first), &results[system][c][first]);
            }
        }
    });
    return results;
}

Interval intervalOf(std::vector<double> replicates) {
    const std::size_t skipped = std::erase_if(replicates, [](double value) { return std::isnan(value); });
    std::ranges::sort(replicates);
    return {percentile(replicates, 5), percentile(replicates, 95), skipped};
}

Interval intervalOfDifference(std::span<const double> a, std::span<const double> b) {
    std::vector<double> differences(a.size());
    std::ranges::transform(a, b, differences.begin(), std::minus());
    return intervalOf(std::move(differences));
}

} // namespace gatehouse
