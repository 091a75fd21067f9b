// What a sweep hands to the study that follows it.
#pragma once

#include "core/io/Job.h"
#include "core/ledger/Study.h"

namespace gatehouse::sweep {

/// Makes a ratified rule the plan's CURRENT, with its cells as the self-check, and returns the rules already seen.
Json carrySweepOver(const Study& study, const std::string& title, Json& plan, Job& job);

} // namespace gatehouse::sweep
