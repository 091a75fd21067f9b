// Which field is a table's id, its label and its score. A role is only guessed where one field is plausible for it.
#pragma once

#include "core/intake/TableSketch.h"

namespace gatehouse {

/// Fills in the roles of a profiled sketch, or their rivals. `table` is a fresh reader of the same file.
void proposeRoles(TableSketch& sketch, TableReader& table, Job& job);

} // namespace gatehouse
