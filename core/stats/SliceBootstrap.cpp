// Slices that cut one class share the other, whose drawn rows are therefore counted once for all of them. Trials are
// walked so that passing a row of the cut class makes an error, and passing a shared one mends an error.
#include "core/stats/SliceBootstrap.h"

#include "core/stats/Vectorised.h"

#include <array>
#include <cmath>

namespace gatehouse {
namespace {

using RowsByLane = std::array<std::int32_t, Draws::lanes>;
using CostByLane = std::array<double, Draws::lanes>;

/// A threshold at which a slice's cost can be least.
struct SliceCorner {
    std::uint32_t ownPassed = 0;
    /// Among `SliceWalk::marks`.
    std::uint32_t mark = 0;
};

struct WalkedSlice {
    /// Of its own rows, in the order of the walk.
    Indexes groups;
    std::vector<SliceCorner> corners;
};

struct SliceWalk {
    Indexes sharedGroups;
    /// How many shared rows lie before some corner, rising. The last is all of them.
    Indexes marks;
    std::vector<WalkedSlice> slices;

    void addCorner(WalkedSlice& slice, std::size_t sharedPassed) {
        if (marks.empty() || marks.back() != sharedPassed) {
            marks.push_back(static_cast<std::uint32_t>(sharedPassed));
        }
        // Otherwise it only makes more errors than the corner before.
        if (slice.corners.empty() || marks[slice.corners.back().mark] != sharedPassed) {
            slice.corners.push_back(
                {static_cast<std::uint32_t>(slice.groups.size()), static_cast<std::uint32_t>(marks.size() - 1)});
        }
    }
};

/// By row, the place of its value among `values`, or `StringIndex::none`.
auto placesAmong(const Slicing& slicing, const Indexes& values) {
    Indexes places(slicing.values.size(), StringIndex::none);
    for (std::uint32_t place = 0; place < values.size(); ++place) {
        places[values[place]] = place;
    }
    return [&slicing, places = std::move(places)](std::uint32_t row) {
        return slicing.valueOfRow[row] == StringIndex::none ? StringIndex::none : places[slicing.valueOfRow[row]];
    };
}

SliceWalk walkOf(const Trials& trials, const Slicing& slicing, const Indexes& values, const Groups& groups) {
    const auto placeOf = placesAmong(slicing, values);
    SliceWalk walk{.slices = std::vector<WalkedSlice>(values.size())};
    const auto trialAt = [&](std::uint32_t step) { return slicing.cuts(true) ? step : trials.size() - 1 - step; };
    std::size_t beforeTies = 0;
    for (std::uint32_t step = 0; step < trials.size(); ++step) {
        const std::uint32_t i = trialAt(step);
        if (step > 0 && trials.scores[i] != trials.scores[trialAt(step - 1)]) {
            beforeTies = walk.sharedGroups.size();
        }
        if (!slicing.cuts(trials.positive[i] != 0)) {
            walk.sharedGroups.push_back(groups.ofRow[trials.rows[i]]);
        } else if (const std::uint32_t place = placeOf(trials.rows[i]); place != StringIndex::none) {
            walk.addCorner(walk.slices[place], beforeTies);
            walk.slices[place].groups.push_back(groups.ofRow[trials.rows[i]]);
        }
    }
    for (WalkedSlice& slice : walk.slices) {
        walk.addCorner(slice, walk.sharedGroups.size());
    }
    return walk;
}

/// Says why a slice has no interval, or makes room for its replicates.
std::vector<Replicates> roomFor(const SliceWalk& walk, bool cutsPositives, const Draws& draws, std::size_t costs) {
    constexpr std::size_t enoughToTell = 8;
    const Groups byNumber{firstIndexes(draws.groups().count), draws.groups().count, draws.groups().strata};
    Trials someShared;
    for (std::size_t i = 0; i < walk.sharedGroups.size() && someShared.size() < enoughToTell; ++i) {
        if (!contains(someShared.rows, walk.sharedGroups[i])) {
            someShared.add(0, !cutsPositives, walk.sharedGroups[i]);
        }
    }
    std::vector<Replicates> results(walk.slices.size());
    for (std::size_t s = 0; s < results.size(); ++s) {
        Trials groups = someShared;
        for (const std::uint32_t group : walk.slices[s].groups) {
            groups.add(0, cutsPositives, group);
        }
        results[s].whyNone = whyNoInterval(groups, byNumber);
        if (results[s].whyNone.empty() && draws.replicates() > 0) {
            results[s].cells.assign(costs, std::vector(draws.replicates(), std::nan("")));
        }
    }
    return results;
}

[[gnu::always_inline]] inline void addDrawnRows(RowsByLane& sums, const std::uint32_t* first, const std::uint32_t* last,
                                                const Draws::Weights* weights) {
    RowsByLane local = sums;
    for (; first != last; ++first) {
        const Draws::Weights& weight = weights[*first];
#pragma GCC unroll 32 // as a loop, GCC fuses it with the outer one and leaves it scalar
        for (std::size_t lane = 0; lane < Draws::lanes; ++lane) {
            local[lane] += weight[lane];
        }
    }
    sums = local;
}

GATEHOUSE_VECTORISED void countAtMarks(const Indexes& groups, std::span<const std::uint32_t> marks,
                                       const Draws::Weights* weights, RowsByLane* drawn) {
    RowsByLane sums{};
    std::uint32_t passed = 0;
    for (const std::uint32_t mark : marks) {
        addDrawnRows(sums, groups.data() + passed, groups.data() + mark, weights);
        passed = mark;
        *drawn++ = sums;
    }
}

/// What it costs to get every row of the cut class wrong, and every shared one.
struct ClassPrices {
    double own = 0;
    double shared = 0;
};

GATEHOUSE_VECTORISED CostByLane leastCostsOfSlice(const WalkedSlice& slice, const RowsByLane& allOwn,
                                                  const std::vector<RowsByLane>& shared, const Draws::Weights* weights,
                                                  ClassPrices prices) {
    const RowsByLane allShared = shared.back();
    CostByLane perOwn{};
    CostByLane perShared{};
    CostByLane least{};
    for (std::size_t lane = 0; lane < Draws::lanes; ++lane) {
        perOwn[lane] = prices.own / std::max(allOwn[lane], 1);
        perShared[lane] = prices.shared / std::max(allShared[lane], 1);
        least[lane] = 1;
    }
    RowsByLane own{};
    std::uint32_t passed = 0;
    std::size_t scanned = 0;
    for (const SliceCorner& corner : slice.corners) {
        addDrawnRows(own, slice.groups.data() + passed, slice.groups.data() + corner.ownPassed, weights);
        passed = corner.ownPassed;
        const RowsByLane& mended = shared[corner.mark];
        for (std::size_t lane = 0; lane < Draws::lanes; ++lane) {
            const double here = perOwn[lane] * own[lane] + perShared[lane] * (allShared[lane] - mended[lane]);
            least[lane] = here < least[lane] ? here : least[lane];
        }
        constexpr std::size_t lookEvery = 16;
        bool hopeless = ++scanned % lookEvery == 0;
        for (std::size_t lane = 0; hopeless && lane < Draws::lanes; ++lane) {
            hopeless = perOwn[lane] * own[lane] >= least[lane];
        }
        if (hopeless) {
            break;
        }
    }
    return least;
}

std::vector<Replicates> bootstrapOneClass(const SliceWalk& walk, bool cutsPositives, const Draws& draws,
                                          std::span<const Cost> costs, Job& job) {
    std::vector<Replicates> results = roomFor(walk, cutsPositives, draws, costs.size());
    std::vector<ClassPrices> prices;
    for (const Cost& cost : costs) {
        prices.push_back(cutsPositives ? ClassPrices{cost.at(0, 1), cost.at(1, 0)}
                                       : ClassPrices{cost.at(1, 0), cost.at(0, 1)});
    }
    draws.forEachBlock(job, [&](std::size_t first, const Draws::Weights* weights) {
        std::vector<RowsByLane> shared(walk.marks.size());
        countAtMarks(walk.sharedGroups, walk.marks, weights, shared.data());
        const std::size_t count = std::min(Draws::lanes, draws.replicates() - first);
        for (std::size_t s = 0; s < results.size(); ++s) {
            const WalkedSlice& slice = walk.slices[s];
            RowsByLane own{};
            countAtMarks(slice.groups, std::array{static_cast<std::uint32_t>(slice.groups.size())}, weights, &own);
            for (std::size_t c = 0; c < results[s].cells.size(); ++c) {
                const CostByLane least = leastCostsOfSlice(slice, own, shared, weights, prices[c]);
                for (std::size_t lane = 0; lane < count; ++lane) {
                    const bool hasBothClasses = own[lane] > 0 && shared.back()[lane] > 0;
                    results[s].cells[c][first + lane] = hasBothClasses ? least[lane] : std::nan("");
                }
            }
        }
    });
    return results;
}

} // namespace

std::vector<Replicates> bootstrapSlices(const Trials& trials, const Slicing& slicing, const Indexes& values,
                                        const Draws& draws, std::span<const Cost> costs, Job& job) {
    if (slicing.cut != Cut::Both) {
        return bootstrapOneClass(walkOf(trials, slicing, values, draws.groups()), slicing.cuts(true), draws, costs,
                                 job);
    }
    const auto placeOf = placesAmong(slicing, values);
    std::vector<Trials> slices(values.size());
    for (std::uint32_t i = 0; i < trials.size(); ++i) {
        if (const std::uint32_t place = placeOf(trials.rows[i]); place != StringIndex::none) {
            slices[place].add(trials.scores[i], trials.positive[i] != 0, trials.rows[i]);
        }
    }
    std::vector<Replicates> results(values.size());
    bootstrap({values.size(), [&](std::size_t i) { return std::move(slices[i]); },
               [&](std::size_t i, const Trials&, Replicates found) { results[i] = std::move(found); }},
              draws, costs, job);
    return results;
}

} // namespace gatehouse
