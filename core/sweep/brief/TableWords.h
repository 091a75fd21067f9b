// A sweep's table as people read it: which values come first, what they are called, and which gains to believe.
#pragma once

#include "core/report/Change.h"
#include "core/report/ReportText.h"

namespace gatehouse::sweep {

/// Each population's cells, and then any error rates as shipped. Those that the gates read most come first.
Names columnsForPeople(const Report& report);
/// "wild" over "least cost" and "cautious". The title has two lines.
ColumnHeading headingInWords(const Report& report, const ValueKey& key);
/// By the row's locked luck; or else by its locked interval; or else by the interval that was `found`.
std::optional<Change> changeIn(const Report& report, const Row& row, const ValueKey& key, const RowFindings& found);

} // namespace gatehouse::sweep
