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
    /// Why a cohort has no values for rules over these columns; empty if it has.
    std::string cohortTrouble(const Population& population, const Names& columns) const;

private:
    const Data& data_;
    std::map<const PopulationSpec*, std::string> tripped_;
    std::map<Names, const RowSet*> byColumns_;
    std::deque<RowSet> sets_;
};

struct Obstacle {
    Verdict verdict = Verdict::Invalid;
    std::string reason;
};

/// Why nothing can be scored on these columns: one is absent or invalid, or they cover too little of a population.
std::optional<Obstacle> obstacleTo(const Names& columns, const Data& data, RowSets& sets);
/// The same for a candidate's columns, which must also cover each slice that its verdict or the pick rests on.
std::optional<Obstacle> obstacleTo(const Candidate& candidate, const ValueNames& names, const Data& data,
                                   RowSets& sets);

} // namespace gatehouse::sweep
