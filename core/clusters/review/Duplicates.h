// Which candidates may be the same situation. Centroids play no part: they rank different situations closer than true
// duplicates.
#pragma once

#include "core/clusters/signals/Measurer.h"

namespace gatehouse::clusters {

struct Likeness {
    std::size_t other = 0;
    std::string why;
    /// Whether it is worth a hint. A weaker one only orders the choices for a merge.
    bool isStrong = false;
};

/// For each cluster, the few that share many of its members, or that the stability runs often join with it.
std::vector<std::vector<Likeness>> likenessesAmong(const std::vector<const Cluster*>& clusters, const RunLabels& runs);
/// Whether two folded names share more than two thirds of their words, so "top up failed" is unlike "top up pending".
bool namesAreAlike(std::string_view a, std::string_view b);

} // namespace gatehouse::clusters
