// An amendment that the program writes: plan.json and its ledger line change together, or not at all.
#pragma once

#include "core/study/Kind.h"

namespace gatehouse {

/// Replaces the frozen plan `before` with `after`, and freezes that. Refuses what `freeze` would, and a plan.json that
/// is no longer `before`.
void amendPlan(const Kind& kind, const Path& location, const std::string& before, const std::string& after,
               const std::string& by, const std::string& reason, Job& job);

} // namespace gatehouse
