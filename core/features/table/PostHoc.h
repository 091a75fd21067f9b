// Marks the columns whose verdict rests on something that changed after numbers could have been seen.
#pragma once

#include "core/features/data/Data.h"
#include "core/seen/Looks.h"
#include "core/study/Kind.h"

namespace gatehouse::features {

/// What identifies a column, however its files are named or saved. All are empty for one that was not measured.
struct ColumnPrints {
    /// Of its cells in the table's order, as ledgers have always held it.
    std::string inOrder;
    std::string inAnyOrder;
    /// Of its labelled cells alone, by which other studies know it.
    std::string labelled;
};

KnownRows knownRowsOf(const Data& data);
ColumnPrints printsOf(const ColumnCells& cells, const KnownRows& rows);
/// Also sets what the ledger must remember of this report.
void markPostHoc(const Data& data, KnownRows rows, const std::vector<ColumnPrints>& prints, const Basis& basis,
                 Computation& result, Job& job);
/// What the study that follows the one called `title` must remember.
Json inheritanceFrom(const Study& study, const std::string& title);

} // namespace gatehouse::features
