// Which rows a rule can be judged on, and what keeps it from being judged at all.
#pragma once

#include "core/gate/Evaluate.h"
#include "core/sweep/table/RowSet.h"
#include "core/sweep/table/ValueNames.h"

#include <deque>

namespace gatehouse::sweep {

/// Makes each distinct row set once, so that candidates share ranks and CURRENT's values.
class RowSets {
public:
    explicit RowSets(const Data& data) : data_(data) {}

    /// Leaves out of every later set each cohort whose tripwire CURRENT does not equal.
    void checkTripwires();
    /// The columns must be loaded.
    const RowSet& of(const Names& columns);
    /// Why a population has no values for rules over these columns; empty if it has.
    std::string troubleWith(const Population& population, const Names& columns) const;

private:
    std::string cohortTrouble(const Population& population, const Names& columns) const;

    const Data& data_;
    std::map<const PopulationSpec*, std::string> tripped_;
    std::map<Names, const RowSet*> byColumns_;
    std::deque<RowSet> sets_;
};

struct Obstacle {
    Verdict verdict = Verdict::Invalid;
    std::string reason;
};

/// Why nothing can be scored on these columns: one is absent or invalid, or they cover too little of a population
/// that may decide. A population that they lack altogether is no obstacle here.
std::optional<Obstacle> obstacleTo(const Names& columns, const Data& data, RowSets& sets);
/// The same for a candidate's columns. They must also cover each population and slice that its verdict or the pick
/// rests on, and neither they nor the baseline's may have been trained there.
std::optional<Obstacle> obstacleTo(const Candidate& candidate, const Rule& baseline, const ValueNames& names,
                                   const Data& data, RowSets& sets);
/// The same for CURRENT's, which must also have each population that every gated candidate needs.
std::optional<Obstacle> obstacleToCurrent(const ValueNames& names, const Data& data, RowSets& sets);

/// The first of these columns that has no score at all for the population; null if each has.
const Column* firstLacking(const Names& columns, const PopulationSpec& population, const Data& data);

} // namespace gatehouse::sweep
