// A feature screen's plan and values, in words.
#pragma once

#include "core/features/Plan.h"
#include "core/study/Kind.h"

namespace gatehouse::features {

std::vector<PlanSection> describePlan(const Plan& plan);
std::string meaningOfValue(std::string_view name);

} // namespace gatehouse::features
