// What a round showed, in the sentences that open its results.
#pragma once

#include "core/clusters/results/RoundResult.h"

namespace gatehouse::clusters {

struct TestedPrecision {
    /// Of the estimate, whichever statistic the rule reads.
    ValueKey key;
    int level = 2;
    /// The rule's, if it is a number that the precision must reach.
    std::optional<double> bar;
};

/// The first precision that failed a success rule, or else the first that a rule reads.
std::optional<TestedPrecision> testedBy(const RoundResult& result);

struct Opening {
    /// Counts and an interval.
    std::string finding;
    /// How that stands to the bar, and to the other clusters.
    std::string context;
    /// Whether the round passed, though its labels leave room for a precision under the bar.
    bool isShaky = false;
};

/// About the precision that the round tests, or else that of `gate`.
Opening openingOf(const RoundResult& result, const std::string& gate);

} // namespace gatehouse::clusters
