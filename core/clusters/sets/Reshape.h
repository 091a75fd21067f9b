// Pruning a cluster until a gate passes, and growing one while it does.
#pragma once

#include "core/clusters/corpus/Corpus.h"

namespace gatehouse::clusters {

using ClusterTest = std::function<bool(const Cluster&)>;

/// Drops the member least like those of other stories until the cluster passes. Nothing if `floor` comes first.
std::optional<Cluster> pruned(Cluster cluster, const Corpus& corpus, const ClusterTest& passes, std::size_t floor);
/// Adds the non-member nearest the centroid while the cluster still passes, up to `cap` members.
Cluster grown(Cluster cluster, const Corpus& corpus, const ClusterTest& passes, std::size_t cap);

} // namespace gatehouse::clusters
