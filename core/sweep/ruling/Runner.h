// The two keys of constants.json that a simple runner reads. It blends ranks by "weights", which must be positive and
// sum to 1, and applies one tier of "e_rule", always on the column that CURRENT suppresses with.
#pragma once

#include "core/sweep/table/Scoring.h"

namespace gatehouse::sweep {

/// That the keys will be absent, and why; empty if that runner would score every row as the rule does.
std::string runnerCaution(const Plan& plan, const Rule& rule);

/// "weights" and "e_rule", or neither, so that no runner ever runs part of a rule.
Json runnerKeys(const Plan& plan, const Rule& rule, const Fitted& fitted);

} // namespace gatehouse::sweep
