// Recognises lists of trials, in which it takes two fields or more to name a row.
#pragma once

#include "core/intake/TableSketch.h"

namespace gatehouse {

/// Whether a field has the label "nontarget", which only trials of pairs have.
bool holdsNontargets(const TableSketch& sketch);

/// The fields that together are the id of a profiled table; none if it is no list of trials.
Names proposePair(const TableSketch& sketch, const TableReader& table, Job& job);

/// The fields of `table` that answer to those of `other`'s id of several, in the same order; none if it lacks them.
Names partsLike(const TableSketch& table, const TableSketch& other);

} // namespace gatehouse
