// Drawing a round's sheet and hidden map.
#pragma once

#include "core/clusters/rounds/HiddenMap.h"
#include "core/clusters/rounds/LoadedStudy.h"
#include "core/clusters/sheet/Sheet.h"

namespace gatehouse::clusters {

struct Drawing {
    Sheet sheet;
    SealedMap sealed;
};

/// `secret` decides the ids and every order, and must come from outside the plan. Refuses if there is nothing to label.
Drawing drawRound(LoadedStudy& loaded, const RoundSpec& round, const std::string& secret);
std::string newSecret();

} // namespace gatehouse::clusters
