// The columns that a cohort takes from files of their own.
#pragma once

#include "core/sweep/data/Populations.h"

namespace gatehouse::sweep {

/// Adds them to the cohorts' scores, as if their tables had held them. A file that fails spoils only its own column.
void readCohortFiles(const Plan& plan, Populations& populations, Inputs& inputs, Job& job);

} // namespace gatehouse::sweep
