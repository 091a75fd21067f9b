// A cluster study's report.
#pragma once

#include "core/clusters/results/Recorder.h"
#include "core/clusters/rounds/LoadedStudy.h"

namespace gatehouse::clusters {

/// `pairings` are recorded with it.
/// `recorder` is null unless the report is to be locked.
Computation computeReport(LoadedStudy& loaded, std::vector<Pairing> pairings, Recorder* recorder);

} // namespace gatehouse::clusters
