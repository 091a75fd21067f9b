// A rule beside its baseline on the same rows, and the values that only such a pair has.
#pragma once

#include "core/sweep/table/Measure.h"

namespace gatehouse::sweep {

struct Contest {
    const Rule* rule = nullptr;
    const Rule* baseline = nullptr;
    const RowSet* rows = nullptr;
    /// Holds the rule's own values, and takes the others.
    Values* values = nullptr;
    /// Whether it is one of the gated candidates, all of which luck allows for.
    bool isRival = false;
};

/// Where a cell's cost or metric stands among the plan's, and so among `Replicates::cells`.
std::size_t positionOfCell(const ValueKey& cell, const Plan& plan);
/// The interval of the rule's gain over the baseline on a cell that both have been resampled on.
Interval intervalOfGain(const ValueKey& cell, const Measured& own, const Measured& baseline, const Plan& plan);
/// What must be measured of a rule, and of its baseline, for `setDerived` to give these keys.
Extras extrasFor(const std::vector<ValueKey>& keys);
/// Sets the gains, the baseline's values, the figures across slices and those of the bootstrap among `keys`. Says why
/// any interval is lacking.
Names setDerived(const std::vector<ValueKey>& keys, const Measured& own, const Measured& baseline, const Data& data,
                 Values& values);
/// Gives each contest that has one of `cells` its luck and its smallest gain there.
void addLuck(const std::vector<Contest>& contests, const std::set<ValueKey>& cells, Job& job);

} // namespace gatehouse::sweep
