// A sweep's plan in words.
#pragma once

#include "core/study/Kind.h"
#include "core/sweep/plan/Plan.h"

namespace gatehouse::sweep {

std::vector<PlanSection> describePlan(const Plan& plan);
/// Its meaning, and what an unanswered item counts as.
std::string metricInPlanWords(const ItemMetric& metric);

} // namespace gatehouse::sweep
