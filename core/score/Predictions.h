// Notices a detector's own decisions among the fields that `score` chose by itself.
#pragma once

#include "core/score/JoinedTrials.h"

namespace gatehouse::score {

/// Refuses scores that stand beside predicted classes which no threshold on them gives.
void refuseConfidence(const TableSketch& scores, const JoinedTrials& joined, const Conventions& conventions);

/// Whether no negative scores higher than a positive. Rounded scores may tie at the threshold.
bool isCutFromScore(const Trials& trials);

} // namespace gatehouse::score
