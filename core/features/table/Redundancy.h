// Finds the columns that only repeat a better one.
#pragma once

#include "core/features/data/Data.h"
#include "core/features/table/Screen.h"

namespace gatehouse::features {

/// In the table's order, and remarked on in `rows`, which are the judged columns. No column is redundant with one that
/// is redundant itself, so all of them can be dropped together.
std::vector<Redundancy> findRedundant(const Data& data, std::vector<Row>& rows, Job& job);

} // namespace gatehouse::features
