// A cluster study's report.
#pragma once

#include "core/clusters/rounds/LoadedStudy.h"

namespace gatehouse::clusters {

/// `pairings` are recorded with it.
Computation computeReport(LoadedStudy& loaded, std::vector<Pairing> pairings);

} // namespace gatehouse::clusters
