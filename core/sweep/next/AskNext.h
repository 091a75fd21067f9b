// The next sweep's questions: its new exports, its candidates, and what is spent.
#pragma once

#include "core/intake/next/NextDraft.h"
#include "core/sweep/plan/Plan.h"

namespace gatehouse::sweep {

void askNextSweep(NextDraft& draft);

/// Adds columns and their candidates, and replaces files. `plan` is the draft's as it was handed over. Returns the
/// files of that plan which are not as they were: replaced now, or overwritten before.
Names askExports(const Plan& plan, NextDraft& draft);
/// Under the gates that most of the plan's candidates have. Returns the name that it got.
std::string addCandidate(const Plan& plan, const std::string& name, const Rule& rule, NextDraft& draft);

} // namespace gatehouse::sweep
