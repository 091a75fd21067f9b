// Detectors' exported scores, joined to the populations' rows and checked.
#pragma once

#include "core/stats/ItemMetrics.h"
#include "core/sweep/data/Populations.h"

namespace gatehouse::sweep {

struct Column {
    enum class State { Loaded, Absent, Invalid };

    std::string name;
    const ColumnSpec* spec = nullptr;
    State state = State::Loaded;
    /// Why it is not loaded.
    Problem cause;
    /// By row, already negated if the plan says so; NaN where the row is missing. A flag is never missing.
    std::vector<double> scores;
    /// With metrics, each one's terms by row. `scores` then holds a figure of quality, where the row has them all.
    std::vector<ItemTerms> terms;
    /// By population, how many items it did not answer that count as the metrics' "missing".
    std::map<std::string, std::size_t> unanswered;
    /// The rows that have a score, rising.
    Indexes order;
    /// Ids in its files that no population lists.
    std::size_t ignoredIds = 0;
    /// An id from each side, where few join.
    std::string joinHint;
    /// A sentence to each population that it lacks rows of, with an id that found no match.
    Names gaps;
    /// For each population that it has no score for at all, why not. That spoils only the rules that read it.
    std::map<std::string, std::string> lacked;
    /// For each held-back population that it lacks rows of, how many.
    std::map<std::string, std::size_t> heldBackGaps;
};

/// A broken column never stops the others: it comes back with its cause.
std::vector<Column> loadColumns(const Plan& plan, const Populations& populations, Inputs& inputs, Job& job);

} // namespace gatehouse::sweep
