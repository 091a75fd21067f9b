// What a population's own table says of its rows, whether the plan names those fields or not.
#pragma once

#include "core/sweep/readouts/LockedSweep.h"

namespace gatehouse::sweep {

/// Its rows count from the population's start.
struct KeyColumn {
    std::string name;
    bool isSlicedByPlan = false;
    StringIndex values;
    Indexes valueOfRow;
    /// NaN for a missing one. Empty unless every cell is a number or missing.
    std::vector<double> numbers;
};

struct KeyColumns {
    std::vector<KeyColumn> columns;
    /// Fields that seem to hold what some model said, which would only tell that errors are errors.
    Names outputs;
    /// Those past the most that are read.
    std::size_t unread = 0;
};

/// Without ids, a detector's labels, what the plan's columns read, and free text.
KeyColumns keyColumnsOf(const LockedSweep& sweep, const Population& population, Job& job);

} // namespace gatehouse::sweep
