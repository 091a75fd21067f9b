// A cohort brings its own scores, so nothing else shows when it is made of the rows that the rules are fitted on.
#pragma once

#include "core/sweep/data/Data.h"

namespace gatehouse::sweep {

/// Faults each cohort that holds fit rows: under their ids, or under other ids with their very scores.
/// Loading does not do this, so that a report locked on such a cohort can still be looked into.
void faultCohortsOnFitRows(const Data& data, Document& plan);

} // namespace gatehouse::sweep
