#include "core/clusters/sets/Reshape.h"

#include "core/clusters/signals/Geometry.h"
#include "core/stats/Kernels.h"

#include <cmath>

namespace gatehouse::clusters {
namespace {

/// Ranks the corpus once, by the first centroid. A later centroid is that one plus a small residue, whose length bounds
/// how far any item can have climbed, so each step looks only at the top of the ranking.
class Neighbours {
public:
    Neighbours(const Matrix& vectors, const Indexes& members, std::vector<double> sum)
        : vectors_(vectors), first_(std::move(sum)), taken_(vectors.rows()), distances_(vectors.rows()) {
        for (const std::uint32_t member : members) {
            taken_[member] = true;
        }
        for (std::size_t item = 0; item < vectors.rows(); ++item) {
            distances_[item] = -dot(vectors.row(item), first_);
        }
        ranking_ = risingOrder(distances_);
    }

    /// Takes the non-member nearest to `sum`; ties go to the earlier item.
    std::uint32_t takeNearest(const std::vector<double>& sum) {
        const double firstSquared = dot(first_, first_);
        const double along = firstSquared > 0 ? std::max(0.0, dot(sum, first_) / firstSquared) : 0;
        const double residueSquared = dot(sum, sum) - 2 * along * dot(sum, first_) + along * along * firstSquared;
        constexpr double rounding = 1e-4;
        const double climb = std::sqrt(std::max(0.0, residueSquared)) + rounding;
        std::uint32_t nearest = 0;
        double best = -std::numeric_limits<double>::infinity();
        for (const std::uint32_t item : ranking_) {
            if (climb - along * distances_[item] < best) {
                break;
            }
            const double likeness = dot(vectors_.row(item), sum);
            if (!taken_[item] && (likeness > best || (likeness == best && item < nearest))) {
                best = likeness;
                nearest = item;
            }
        }
        taken_[nearest] = true;
        return nearest;
    }

private:
    const Matrix& vectors_;
    std::vector<double> first_;
    std::vector<bool> taken_;
    std::vector<double> distances_;
    Indexes ranking_;
};

} // namespace

std::optional<Cluster> pruned(Cluster cluster, const Corpus& corpus, const ClusterTest& passes, std::size_t floor) {
    while (!passes(cluster)) {
        const PairSums sums(corpus.vectors, corpus.items.storyOf, cluster.members);
        if (cluster.members.size() <= floor || sums.counts().stories < 2) {
            return std::nullopt;
        }
        cluster.members.erase(cluster.members.begin() + weakestMember(sums, cluster.members).first);
    }
    return cluster;
}

Cluster grown(Cluster cluster, const Corpus& corpus, const ClusterTest& passes, std::size_t cap) {
    cap = std::min(cap, corpus.items.size());
    cluster.stop = Stop::Cap;
    if (cluster.members.size() >= cap) {
        return cluster;
    }
    PairSums sums(corpus.vectors, corpus.items.storyOf, cluster.members);
    Neighbours neighbours(corpus.vectors, cluster.members, sums.total());
    while (cluster.members.size() < cap) {
        const std::uint32_t item = neighbours.takeNearest(sums.total());
        const auto added = cluster.members.insert(std::ranges::lower_bound(cluster.members, item), item);
        if (!passes(cluster)) {
            cluster.members.erase(added);
            cluster.stop = Stop::Gate;
            break;
        }
        sums.add(item);
    }
    return cluster;
}

} // namespace gatehouse::clusters
