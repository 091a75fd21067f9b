// Turns the slices that a search found into rules of the next study's gates.
#pragma once

#include "core/intake/next/NextDraft.h"

namespace gatehouse::sweep {

/// Each slice in the request gets a field, a slice and a rule in each of `gates`: no candidate may be much worse there
/// than CURRENT, as shipped.
void askGuards(const Names& gates, NextDraft& draft);

} // namespace gatehouse::sweep
