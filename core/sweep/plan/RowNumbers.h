// Which of a sweep's tables can do without ids.
#pragma once

#include "core/sweep/plan/Plan.h"

namespace gatehouse::sweep {

/// A population whose own table holds all its scores is joined to nothing. Rows of two tables never share a number.
void allowRowNumbers(Plan& plan);

} // namespace gatehouse::sweep
