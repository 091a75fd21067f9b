// Running a frozen search on a study's labels, which spends them, and proposing its gate as an amendment.
#pragma once

#include "core/clusters/tuning/Tuned.h"
#include "core/io/Job.h"
#include "core/ledger/Study.h"

namespace gatehouse::clusters {

/// Records the result and the labels that it spent, unless that very result is recorded already.
Tuned tune(const Path& location, const std::string& search, Job& job);
/// The last recorded result of that search.
std::optional<Tuned> recordedTuning(const Study& study, const std::string& search);

/// Adds the recorded leader at `rank` (0 is the best) to plan.json, leaving the rest of its text as it is. The plan
/// then waits to be frozen. Returns the gate's name.
std::string proposeGate(const Path& location, const std::string& search, std::size_t rank);

} // namespace gatehouse::clusters
