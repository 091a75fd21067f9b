// Metrics that are made of a figure to each item, with their bootstrap and their luck.
#pragma once

#include "core/stats/Bootstrap.h"

namespace gatehouse {

/// Predicted for an item without an answer: wrong, and itself no class.
constexpr double noClass = -1;

/// What each item adds to one metric.
struct ItemTerms {
    /// For macro F1, a number that stands for the predicted class.
    std::vector<double> amounts;
    /// The denominators, which are 1 for a mean; for macro F1, the true classes.
    std::vector<double> others;
};

/// One model's terms, and how they are put together.
struct ItemSeries {
    enum class Pooling { Ratio, RootOfRatio, Quantile, MacroF1 };

    Pooling pooling = Pooling::Ratio;
    double quantile = 0.5;
    std::span<const double> amounts;
    std::span<const double> others;
};

/// NaN where there is none: without rows, or over a sum of 0.
double valueOn(const ItemSeries& series, const Indexes& rows);

/// Its value in each replicate. `draws` has a group for each of the rows.
std::vector<double> replicatesOn(const ItemSeries& series, const Indexes& rows, const Draws& draws, Job& job);

/// For each trial, the baseline's value less the rival's, once they have exchanged the items of the groups whose coins
/// fall heads. Trial 0 exchanges nothing, and the coins depend only on the seed and the number of groups.
std::vector<double> differencesOfExchanges(const ItemSeries& baseline, const ItemSeries& rival, const Indexes& rows,
                                           const Groups& groups, const BootstrapPlan& plan, Job& job);

} // namespace gatehouse
