// The faults in a cluster plan that only its inputs and history can show.
#pragma once

#include "core/clusters/rounds/Workbench.h"

namespace gatehouse::clusters {

/// What to know of how the stories were read, where the plan does not say; "" if nothing.
std::string cautionAboutStories(const Workbench& bench);
/// Adds that. It forbids freezing if a field may hold the stories and was not read.
void checkStories(const Workbench& bench, Document& plan);
/// Adds the faults that forbid a run: too many clusters asked for, and changes to a round that has a sheet.
void checkAgainstHistory(const Workbench& bench, Document& plan);
/// Adds the faults that only forbid freezing: labels that name no row, and validation on spent labels.
void checkLabels(Workbench& bench, Document& plan);

} // namespace gatehouse::clusters
