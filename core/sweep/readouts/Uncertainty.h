// How much of a row's result could be noise. It informs; the frozen gate alone decides.
#pragma once

#include "core/sweep/readouts/LockedSweep.h"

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
};

/// With the plan's replicates and seed. A slice is measured on its population's draws.
Uncertainty uncertaintyOf(const LockedSweep& sweep, const std::string& row, Job& job);

} // namespace gatehouse::sweep
