// Fits a rule on a row set's fit rows, and scores every row with it.
#pragma once

#include "core/sweep/table/RowSet.h"

#include <functional>

namespace gatehouse::sweep {

struct FittedStep {
    const Step* step = nullptr;
    /// Each tier's `below` as a score.
    std::vector<double> belows;
    /// What a pin subtracts.
    double drop = 0;
    /// By tier, of which a pin has one, and then by row: whether it met the condition.
    std::vector<std::vector<std::uint8_t>> fired;
};

/// What a rule takes from the fit rows, besides each column's ranks.
struct Fitted {
    /// A cascade's band, as ranks.
    double bandLow = 0;
    double bandHigh = 0;
    /// A stack's z-scoring and weights, by column.
    std::vector<Spread> spreads;
    std::vector<double> weights;
    /// A stack's sorted fit scores, where steps follow it.
    std::vector<double> stackReference;
    std::vector<FittedStep> steps;
};

struct Scored : Fitted {
    /// By row; NaN where a column is missing. Rows outside the set are scored too, where they can be.
    std::vector<double> scores;
    std::vector<std::uint8_t> pinned;
};

/// The rows to score: each column's values by row, NaN where it has none.
struct ColumnValues {
    using ByName = std::function<const std::vector<double>&(const std::string& column)>;

    std::size_t rowCount = 0;
    ByName scores;
    ByName ranks;
};

/// For each score, the share of the sorted `reference` that is strictly lower.
std::vector<double> ranksAmong(const std::vector<double>& reference, std::vector<double> scores);

/// The one place where rows are scored, be they a sweep's or new ones.
Scored applyRule(const Rule& rule, Fitted fitted, const ColumnValues& columns);

/// With folds, each fit row is scored as fitted on the other folds, and `Fitted` is from all of them. Refuses a stack
/// that cannot be fitted.
Scored score(const Rule& rule, const RowSet& rows);

/// The fit population's name if the rule's weights are fitted on the very rows that it scores there; otherwise empty.
inline std::string inSampleOn(const Rule& rule, const Population& fit) {
    return rule.base == Base::Stack && fit.folds() == nullptr ? fit.name : "";
}

/// Turns scores into probabilities.
struct Platt {
    Calibration calibration;
    double priorShift = 0;

    double probability(double score, bool pinned) const;
};

/// From the set's fit rows that are not pinned; nothing if those are a single class.
std::optional<Platt> fitPlatt(const Scored& scored, const RowSet& rows);

} // namespace gatehouse::sweep
