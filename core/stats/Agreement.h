// How far people agree on an ordered scale whose grades are 0, 1, 2 and so on.
#pragma once

#include "core/stats/Shares.h"

#include <span>
#include <utility>
#include <vector>

namespace gatehouse {

/// The grades that one thing was given, by whoever graded it.
using Grades = std::vector<int>;

/// Krippendorff's α with the ordinal distance. NaN if nothing was graded twice, or every grade is the same.
double ordinalAlpha(std::span<const Grades> units);
/// Its 95% percentile interval, from a seeded bootstrap over the units that were graded twice. Their order does not
/// matter.
Bounds ordinalAlphaInterval(std::span<const Grades> units);
/// Cohen's κ with linear weights, from two people's grades of the same things. NaN if chance would agree fully.
double weightedKappa(std::span<const std::pair<int, int>> pairs);

} // namespace gatehouse
