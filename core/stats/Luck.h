// How often the luckiest of several rivals would look this good if none were better than the baseline: approximate
// randomisation, with Westfall and Young's correction.
#pragma once

#include "core/stats/Draws.h"

namespace gatehouse {

/// One of a row's two scores, as its average rank among that rule's scores.
struct RankedScore {
    std::uint32_t row = 0;
    std::uint32_t twiceRank = 0;
    bool positive = false;
    bool isRivals = false;
};

/// Both rules' scores of the same rows, in rising order of rank.
using PooledRanks = std::vector<RankedScore>;
PooledRanks pooledRanks(const Trials& baseline, const Trials& rival);

/// For each rival and trial, the baseline's least cost less the rival's, once they have exchanged their scores on the
/// groups whose coins fall heads. Trial 0 exchanges nothing. The coins depend only on the seed and the number of
/// groups.
std::vector<std::vector<double>> gainsOfExchanges(const std::vector<PooledRanks>& rivals, const Groups& groups,
                                                  const Cost& cost, const BootstrapPlan& plan, Job& job);

/// The largest standardised gain of any rival, in each trial.
class Luckiest {
public:
    void addRival(std::span<const double> gains);

    struct Finding {
        double luck = 1;
        /// The gain that these rows would show four times in five, at a luck of 0.05.
        double smallestGain = 0;
    };
    /// Of one of the rivals, or of a rule that is taken as one more.
    Finding findingFor(std::span<const double> gains) const;

private:
    std::vector<double> largest_;
};

} // namespace gatehouse
