// Which passer the plan's decision picks.
#pragma once

#include "core/report/Report.h"

namespace gatehouse::sweep {

class Assessor;

struct Decision {
    /// Empty means keep.
    std::string pick;
    std::string reason;
    /// Why the pick is post hoc.
    Names postHoc;
    /// The values that the passers were compared on, on their common rows.
    Json compared = Json::object();
};

/// May add the row of the pick with its "then" step.
Decision decide(Assessor& assessor, std::vector<Row>& rows);
/// "KEEP · no candidate passes. Closest: …"
std::string headlineOf(const Decision& decision, const std::vector<Row>& rows);

Json toJson(const Decision& decision);
Decision decisionOf(const Report& report);

} // namespace gatehouse::sweep
