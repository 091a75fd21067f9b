// Marks the columns whose verdict rests on something that changed after numbers could have been seen.
#pragma once

#include "core/features/data/Data.h"
#include "core/study/Kind.h"

namespace gatehouse::features {

/// Identifies a column by its numbers, however its files are named or saved.
std::string fingerprintOf(const ColumnCells& cells);
/// Returns what the ledger must remember of this report. A column that was not measured has an empty fingerprint.
Json markPostHoc(const Data& data, const Names& fingerprints, const Basis& basis, std::vector<Row>& rows);
/// What the study that follows the one called `title` must remember.
Json inheritanceFrom(const Study& study, const std::string& title);

} // namespace gatehouse::features
