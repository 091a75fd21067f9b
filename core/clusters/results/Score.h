// Scoring the plan's gates on a round's labels, and judging the round by its success rules.
#pragma once

#include "core/clusters/results/RoundResult.h"

namespace gatehouse::clusters {

RoundResult scoreRound(LoadedStudy& loaded, const RoundSpec& round, Labelled labelled);

} // namespace gatehouse::clusters
