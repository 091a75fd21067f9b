// Notices one reader's answers under two names, which would raise agreement and fill a second reader's place.
#pragma once

#include "core/clusters/rounds/Roster.h"

namespace gatehouse::clusters {

/// Sets `repeats` and `isCopy`. Of two that are alike, the original has more labels, is the model, or came first.
void markCopies(std::vector<Reader>& readers);

} // namespace gatehouse::clusters
