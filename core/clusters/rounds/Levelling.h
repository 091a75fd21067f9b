// How many texts to show of each cluster, so that their number does not say what made it.
#pragma once

#include "core/stats/Random.h"

#include <vector>

namespace gatehouse::clusters {

/// A label on fewer texts than this would be mostly luck, so no cluster is sampled down below it.
constexpr std::size_t fewestShown = 8;

/// For each cluster, whether it comes from one source, such as a set.
using Origin = std::vector<bool>;

/// `counts`, lowered where a range of them belongs almost wholly to one origin: its clusters and the rest then get one
/// distribution of counts, the lower of the two at each rank. If none does, they are returned as they are.
std::vector<std::size_t> levelledCounts(std::vector<std::size_t> counts, const std::vector<Origin>& origins,
                                        Random& random);

} // namespace gatehouse::clusters
