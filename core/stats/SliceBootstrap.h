// The bootstrap of many slices of one field, in about the time that the whole population takes.
#pragma once

#include "core/stats/Bootstrap.h"
#include "core/stats/Slices.h"

namespace gatehouse {

/// One result to each of `values`, which are distinct. Each is what `bootstrap` gives for `trialsOfSlice`.
std::vector<Replicates> bootstrapSlices(const Trials& trials, const Slicing& slicing, const Indexes& values,
                                        const Draws& draws, std::span<const Cost> costs, Job& job);

} // namespace gatehouse
