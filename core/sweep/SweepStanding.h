// What History says of a sweep.
#pragma once

#include "core/ledger/Study.h"
#include "core/study/Standing.h"

namespace gatehouse::sweep {

/// `report` is null if there is none.
void tellSweepStanding(const Study& study, const Report* report, Standing& standing);

} // namespace gatehouse::sweep
