// A population's folds and strata, checked and numbered.
#pragma once

#include "core/sweep/data/Populations.h"

namespace gatehouse::sweep {

/// Refuses folds that rows cannot be scored out of.
void checkFolds(const Population& population);
/// Makes each pair of stratum and group a group of its own, numbered in text order.
/// Refuses a row without a stratum, and a fixed stratum that no row has.
void stratify(Population& population, const Slicing& strata);

} // namespace gatehouse::sweep
