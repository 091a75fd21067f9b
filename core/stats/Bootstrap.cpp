// Trials are sorted once. A replicate is then only a weight for each group, so many replicates scan the same order
// side by side, one to a vector lane.
#include "core/stats/Bootstrap.h"

#include "core/io/StringIndex.h"
#include "core/io/Text.h"
#include "core/stats/Random.h"
#include "core/stats/Vectorised.h"

#include <hwy/contrib/sort/vqsort.h>

#include <array>
#include <cmath>
#include <mutex>
#include <utility>

namespace gatehouse {
namespace {

constexpr std::size_t lanes = Draws::lanes;
using LaneCounts = std::array<std::int32_t, lanes>;
using LaneReals = std::array<double, lanes>;

struct GroupCount {
    std::uint32_t group;
    std::int32_t rows;
};

/// The rows between two thresholds, by group: the positives that become misses, then the negatives cleared.
struct Stretch {
    std::uint32_t positivesEnd;
    std::uint32_t negativesEnd;
};

struct Scan {
    std::vector<GroupCount> counts;
    std::vector<Stretch> stretches;
};

/// Where each stretch ends, if only least costs are wanted: at the corners of the curve.
Indexes endsAtCorners(const Trials& trials) {
    Indexes ends;
    for (const OperatingPoint& corner : cornersOf(trials)) {
        ends.push_back(corner.misses + trials.negatives() - corner.falseAlarms);
    }
    return ends;
}

/// For the area too, each stretch must be a straight line of the curve: of one class, or of one score.
Indexes endsOfStraightRuns(const Trials& trials) {
    constexpr std::uint32_t longest = 256; // bounds the walk for the EER
    constexpr int mixed = 2;
    Indexes ends;
    std::uint32_t start = 0;
    int sideOfRun = mixed;
    for (std::uint32_t first = 0, last = 0; first < trials.size(); first = last) {
        int side = trials.positive[first];
        for (; last < trials.size() && trials.scores[last] == trials.scores[first]; ++last) {
            side = side == trials.positive[last] ? side : mixed;
        }
        if (side == mixed || side != sideOfRun || last - start > longest) {
            ends.emplace_back();
            start = first;
        }
        ends.back() = last;
        sideOfRun = side;
    }
    return ends;
}

Scan scanOf(const Trials& trials, const Groups& groups, const Indexes& ends) {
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
    for (const std::uint32_t last : ends) {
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
                                              const Draws::Weights* weights) {
    LaneCounts local = sums;
    for (; first != last; ++first) {
        const Draws::Weights& weight = weights[first->group];
#pragma GCC unroll 32 // as a loop, GCC fuses it with the outer one and leaves it scalar
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            local[lane] += first->rows * weight[lane];
        }
    }
    sums = local;
}

/// The drawn rows of each class below a threshold.
struct Below {
    LaneCounts misses{};
    LaneCounts cleared{};
    std::uint32_t at = 0;

    [[gnu::always_inline]] void pass(const Scan& scan, const Stretch& stretch, const Draws::Weights* weights) {
        const GroupCount* const counts = scan.counts.data();
        addWeights(misses, counts + at, counts + stretch.positivesEnd, weights);
        addWeights(cleared, counts + stretch.positivesEnd, counts + stretch.negativesEnd, weights);
        at = stretch.negativesEnd;
    }
};

GATEHOUSE_VECTORISED Below allDrawn(const Scan& totals, const Draws::Weights* weights) {
    Below all;
    all.pass(totals, totals.stretches.front(), weights);
    return all;
}

GATEHOUSE_VECTORISED LaneReals leastCosts(const Scan& scan, const Below& all, const Draws::Weights* weights,
                                          const Cost& cost) {
    const LaneCounts positives = all.misses;
    const LaneCounts negatives = all.cleared;
    LaneReals perMiss{};
    LaneReals perFalseAlarm{};
    LaneReals least{};
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        perMiss[lane] = cost.at(0, 1) / std::max(positives[lane], 1);
        perFalseAlarm[lane] = cost.at(1, 0) / std::max(negatives[lane], 1);
        least[lane] = 1;
    }
    Below now;
    std::size_t scanned = 0;
    for (const Stretch& stretch : scan.stretches) {
        now.pass(scan, stretch, weights);
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const double here =
                perMiss[lane] * now.misses[lane] + perFalseAlarm[lane] * (negatives[lane] - now.cleared[lane]);
            least[lane] = here < least[lane] ? here : least[lane];
        }
        // Misses only grow, so once they alone cost more than the best in every lane, nothing better is left.
        constexpr std::size_t lookEvery = 16;
        bool hopeless = ++scanned % lookEvery == 0;
        for (std::size_t lane = 0; hopeless && lane < lanes; ++lane) {
            hopeless = perMiss[lane] * now.misses[lane] >= least[lane];
        }
        if (hopeless) {
            break;
        }
    }
    return least;
}

struct Ranking {
    LaneReals twiceWins{};
    /// How many stretches end with more false alarms than misses, and the counts after the last of them.
    LaneCounts beforeCrossing{};
    Below there;
};

GATEHOUSE_VECTORISED Ranking rankingOf(const Scan& scan, const Below& all, const Draws::Weights* weights) {
    Ranking found;
    Below now;
    for (const Stretch& stretch : scan.stretches) {
        const Below before = now;
        now.pass(scan, stretch, weights);
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const double falseAlarms = all.cleared[lane] - now.cleared[lane];
            const std::int32_t uncrossed =
                falseAlarms * all.misses[lane] > 1.0 * now.misses[lane] * all.cleared[lane] ? 1 : 0;
            const std::int32_t newMisses = now.misses[lane] - before.misses[lane];
            found.twiceWins[lane] += 1.0 * newMisses * (before.cleared[lane] + now.cleared[lane]);
            found.beforeCrossing[lane] += uncrossed;
            found.there.misses[lane] += uncrossed * newMisses;
            found.there.cleared[lane] += uncrossed * (now.cleared[lane] - before.cleared[lane]);
        }
    }
    return found;
}

struct Resampler {
    Trials trials;
    Replicates result;
    Indexes ends;
    Scan scan;
    Scan totals;

    void prepare(const Draws& draws, std::size_t costs, bool wantsRanking) {
        result.whyNone = whyNoInterval(trials, draws.groups());
        if (result.whyNone.empty() && draws.replicates() > 0) {
            ends = wantsRanking ? endsOfStraightRuns(trials) : endsAtCorners(trials);
            scan = scanOf(trials, draws.groups(), ends);
            totals = totalsOf(trials, draws.groups());
            result.cells.assign(costs, std::vector(draws.replicates(), std::nan("")));
            result.areas = result.equalErrorRates = std::vector(wantsRanking ? draws.replicates() : 0, std::nan(""));
        }
    }

    /// The mean of both rates at the lowest threshold where they are closest, which lies in the stretch where they
    /// cross.
    double crossingRate(const Ranking& found, const Below& all, const Groups& groups, const Draws::Weights* weights,
                        std::size_t lane) const {
        const auto stretch = static_cast<std::size_t>(found.beforeCrossing[lane]);
        double misses = found.there.misses[lane];
        double cleared = found.there.cleared[lane];
        const auto rates = [&] { return std::pair(1 - cleared / all.cleared[lane], misses / all.misses[lane]); };
        const auto gap = [](const std::pair<double, double>& point) { return std::abs(point.first - point.second); };
        auto closest = rates();
        for (std::uint32_t i = stretch == 0 ? 0 : ends[stretch - 1]; i < ends[stretch]; ++i) {
            (trials.positive[i] != 0 ? misses : cleared) += weights[groups.ofRow[trials.rows[i]]][lane];
            const bool atThreshold = i + 1 == trials.size() || trials.scores[i + 1] != trials.scores[i];
            if (constexpr double tiedWithin = 1e-12; atThreshold && gap(rates()) < gap(closest) - tiedWithin) {
                closest = rates();
            }
        }
        return (closest.first + closest.second) / 2;
    }

    void scanBlock(std::size_t first, const Draws::Weights* weights, const Draws& draws, std::span<const Cost> costs) {
        const Below all = allDrawn(totals, weights);
        const auto forEachDrawOfBothClasses = [&](const auto& take) {
            for (std::size_t lane = 0; lane < std::min(lanes, draws.replicates() - first); ++lane) {
                if (all.misses[lane] > 0 && all.cleared[lane] > 0) {
                    take(lane);
                }
            }
        };
        for (std::size_t c = 0; c < costs.size(); ++c) {
            const LaneReals least = leastCosts(scan, all, weights, costs[c]);
            forEachDrawOfBothClasses([&](std::size_t lane) { result.cells[c][first + lane] = least[lane]; });
        }
        if (!result.areas.empty()) {
            const Ranking found = rankingOf(scan, all, weights);
            forEachDrawOfBothClasses([&](std::size_t lane) {
                result.areas[first + lane] = found.twiceWins[lane] / (2.0 * all.misses[lane] * all.cleared[lane]);
                result.equalErrorRates[first + lane] = crossingRate(found, all, draws.groups(), weights, lane);
            });
        }
    }
};

} // namespace

void bootstrap(const Systems& systems, const Draws& draws, std::span<const Cost> costs, Job& job) {
    constexpr std::size_t numbersInABatch = 4'000'000;
    constexpr std::size_t preparedTogether = 4;
    for (std::size_t done = 0; done < systems.count;) {
        std::vector<Resampler> batch;
        for (std::size_t held = 0; held < numbersInABatch && done + batch.size() < systems.count;) {
            const std::size_t start = batch.size();
            batch.resize(std::min(start + preparedTogether, systems.count - done));
            job.forEach(batch.size() - start, [&](std::size_t i) {
                batch[start + i].trials = systems.trialsOf(done + start + i);
                batch[start + i].prepare(draws, costs.size(), systems.wantsRanking);
            });
            for (const Resampler& system : std::span(batch).subspan(start)) {
                held += system.trials.size() + draws.replicates() * costs.size();
            }
        }
        draws.forEachBlock(job, [&](std::size_t first, const Draws::Weights* weights) {
            for (Resampler& system : batch) {
                if (system.result.whyNone.empty()) {
                    system.scanBlock(first, weights, draws, costs);
                }
            }
        });
        job.forEach(batch.size(),
                    [&](std::size_t i) { systems.take(done + i, batch[i].trials, std::move(batch[i].result)); });
        done += batch.size();
    }
}

Replicates bootstrap(Trials trials, const Draws& draws, std::span<const Cost> costs, Job& job) {
    Replicates result;
    bootstrap({1, [&](std::size_t) { return std::move(trials); },
               [&](std::size_t, const Trials&, Replicates found) { result = std::move(found); }},
              draws, costs, job);
    return result;
}

Interval intervalOf(std::vector<double> replicates) {
    const std::size_t skipped = std::erase_if(replicates, [](double value) { return std::isnan(value); });
    hwy::Sorter()(replicates.data(), replicates.size(), hwy::SortAscending());
    const auto above = std::ranges::count_if(replicates, [](double value) { return value > 1e-12; });
    return {percentile(replicates, 5), percentile(replicates, 95), skipped, percentile(replicates, 50),
            1.0 * above / replicates.size()};
}

Interval intervalOfDifference(std::span<const double> a, std::span<const double> b) {
    std::vector<double> differences(a.size());
    std::ranges::transform(a, b, differences.begin(), std::minus());
    return intervalOf(std::move(differences));
}

} // namespace gatehouse
