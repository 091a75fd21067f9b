// A population's folds, strata and held-back groups, checked and numbered.
#pragma once

#include "core/sweep/data/Populations.h"

namespace gatehouse::sweep {

/// Refuses folds that rows cannot be scored out of.
void checkFolds(const Population& population);
/// Makes each pair of stratum and group a group of its own, numbered in text order.
/// Refuses a row without a stratum, and a fixed stratum that no row has.
void stratify(Population& population, const Slicing& strata);
/// For each row that was read, whether "hold_back" takes its group. Groups are taken in the order of a hash of the seed
/// and their name, so the order of the rows does not matter, and new groups move few others across.
std::vector<bool> rowsHeldBack(const PopulationSpec& spec, const Attributes& read);

} // namespace gatehouse::sweep
