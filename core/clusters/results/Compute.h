// A cluster study's report.
#pragma once

#include "core/clusters/rounds/Workbench.h"

namespace gatehouse::clusters {

Computation computeReport(Workbench& bench);

} // namespace gatehouse::clusters
