// What a row's gates ask of it, and so which rows its verdict rests on.
#pragma once

#include "core/report/Report.h"
#include "core/sweep/data/Populations.h"

namespace gatehouse::sweep {

bool isCell(const ValueKey& key);
bool liesIn(const ValueKey& key, const Population& population);

std::vector<const Check*> decidingChecksOf(const Row& row);
/// Those that demand a gain on a cell.
std::vector<const Check*> demandsOn(const Row& row);
/// The populations on which its gates demand a gain; or else those that they read; or else all that it has values for.
/// The fit population counts only where no other does, since anyone may explore it.
std::vector<const Population*> populationsJudging(const Row& row, const Populations& populations);

} // namespace gatehouse::sweep
