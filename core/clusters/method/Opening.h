// What a round showed, in the sentences that open its results.
#pragma once

#include "core/clusters/results/ReportDetails.h"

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

/// Whether the round tests a set that a method made, and not a gate. Its labels are then no fair sample of clusters.
bool testsASet(const RoundResult& result);

/// A gate or a set for the review; the other is empty.
struct Adoption {
    std::string gate;
    std::string set;

    bool isInForce(const Plan& plan) const {
        return (gate.empty() || gate == plan.gate) && (set.empty() || set == plan.reviewSet);
    }
};

/// What the round has shown to be good, if anything. A pass that is post hoc shows nothing.
Adoption adoptionAfter(const RoundResult& result, const Plan& plan);

struct Opening {
    /// Counts and an interval.
    std::string finding;
    /// How that stands to the bar, and to the other clusters.
    std::string context;
    /// Whether the round passed, though its labels leave room for a precision under the bar.
    bool isShaky = false;
};

/// About the precision that the round tests, or else that of the gate that decides. `sets` are the report's.
Opening openingOf(const RoundResult& result, const Plan& plan, const std::vector<SetSummary>& sets);
std::vector<SetSummary> setSummariesOf(const Report& report);

} // namespace gatehouse::clusters
