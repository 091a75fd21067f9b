// Leaves out a table's fields that only repeat an earlier one of the same name, as a merge of two tables leaves them.
#pragma once

#include "core/io/RowSource.h"

namespace gatehouse {

/// Reads ahead only if two fields share a name. Those that differ in any row both stay.
std::unique_ptr<RowSource> withoutCopies(std::unique_ptr<RowSource> rows);

} // namespace gatehouse
