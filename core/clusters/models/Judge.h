// Asking a model judge about each distinct cluster once.
#pragma once

#include "core/io/Files.h"
#include "core/io/Job.h"
#include "core/io/Problem.h"
#include "core/io/Text.h"

namespace gatehouse::clusters {

struct Judging {
    /// Empty for every judge of the plan.
    std::string judge;
    /// Tries five clusters, shows the replies and records them in the ledger, but locks no report.
    bool pilot = false;
};

struct Judged {
    std::size_t answered = 0;
    std::size_t answeredBefore = 0;
    std::size_t unanswered = 0;
    /// Why, for those that were tried. Running the judge again goes on with them.
    Problems failures;
    /// The pilot's replies, less those about sealed clusters.
    Names samples;

    std::string inWords() const;
};

/// Each reply is on disk before the next request, so a run that is stopped in any way loses nothing. Unless it is a
/// pilot, the replies are then recorded with a new report.
Judged judgeClusters(const Path& location, const Judging& request, Job& job);

} // namespace gatehouse::clusters
