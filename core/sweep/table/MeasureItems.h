// The values of one model's outputs, and its trials of luck against another's.
#pragma once

#include "core/sweep/table/Measure.h"
#include "core/sweep/table/RowSubset.h"

namespace gatehouse::sweep {

/// The population's rows, and then those that have each slice's value, in the order of `allSubsetsOf`.
std::vector<Indexes> itemsBySubset(const Population& population, const RowSet& rows);
Measured measureItems(const Rule& rule, const RowSet& rows, const Extras& extras, Job& job);
/// The rule's gain over the baseline on that cell, in each trial.
std::vector<double> gainsOfExchangedItems(const Rule& baseline, const Rule& rule, const RowSet& rows,
                                          const ValueKey& cell, Job& job);

} // namespace gatehouse::sweep
