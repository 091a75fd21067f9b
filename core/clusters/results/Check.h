// The faults in a cluster plan that only its inputs and history can show.
#pragma once

#include "core/clusters/rounds/LoadedStudy.h"

namespace gatehouse::clusters {

/// What to know of how the stories were read, where the plan does not say; "" if nothing.
std::string cautionAboutStories(const Plan& plan, const History& history, const Items& items);
/// Adds that caution as a fault, which forbids freezing if a field may hold the stories and was not read.
void checkStories(const Plan& plan, const History& history, const Items& items, Document& document);
/// Adds the faults that forbid a run: too many clusters asked for, and changes to a round that has a sheet.
void checkAgainstHistory(const LoadedStudy& loaded, Document& document);
/// Adds the faults that only forbid freezing: labels that name no row, and validation on spent labels.
void checkLabels(LoadedStudy& loaded, Document& document);

} // namespace gatehouse::clusters
