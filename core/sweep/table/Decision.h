// Which passer the plan's decision picks.
#pragma once

#include "core/report/Report.h"

namespace gatehouse::sweep {

class Assessor;

/// May add the row of the pick with its "then" step.
Decision decide(Assessor& assessor, std::vector<Row>& rows);
/// "KEEP · no candidate passes. Closest: …"
std::string headlineOf(const Decision& decision, const std::vector<Row>& rows);

} // namespace gatehouse::sweep
