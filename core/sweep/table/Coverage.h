// Whether a rule scores enough of what it is judged on. Leaving out hard rows must never earn a pass.
#pragma once

#include "core/sweep/table/RowSet.h"

namespace gatehouse::sweep {

struct Shortfall {
    ValueScope scope;
    std::string words;
};

/// Every population with a class of which the set has less than `min_coverage`.
std::vector<Shortfall> thinPopulations(const RowSet& rows);
/// Every slice with such a class.
std::vector<Shortfall> thinSlices(const RowSet& rows);

} // namespace gatehouse::sweep
