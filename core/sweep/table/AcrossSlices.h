// The worst and the best of a value among the slices of one field, and the spread between them.
#pragma once

#include "core/sweep/table/Metrics.h"

namespace gatehouse::sweep {

/// The whole population, and then each of its slices.
std::vector<Subject> subjectsOf(const Population& population, const Populations& populations);

/// Such as "wild.p_fa.spread[by=source]": for each cell and error rate that two or more slices of a field can differ
/// in.
std::vector<ValueKey> keysAcrossSlices(const Population& population, const Data& data);
/// The slices' values that such a key is made of. None for any other key.
std::vector<ValueKey> slicesBehind(const ValueKey& key, const Populations& populations);
/// NaN if one of those is lacking: a slice that went unmeasured may be the worst.
double valueAcrossSlices(const ValueKey& key, const Values& values, const Data& data);

} // namespace gatehouse::sweep
