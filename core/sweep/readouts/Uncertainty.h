// How much of a row's result could be noise. It informs; the frozen gate alone decides.
#pragma once

#include "core/sweep/readouts/LockedSweep.h"

#include <set>

namespace gatehouse::sweep {

struct CellInterval {
    /// "speaker", or "row".
    std::string drawnBy;
    Interval cost;
    /// Over the baseline, on the same draws. Above 0 is better.
    Interval gain;
};

struct Uncertainty {
    std::string baselineName;
    /// Every cell that has an interval.
    std::map<ValueKey, CellInterval> cells;
    std::size_t replicates = 0;
    /// The deciding rules that compare only cells, their deltas and the baseline's, as "gate/rule".
    Names cellRules;
    /// The share of replicates in which all of those hold, of the replicates that have every cell they need.
    std::optional<double> shareHolding;
    bool isOfItems = false;
    /// The slices that were resampled so far; nothing once it is complete.
    std::optional<std::set<ValueScope>> onlySlices;

    /// Whether nothing more is to come for these slices.
    bool covers(const std::set<ValueScope>& slices) const {
        return !onlySlices || std::ranges::includes(*onlySlices, slices);
    }
};

/// With the plan's replicates and seed. A slice is measured on its population's draws.
Uncertainty uncertaintyOf(const LockedSweep& sweep, const std::string& row, Job& job);
/// The part of it that a page shows first: whole populations and these slices. Where slices are many, it leaves the
/// gates out.
Uncertainty firstUncertaintyOf(const LockedSweep& sweep, const std::string& row, std::set<ValueScope> slices, Job& job);

} // namespace gatehouse::sweep
