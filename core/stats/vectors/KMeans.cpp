#include "core/stats/vectors/KMeans.h"

#include "core/stats/Kernels.h"
#include "core/stats/Random.h"
#include "core/stats/Vectorised.h"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <utility>

namespace gatehouse {
namespace {

constexpr std::size_t pointsToABlock = 96;
constexpr std::size_t centresToALoad = 256;
constexpr int mostRounds = 300;
constexpr double farthest = std::numeric_limits<double>::infinity();

/// Calls `visit(point, distances)` with each point's squared distances to the means of `groups`.
template <typename Visit>
void scanDistances(PointSpace& space, std::span<const std::uint32_t> points, std::span<const Indexes* const> groups,
                   Job& job, const Visit& visit) {
    std::vector<double> offsets = space.load(groups, job);
    std::vector<double> scales(groups.size());
    for (std::size_t g = 0; g < groups.size(); ++g) {
        const auto size = static_cast<double>(groups[g]->size());
        offsets[g] /= size * size;
        scales[g] = 2 / size;
    }
    const std::size_t stride = paddedToPanels(groups.size());
    job.forEach((points.size() + pointsToABlock - 1) / pointsToABlock, [&](std::size_t number) {
        const std::size_t first = number * pointsToABlock;
        const auto block = points.subspan(first, std::min(pointsToABlock, points.size() - first));
        std::vector<float> dots(block.size() * stride);
        std::vector<double> distances(groups.size());
        space.dots(block, dots);
        for (std::size_t p = 0; p < block.size(); ++p) {
            const double length = space.squaredLength(block[p]);
            for (std::size_t g = 0; g < groups.size(); ++g) {
                distances[g] = length + offsets[g] - scales[g] * dots[p * stride + g];
            }
            visit(block[p], distances);
        }
    });
}

using TrialDistances = std::array<float, panelWidth>;

/// The trial that would lower the sum of squared distances most, or `panelWidth` if none would.
GATEHOUSE_VECTORISED std::size_t bestTrial(const std::vector<TrialDistances>& trials,
                                           const std::vector<float>& nearest) {
    std::array<double, panelWidth> gains{};
    for (std::size_t point = 0; point < nearest.size(); ++point) {
        const float now = nearest[point];
        const float* offered = trials[point].data();
#pragma GCC unroll 1
        for (std::size_t trial = 0; trial < panelWidth; ++trial) {
            gains.data()[trial] += now - std::min(now, offered[trial]);
        }
    }
    const auto* const best = std::ranges::max_element(gains);
    return *best > 0 ? static_cast<std::size_t>(best - gains.begin()) : panelWidth;
}

/// Each point's nearest seed. A pass over the points tries a whole panel of seeds, and keeps the best few.
Indexes seedCentres(PointSpace& space, std::size_t k, Random& random, Job& job) {
    const Indexes points = firstIndexes(space.size());
    Indexes owners(points.size(), 0);
    std::vector<float> nearest(points.size());
    std::vector<TrialDistances> distances(points.size());
    const auto measure = [&](const std::vector<Indexes>& trials) {
        std::vector<const Indexes*> groups;
        std::ranges::transform(trials, std::back_inserter(groups), [](const Indexes& trial) { return &trial; });
        scanDistances(space, points, groups, job, [&](std::uint32_t point, const std::vector<double>& found) {
            std::ranges::transform(found, distances[point].begin(),
                                   [](double distance) { return static_cast<float>(std::max(0.0, distance)); });
        });
    };
    measure({{random.below(static_cast<std::uint32_t>(points.size()))}});
    std::ranges::transform(distances, nearest.begin(), [](const TrialDistances& found) { return found[0]; });

    std::vector<double> cumulative(points.size());
    for (std::uint32_t seeded = 1, before = 0; seeded < k && seeded > before;) {
        before = seeded;
        std::inclusive_scan(nearest.begin(), nearest.end(), cumulative.begin(), std::plus(), 0.0);
        std::vector<Indexes> trials;
        while (trials.size() < panelWidth) {
            const auto drawn = std::ranges::upper_bound(cumulative, random.uniform() * cumulative.back());
            trials.push_back({static_cast<std::uint32_t>(std::min(drawn, cumulative.end() - 1) - cumulative.begin())});
        }
        measure(trials);
        const std::size_t goal = std::min<std::size_t>(k, seeded + std::clamp(seeded / 8, 1U, 4U));
        for (std::size_t trial = 0; seeded < goal && (trial = bestTrial(distances, nearest)) < panelWidth; ++seeded) {
            for (const std::uint32_t point : points) {
                if (distances[point][trial] < nearest[point]) {
                    nearest[point] = distances[point][trial];
                    owners[point] = seeded;
                }
            }
        }
    }
    return owners;
}

struct Nearest {
    std::uint32_t centre = 0;
    double distance = farthest;
    /// No other centre is nearer than this.
    double others = farthest;

    void offer(std::uint32_t candidate, double at) {
        if (at < distance || (at == distance && candidate < centre)) {
            others = distance;
            centre = candidate;
            distance = at;
        } else if (at < others && candidate != centre) {
            others = at;
        }
    }
};

/// A round measures only the centres that moved, and the rest only for points whose bound does not rule them out.
class Lloyd {
public:
    Lloyd(PointSpace& space, const Indexes& owners, Job& job)
        : space_(space), job_(job), points_(firstIndexes(owners.size())), groups_(std::ranges::max(owners) + 1) {
        for (const std::uint32_t owner : owners) {
            nearest_.push_back({owner});
        }
    }

    std::vector<Indexes> converge() {
        for (int round = 0; regroup() && round < mostRounds; ++round) {
            reassign();
        }
        std::erase_if(groups_, [](const Indexes& group) { return group.empty(); });
        return std::move(groups_);
    }

private:
    bool regroup() {
        std::vector<Indexes> groups(groups_.size());
        for (const std::uint32_t point : points_) {
            groups[nearest_[point].centre].push_back(point);
        }
        moved_.clear();
        still_.clear();
        for (std::uint32_t centre = 0; centre < groups.size(); ++centre) {
            if (!groups[centre].empty()) {
                (groups[centre] == groups_[centre] ? still_ : moved_).push_back(centre);
            }
        }
        groups_ = std::move(groups);
        return !moved_.empty();
    }

    void reassign() {
        std::vector<double> bounds(points_.size());
        for (const std::uint32_t point : points_) {
            bounds[point] = std::exchange(nearest_[point].others, farthest);
        }
        for (const std::uint32_t centre : moved_) {
            for (const std::uint32_t point : groups_[centre]) {
                nearest_[point].distance = farthest;
            }
        }
        offerCentres(moved_, points_);
        Indexes unsure;
        for (const std::uint32_t point : points_) {
            if (nearest_[point].distance >= bounds[point]) {
                unsure.push_back(point);
            } else if (!still_.empty()) {
                nearest_[point].others = std::min(nearest_[point].others, bounds[point]);
            }
        }
        offerCentres(still_, unsure);
    }

    void offerCentres(const Indexes& centres, const Indexes& points) {
        for (std::size_t first = 0; first < centres.size() && !points.empty(); first += centresToALoad) {
            std::vector<const Indexes*> groups;
            for (std::size_t i = first; i < std::min(centres.size(), first + centresToALoad); ++i) {
                groups.push_back(&groups_[centres[i]]);
            }
            scanDistances(space_, points, groups, job_, [&](std::uint32_t point, const std::vector<double>& distances) {
                Nearest found = nearest_[point];
                for (std::size_t g = 0; g < distances.size(); ++g) {
                    if (distances[g] <= found.others) {
                        found.offer(centres[first + g], distances[g]);
                    }
                }
                nearest_[point] = found;
            });
        }
    }

    PointSpace& space_;
    Job& job_;
    Indexes points_;
    std::vector<Indexes> groups_;
    std::vector<Nearest> nearest_;
    Indexes moved_;
    Indexes still_;
};

} // namespace

std::vector<Indexes> kMeans(PointSpace& space, std::size_t k, std::uint64_t seed, Job& job) {
    if (space.size() == 0 || k == 0) {
        return {};
    }
    std::vector<Indexes> groups;
    // As one step of the job, so that its hundreds of short passes do not each report progress.
    job.forEach(1, [&](std::size_t) {
        Random random(seed);
        groups = Lloyd(space, seedCentres(space, k, random, job), job).converge();
    });
    return groups;
}

std::size_t paddedToPanels(std::size_t count) {
    return (count + panelWidth - 1) / panelWidth * panelWidth;
}

} // namespace gatehouse
