// Joins score files to keys as the plan would, to count what matches. Of the scores it tells only what `check` does.
#pragma once

#include "core/sweep/assistant/Parts.h"

namespace gatehouse::sweep {

/// Whether that detector's scores rise with the positive class on these rows; nothing if they do not tell.
std::optional<bool> risesOn(const DraftPopulation& fit, const System& system, const Exports& exports);

} // namespace gatehouse::sweep
