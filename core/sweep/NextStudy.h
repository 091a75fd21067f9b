// What a sweep hands to the study that follows it.
#pragma once

#include "core/io/Job.h"
#include "core/ledger/Study.h"
#include "core/sweep/plan/Rule.h"

namespace gatehouse::sweep {

/// Makes a ratified rule the plan's CURRENT, with its cells as the self-check, and returns the rules already seen.
Json carrySweepOver(const Study& study, const std::string& title, Json& plan, Job& job);

/// Starts the next study in `folder` with `rule` as a new candidate, under the plan's usual gates. Returns its name.
std::string draftWithCandidate(const Study& from, const Rule& rule, const Path& folder, Job& job);

} // namespace gatehouse::sweep
