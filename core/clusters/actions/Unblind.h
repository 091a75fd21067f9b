// Ending a round's blind, and what may still be said about its labels afterwards.
#pragma once

#include "core/clusters/rounds/Tally.h"
#include "core/study/Lifecycle.h"

namespace gatehouse::clusters {

struct Unblinding {
    std::string round;
    std::string by;
    /// Lifts the seal without a verdict, whatever is labelled. Needs a reason.
    bool abandon = false;
    std::string reason;
    /// Goes on though readers are outstanding.
    bool anyway = false;
};

/// One-way: fixes the labels, and locks a report that has the results.
RunOutcome unblind(const Path& location, const Unblinding& request, Job& job);
/// What the labels still lack before the round can be unblinded.
Problems obstaclesIn(const Tally& tally);
/// Whom unblinding would shut out, in a sentence; empty if nobody.
std::string warningBeforeUnblinding(const Tally& tally);

struct Overruling {
    std::string round;
    /// Its id on the sheet, or its row.
    std::string cluster;
    int label = 0;
    /// Empty keeps the name that it has.
    std::string name;
    std::string by;
    std::string reason;
};

/// Records another label beside the blind one, and locks a report that shows both.
RunOutcome overrule(const Path& location, const Overruling& request, Job& job);

/// How each checker's blind labels on a sample compare with the fixed ones.
Names checksInWords(const Study& study, const std::string& round);

} // namespace gatehouse::clusters
