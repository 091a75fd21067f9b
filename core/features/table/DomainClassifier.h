// How well a classifier tells test rows from training rows that it has not seen.
#pragma once

#include "core/io/Job.h"
#include "core/stats/Order.h"

namespace gatehouse::features {

constexpr std::size_t domainFolds = 5;

/// Rows of both sides, in any order.
struct PooledRows {
    std::vector<std::uint8_t> isTest;
    /// Below `groups`. No group is split across folds, even one that has rows on both sides.
    Indexes groupOf;
    std::size_t groups = 0;
};

struct FoldedAucs {
    /// One for each fold that has both sides.
    std::vector<double> byFold;
    /// Without a shift, their mean seldom lies above this.
    double mostByChance = 0.5;
};

/// `ranks` holds each column's `centredRanks`. The classifier is a logistic regression on the level, spread and gaps
/// of those columns that differ most in the other folds.
FoldedAucs crossValidatedAucs(const std::vector<std::vector<float>>& ranks, const PooledRows& pooled, Job& job);

} // namespace gatehouse::features
