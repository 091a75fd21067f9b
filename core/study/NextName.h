// What to call the study that follows another.
#pragma once

#include "core/ledger/Study.h"

namespace gatehouse {

struct NextName {
    std::string title;
    /// Beside the earlier one, and not taken.
    Path folder;
};

/// "Week 4" in week-4 after "Week 3" in week-3, and "Voices, study 2" in voices-2 after "Voices" in voices.
NextName nameAfter(const Study& earlier, std::string title);

} // namespace gatehouse
