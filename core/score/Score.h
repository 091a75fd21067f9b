// One score file's error rates against a key, without a study.
#pragma once

#include "core/score/JoinedTrials.h"

namespace gatehouse::score {

constexpr std::size_t mostReplicates = 10'000;

struct Estimate {
    double value = 0;
    /// Nothing without a bootstrap.
    std::optional<Interval> interval;
};

struct Metrics {
    /// Both are empty for all trials together.
    std::string field;
    std::string value;
    std::size_t positives = 0;
    std::size_t negatives = 0;
    /// The rest need both classes.
    Estimate equalErrorRate;
    Estimate minCost;
    Estimate area;
    /// Only for declared log-likelihood ratios.
    std::optional<double> actualCost;
    std::optional<double> cllr;
    std::string whyNoInterval;

    bool hasBothClasses() const { return positives > 0 && negatives > 0; }
};

struct Scorecard {
    Conventions conventions;
    BootstrapPlan bootstrap;
    /// How many groups or trials the bootstrap draws from.
    std::size_t groups = 0;
    std::size_t ignoredScores = 0;
    Metrics pooled;
    std::vector<Metrics> slices;
    Names warnings;
};

/// Refuses an AUC under 0.5 unless the request says which way the scores point. `witness` is handed the trials
/// before anything is measured on them.
Scorecard scoreFile(const Request& request, Job& job, const std::function<void(const JoinedTrials&)>& witness = {});

std::string scorecardText(const Scorecard& card);
Json toJson(const Scorecard& card);

} // namespace gatehouse::score
