// Fits a rule on a row set's fit rows, and scores every row with it.
#pragma once

#include "core/sweep/table/RowSet.h"

namespace gatehouse::sweep {

struct FittedStep {
    const Step* step = nullptr;
    /// Each tier's `below` as a score.
    std::vector<double> belows;
    /// What a pin subtracts.
    double drop = 0;
    /// By row: whether it met a pin's condition, or a suppressor's "above".
    std::vector<std::uint8_t> eligible;
};

struct Scored {
    /// By row; NaN where a column is missing. Rows outside the set are scored too, where they can be.
    std::vector<double> scores;
    std::vector<std::uint8_t> pinned;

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

/// Refuses a stack that cannot be fitted.
Scored score(const Rule& rule, const RowSet& rows);

/// Turns scores into probabilities.
struct Platt {
    Calibration calibration;
    double priorShift = 0;

    double probability(double score, bool pinned) const;
};

/// From the set's fit rows that are not pinned; nothing if those are a single class.
std::optional<Platt> fitPlatt(const Scored& scored, const RowSet& rows);

} // namespace gatehouse::sweep
