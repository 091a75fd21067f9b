// A key's trials with their scores.
#pragma once

#include "core/score/Conventions.h"

namespace gatehouse::score {

/// By the key's rows in the chosen subset.
struct JoinedTrials : Attributes {
    /// Higher for the positive class; NaN where there is none.
    std::vector<double> scores;
    /// For each row of the score file, its trial or `StringIndex::none`.
    Indexes trialOfScoreRow;
    std::vector<std::uint8_t> positive;
    std::size_t unscored = 0;
    /// Scores whose id is not among these trials.
    std::size_t ignored = 0;
    StringIndex ids;
    /// Rows of the key that list a trial again.
    std::size_t repeated = 0;
};

/// Refuses an id whose rows differ, a score that is not finite and, unless the request allows it, a trial without a
/// score.
JoinedTrials joinTrials(const QByteArray& scores, const QByteArray& key, const Request& request,
                        const Conventions& conventions, Job& job);

} // namespace gatehouse::score
