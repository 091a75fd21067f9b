// Reads the parts of a sweep's plan that name its rows and scores.
#pragma once

#include "core/sweep/plan/Plan.h"

namespace gatehouse::sweep {

/// Each is followed by the one that its "hold_back" cuts off.
std::vector<PopulationSpec> readPopulations(const Node& node, const Plan& plan);
/// The plan must have its populations.
ColumnSpec readColumn(const Node& node, const Plan& plan);

/// Faults a name that cannot be a segment of value names.
void checkSegment(const Node& node, const std::string& name, bool isReserved = false);
/// Faults each of these keys that the node has.
void forbid(const Node& node, const Names& keys, const std::string& why);

} // namespace gatehouse::sweep
