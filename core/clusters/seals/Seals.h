// Keeps sealed clusters out of what leaves the study or was computed before the seal.
#pragma once

#include "core/clusters/history/EventDetails.h"
#include "core/io/Job.h"
#include "core/ledger/Study.h"

namespace gatehouse::clusters {

void refuseWhileSealed(const Study& study);
/// Why the locked report may list clusters that have been sealed since; empty if it cannot.
std::string whyReportIsWithheld(const Study& study);
/// Refuses a round that two clones have both drawn, or both unblinded.
void refuseRepeatedSteps(Events events);
/// What a study that starts from this one must remember: labels, searches, what was seen, and what is sealed.
Inheritance inheritanceFrom(const Study& study, Job& job);

} // namespace gatehouse::clusters
