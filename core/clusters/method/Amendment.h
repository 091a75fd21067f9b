// The steps of the method, each as a few questions and the amendment that their answers make.
#pragma once

#include "core/clusters/method/Validation.h"
#include "core/clusters/results/ReportDetails.h"
#include "core/clusters/tuning/Tuned.h"

namespace gatehouse::clusters {

/// `Adopt` chooses the gate and the set for the review.
enum class MethodStep { Tune, Validate, Recover, Adopt };

/// The step that the latest round calls for, if any but the review.
std::optional<MethodStep> stepAfter(const RoundResult& result, const Plan& plan);

/// What the questions are asked from. It is read once, so that a change of answer reads no file.
struct Evidence {
    /// Refuses unless plan.json is frozen, and `report` is of that plan.
    Evidence(const Study& study, const std::optional<Report>& report);

    Path folder;
    std::string planText;
    Plan plan;
    std::vector<Row> rows;
    ReportDetails<> details;
    /// The searches that have been run.
    std::vector<Tuned> searches;
};

/// The answer to the question "gate" that names a line of a search's leaderboard.
std::string tunedGateOffer(const std::string& search, std::size_t rank);

/// What a step writes.
struct PlanChange {
    std::string planText;
    /// In a sentence or two, and as the ledger's reason.
    std::string inShort;
    std::string reason;
    /// The search to run, if any.
    std::string search;
    /// The set and the gate that the new round tests, and how many of its clusters that gate must accept.
    std::string set;
    std::string gate;
    std::size_t needed = 0;
};

class Amendment {
public:
    Amendment(MethodStep step, std::shared_ptr<const Evidence> evidence, const Answers& answers);

    const std::vector<Question>& questions() const { return interview_.questions(); }
    /// Null if the amendment is whole.
    const Question* firstFault() const;
    /// What it adds to the plan in words; empty while a question has a fault.
    std::vector<PlanSection> inWords() const;

    /// Freezes it, locks a report and runs any search. Refuses a round that could not pass. A refusal or a
    /// cancellation comes before anything is written: once the plan is frozen, the rest is seen through.
    void freeze(const std::string& by, Job& job) const;

private:
    void rehearse(Job& job) const;

    std::shared_ptr<const Evidence> evidence_;
    Interview interview_;
    PlanChange change_;
};

} // namespace gatehouse::clusters
