// Marks the columns whose verdict rests on something that changed after numbers could have been seen.
#pragma once

#include "core/features/data/Data.h"
#include "core/ledger/Ledger.h"
#include "core/report/Report.h"

namespace gatehouse::features {

/// Identifies a column by its numbers, however its files are named or saved.
std::string fingerprintOf(const ColumnCells& cells);
/// What the ledger remembers of a report. `fingerprints` has one to a column, empty if it was not measured.
Json whatIsSeen(const Data& data, const Names& fingerprints);
void markPostHoc(const Json& seen, Events history, std::vector<Row>& rows);
/// For the next study: each fingerprint seen so far, with the title of the study that showed it.
Json columnsSeen(Events history, const std::string& title);

} // namespace gatehouse::features
