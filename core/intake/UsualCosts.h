// The costs that challenges and toolkits use, by name.
#pragma once

#include "core/data/PlanBasics.h"
#include "core/stats/Detection.h"

namespace gatehouse {

struct UsualCost : Cost {
    std::string title;
};

const std::vector<UsualCost>& usualCosts();
/// The one that the field uses for these classes, or else the even cost.
const UsualCost& usualCostFor(const Classes& classes);
/// "prior 0.05, false alarm 1, miss 10".
std::string costInWords(const Cost& cost);

} // namespace gatehouse
