// Whether a rule scores enough of what it is judged on. Leaving out hard rows must never earn a pass.
#pragma once

#include "core/sweep/table/RowSet.h"

namespace gatehouse::sweep {

struct Shortfall {
    ValueScope scope;
    std::string words;
};

/// The first population, or class of one, of which the set has less than `min_coverage`.
std::optional<Shortfall> thinPopulation(const RowSet& rows);
/// Every slice with such a class.
std::vector<Shortfall> thinSlices(const RowSet& rows);

} // namespace gatehouse::sweep
