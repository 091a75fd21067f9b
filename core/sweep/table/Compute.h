// From a sweep's loaded inputs to its report.
#pragma once

#include "core/study/Kind.h"
#include "core/sweep/data/Data.h"

namespace gatehouse::sweep {

Computation computeReport(const Data& data, const Basis& basis, Job& job);

} // namespace gatehouse::sweep
