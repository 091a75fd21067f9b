// Notices when the items were sorted and a file that follows their order was not, or the reverse.
#pragma once

#include "core/clusters/rounds/Workbench.h"

namespace gatehouse::clusters {

/// Where a report's event records, among what it has seen, which text had which vector and which cluster.
constexpr const char* pairingsKey = "pairings";

/// Adds a fault for each file that holds what it held at an earlier report, but now gives it to other texts. Returns
/// the pairings that the history lacks.
Json checkPairings(const Workbench& bench, const Inputs& inputs, Document& plan);

} // namespace gatehouse::clusters
