// How each form of set is made.
#include "core/clusters/history/Twins.h"
#include "core/clusters/plan/RoundMetrics.h"
#include "core/clusters/sets/Reshape.h"
#include "core/clusters/sets/Sets.h"
#include "core/clusters/signals/Geometry.h"
#include "core/stats/Random.h"

#include <cmath>

namespace gatehouse::clusters {
namespace {

std::vector<Cluster> numbered(Partition groups, const std::string& prefix = "") {
    std::vector<Cluster> clusters;
    for (Indexes& members : groups) {
        clusters.push_back({prefix + std::to_string(clusters.size()), std::move(members)});
    }
    return clusters;
}

ClusterSet sampled(const std::vector<const Cluster*>& candidates, const SetSpec& spec, Twins taken) {
    Indexes order = firstIndexes(candidates.size());
    Random(spec.seed).shuffle(order);
    Indexes chosen;
    for (const std::uint32_t index : order) {
        const Indexes& members = candidates[index]->members;
        if (chosen.size() < spec.count() && (spec.except.empty() || taken.of(members).empty())) {
            chosen.push_back(index);
            taken.add(Recalled::of(members));
        }
    }
    std::ranges::sort(chosen);
    ClusterSet set;
    for (const std::uint32_t index : chosen) {
        set.clusters.push_back(*candidates[index]);
    }
    return set;
}

} // namespace

ClusterSet Sets::partition(std::vector<Cluster> clusters) const {
    constexpr std::size_t smallestCounted = 5;
    std::vector<double> coherences(clusters.size(), std::nan(""));
    job_.forEach(clusters.size(), [&](std::size_t i) {
        if (clusters[i].members.size() >= smallestCounted) {
            coherences[i] = PairSums(corpus_.vectors, corpus_.items.storyOf, clusters[i].members).meanOfAll();
        }
    });
    std::erase_if(coherences, [](double coherence) { return std::isnan(coherence); });
    std::ranges::sort(coherences);
    for (Cluster& cluster : clusters) {
        cluster.baseline = coherences.empty() ? std::nullopt : std::optional(percentile(coherences, 50));
    }
    return {std::move(clusters)};
}

std::optional<ClusterSet> Sets::make(const SetSpec& spec) {
    const std::size_t items = corpus_.items.size();
    if (spec.form == Form::File) {
        return partition(files_.at(spec.name).clusters);
    }
    if (spec.form == Form::KMeans) {
        return partition(numbered(kMeansOfRows(corpus_.vectors, firstIndexes(items), spec.count(), spec.seed, job_)));
    }
    if (spec.form == Form::Consensus) {
        return partition(numbered(kMeansOfCoassociation(runs(), items, spec.count(), spec.seed, job_)));
    }
    ClusterSet together;
    for (const std::string& name : spec.parents) {
        const ClusterSet* parent = find(name);
        if (parent == nullptr || spec.form != Form::Union) {
            return parent == nullptr ? std::nullopt : derive(spec, *parent);
        }
        for (const Cluster& cluster : parent->clusters) {
            together.clusters.emplace_back(cluster).label = rowNameOf(name, cluster);
        }
    }
    return together;
}

std::optional<ClusterSet> Sets::derive(const SetSpec& spec, const ClusterSet& parent) {
    if (spec.form == Form::Sample) {
        Twins taken;
        for (const std::string& name : spec.except) {
            const ClusterSet* other = find(name);
            if (other == nullptr) {
                return std::nullopt;
            }
            for (const Cluster* cluster : candidatesOf(*other)) {
                taken.add(Recalled::of(cluster->members));
            }
        }
        return sampled(candidatesOf(parent), spec, std::move(taken));
    }
    if (spec.form == Form::Prune) {
        return reshaped(spec, parent);
    }
    auto kept = accepted(parent, *findNamed(plan_.gates, spec.gate));
    if (!kept || spec.form == Form::Accept) {
        return kept;
    }
    return spec.form == Form::Grow ? reshaped(spec, *kept) : reclustered(spec, parent, std::move(*kept));
}

std::optional<ClusterSet> Sets::accepted(const ClusterSet& from, const Gate& gate) {
    const auto candidates = candidatesOf(from);
    const Names wanted = signalsOf(gate, measurer_.names());
    const std::vector<Values> values = measurer_.measureAll(candidates, wanted);
    ClusterSet set;
    bool waits = false;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        const GateResult result = evaluate(gate, measurer_.names(), values[i]);
        for (const std::string& judge : judgesAmong(result.missing)) {
            unjudged_[judge].push_back(*candidates[i]);
            waits = true;
        }
        if (result.passed()) {
            set.clusters.push_back(*candidates[i]);
        }
    }
    return waits ? std::nullopt : std::optional(std::move(set));
}

std::optional<ClusterSet> Sets::reclustered(const SetSpec& spec, const ClusterSet& parent, ClusterSet kept) {
    std::vector<bool> placed(corpus_.items.size());
    for (const Cluster& cluster : kept.clusters) {
        for (const std::uint32_t item : cluster.members) {
            placed[item] = true;
        }
    }
    Indexes pool = firstIndexes(placed.size());
    std::erase_if(pool, [&](std::uint32_t item) { return placed[item]; });
    const auto k = static_cast<std::size_t>(std::max(1.0, std::round(static_cast<double>(pool.size()) / spec.amount)));
    std::string prefix = "r";
    while (std::ranges::any_of(kept.clusters, [&](const Cluster& old) { return old.label.starts_with(prefix); })) {
        prefix += 'r';
    }
    ClusterSet fresh{numbered(kMeansOfRows(corpus_.vectors, pool, k, spec.seed, job_), prefix)};
    for (Cluster& cluster : fresh.clusters) {
        cluster.key = corpus_.items.keyOf(cluster.members);
        cluster.baseline = parent.clusters.empty() ? std::nullopt : parent.clusters.front().baseline;
    }
    auto recovered = accepted(fresh, *findNamed(plan_.gates, spec.gate));
    if (recovered) {
        recovered->clusters.insert(recovered->clusters.begin(), kept.clusters.begin(), kept.clusters.end());
    }
    return recovered;
}

ClusterSet Sets::reshaped(const SetSpec& spec, const ClusterSet& from) {
    const Gate& gate = *findNamed(plan_.gates, spec.gate);
    const Names wanted = signalsOf(gate, measurer_.names());
    std::set<std::size_t> sizes;
    for (const Cluster& cluster : from.clusters) {
        const std::size_t size = cluster.members.size();
        const std::size_t least = spec.form == Form::Prune ? std::min(size, spec.count()) : size;
        const std::size_t most = spec.form == Form::Prune ? size : std::min(spec.count(), corpus_.items.size());
        for (std::size_t reachable = least; reachable <= most; ++reachable) {
            sizes.insert(reachable);
        }
    }
    measurer_.prepare(wanted, sizes);
    const ClusterTest passes = [&](const Cluster& cluster) {
        job_.checkpoint();
        return measurer_.isCandidate(cluster.members) &&
               evaluate(gate, measurer_.names(), measurer_.measure(cluster, wanted)).passed();
    };
    std::vector<std::optional<Cluster>> results(from.clusters.size());
    job_.forEach(results.size(), [&](std::size_t i) {
        results[i] = spec.form == Form::Prune ? pruned(from.clusters[i], corpus_, passes, spec.count())
                                              : grown(from.clusters[i], corpus_, passes, spec.count());
    });
    ClusterSet set;
    for (auto& result : results) {
        if (result) {
            set.clusters.push_back(std::move(*result));
        }
    }
    set.gaveUp = results.size() - set.clusters.size();
    return set;
}

} // namespace gatehouse::clusters
