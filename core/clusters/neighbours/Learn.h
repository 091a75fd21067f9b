// Finds out, for a report that is being locked, what the study's neighbours have shown, disclosed and sealed.
#pragma once

#include "core/clusters/rounds/LoadedStudy.h"

namespace gatehouse::clusters {

/// Returns what the study is to remember, and sets its `sheetsElsewhere`. Refuses a new sheet that shares a cluster
/// with one that is out.
Remembered learnFromNeighbours(LoadedStudy& loaded, const Basis& basis);
/// What earlier versions showed and disclosed in the study itself; nothing once it has a report with traces.
Remembered traceOwnPast(const LoadedStudy& loaded, const Study& study);

} // namespace gatehouse::clusters
