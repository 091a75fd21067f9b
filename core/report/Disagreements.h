// Compares a recomputed report with the locked one.
#pragma once

#include "core/report/Report.h"

namespace gatehouse {

/// Where a recomputation departs from a locked report by more than rounding: verdicts first, then values and details.
Names disagreements(const Report& locked, const Report& recomputed);

} // namespace gatehouse
