// A detector's least costs on some subsets of one population, in each replicate.
#pragma once

#include "core/stats/Bootstrap.h"
#include "core/sweep/table/RowSubset.h"

namespace gatehouse::sweep {

/// One result to a subset. They are in the order of `allSubsetsOf`, and `trials` are their population's.
std::vector<Replicates> replicatesOfSubsets(std::span<const RowSubset> subsets, const Trials& trials,
                                            const Draws& draws, std::span<const Cost> costs, Job& job);

} // namespace gatehouse::sweep
