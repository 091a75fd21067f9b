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

/// Adds the leader at `rank` (0 is the best) to the text of a plan, unless it is there. Returns the gate's name.
std::string addTunedGate(std::string& plan, const Tuned& tuned, std::size_t rank);
/// Does so to plan.json, which then waits to be frozen.
std::string proposeGate(const Path& location, const std::string& search, std::size_t rank);

} // namespace gatehouse::clusters
