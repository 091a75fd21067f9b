// The self-check that a study hands on, and noticing before the freeze that new files will fail it.
#pragma once

#include "core/study/Kind.h"
#include "core/sweep/data/Data.h"

namespace gatehouse::sweep {

/// Adds a line to `current`'s self-check for each of the report's cells that it does not mention yet.
void pinCells(const Plan& plan, const Report& report, const Values& values, Json& current);
/// Takes out the lines for which `stale` holds. `plan` is `json`, read.
void dropSelfChecks(const Plan& plan, Json& json, const std::function<bool(const GateRule&)>& stale);

/// Warns if a study that follows another will fail its self-check. It names the values, and shows none.
void forecastSelfCheck(const Data& data, const Basis& basis, Job& job);
/// The plan without the lines that `forecastSelfCheck` names.
Json withoutStaleSelfChecks(const Basis& basis, Job& job);

} // namespace gatehouse::sweep
