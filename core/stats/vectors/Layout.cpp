#include "core/stats/vectors/Layout.h"

#include "core/stats/Kernels.h"
#include "core/stats/Random.h"
#include "core/stats/Vectorised.h"
#include "core/stats/vectors/Nearest.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace gatehouse {
namespace {

constexpr std::size_t linkedNeighbours = 15;
constexpr double weightOfAPoint = 4; // log2 of the neighbours and the point itself
constexpr std::size_t mostLinks = 96;
constexpr std::size_t squadSize = 64;
constexpr std::size_t squadsToATask = 32;
constexpr std::size_t epochCount = 600;
constexpr std::size_t pushesToAnEpoch = 32;
/// Random points repel this much more than links attract. UMAP's 2.5 leaves more strangers on top of one another.
constexpr float repulsion = 12;

struct Link {
    std::uint32_t to = 0;
    float weight = 0;
};

using LinkGraph = std::vector<std::vector<Link>>;

/// Weights that fall from 1 at the nearest neighbour, at the rate that gives them the same sum for every point.
std::vector<double> fadingWeights(const NearRows& near) {
    std::vector<double> weights(near.size());
    double low = 0;
    double high = 2;
    for (int step = 0; step < 18 && !near.empty(); ++step) {
        const double width = (low + high) / 2;
        std::ranges::transform(near, weights.begin(),
                               [&](const NearRow& other) { return (near.front().cosine - other.cosine) / width; });
        decay(weights);
        (std::accumulate(weights.begin(), weights.end(), 0.0) > weightOfAPoint ? high : low) = width;
    }
    return weights;
}

/// Two points are linked as strongly as the chance that either takes the other for a neighbour.
LinkGraph linksOf(const Matrix& vectors, const Indexes& rows, Job& job) {
    const std::vector<NearRows> near = nearestOthers(vectors, rows, linkedNeighbours, job);
    Indexes pointOf(vectors.rows());
    for (std::uint32_t point = 0; point < rows.size(); ++point) {
        pointOf[rows[point]] = point;
    }
    LinkGraph graph(rows.size());
    for (std::uint32_t point = 0; point < rows.size(); ++point) {
        const std::vector<double> weights = fadingWeights(near[point]);
        for (std::size_t n = 0; n < weights.size(); ++n) {
            const std::uint32_t other = pointOf[near[point][n].row];
            const auto weight = static_cast<float>(std::max(weights[n], 1e-6));
            graph[point].push_back({other, weight});
            graph[other].push_back({point, weight});
        }
    }
    for (std::vector<Link>& links : graph) {
        std::ranges::stable_sort(links, {}, &Link::to);
        std::vector<Link> merged;
        for (const Link& link : links) {
            if (merged.empty() || merged.back().to != link.to) {
                merged.push_back(link);
            } else {
                merged.back().weight += link.weight - merged.back().weight * link.weight;
            }
        }
        std::ranges::stable_sort(merged, std::greater(), &Link::weight);
        merged.resize(std::min(merged.size(), mostLinks));
        links = std::move(merged);
    }
    return graph;
}

void addScaled(std::span<float> sum, std::span<const float> term, float factor) {
    for (std::size_t at = 0; at < sum.size(); ++at) {
        sum.data()[at] += factor * term.data()[at];
    }
}

void centreOnZero(std::vector<MapPoint>& places) {
    for (const auto axis : {&MapPoint::x, &MapPoint::y}) {
        double sum = 0;
        for (const MapPoint& place : places) {
            sum += place.*axis;
        }
        for (MapPoint& place : places) {
            place.*axis -= static_cast<float>(sum / static_cast<double>(places.size()));
        }
    }
}

/// The first two principal components of a sample, by power iteration, which set the map's overall arrangement.
std::vector<MapPoint> principalPlaces(const Matrix& vectors, const Indexes& rows, Random& random) {
    Indexes sample = rows;
    random.shuffle(sample);
    sample.resize(std::min<std::size_t>(sample.size(), 1024));
    std::vector<MapPoint> places(rows.size());
    std::vector<float> earlier(vectors.columns());
    for (const auto axis : {&MapPoint::x, &MapPoint::y}) {
        std::vector<float> direction(vectors.columns());
        std::ranges::generate(direction, [&] { return static_cast<float>(random.bell()); });
        std::vector<double> along(sample.size());
        const auto measure = [&] {
            addScaled(direction, earlier, static_cast<float>(-dot(direction, earlier)));
            scaleToUnit(direction);
            std::ranges::transform(sample, along.begin(),
                                   [&](std::uint32_t row) { return dot(vectors.row(row), direction); });
            return spreadOf(along);
        };
        Spread spread = measure();
        for (int round = 0; round < 24; ++round, spread = measure()) {
            std::ranges::fill(direction, 0.0F);
            for (std::size_t s = 0; s < sample.size(); ++s) {
                addScaled(direction, vectors.row(sample[s]), static_cast<float>(along[s] - spread.mean));
            }
        }
        for (std::size_t point = 0; point < rows.size(); ++point) {
            const double deviations =
                (dot(vectors.row(rows[point]), direction) - spread.mean) / std::max(spread.deviation, 1e-3);
            // The jitter parts equal vectors, between which there would be no force.
            places[point].*axis = static_cast<float>(3 * std::clamp(deviations, -4.0, 4.0) + random.bell() / 50);
        }
        earlier = direction;
    }
    return places;
}

/// Points with about as many links, which move in step, one to a lane of the processor's vectors.
struct Squad {
    template <typename Number>
    using Lanes = std::array<Number, squadSize>;

    struct Links {
        Lanes<std::uint32_t> to{};
        Lanes<float> weights{};
    };

    Indexes points;
    std::vector<Links> links;
    /// The sum of each point's weights.
    Lanes<float> degrees{};
};

std::vector<Squad> squadsOf(const LinkGraph& graph) {
    Indexes order = firstIndexes(graph.size());
    std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t point) { return graph[point].size(); });
    std::vector<Squad> squads((order.size() + squadSize - 1) / squadSize);
    for (std::size_t i = 0; i < order.size(); ++i) {
        Squad& squad = squads[i / squadSize];
        const std::vector<Link>& links = graph[order[i]];
        squad.points.push_back(order[i]);
        squad.links.resize(std::max(squad.links.size(), links.size()));
        for (std::size_t n = 0; n < links.size(); ++n) {
            // The strongest link pulls last.
            Squad::Links& slot = squad.links[squad.links.size() - 1 - n];
            slot.to[i % squadSize] = links[n].to;
            slot.weights[i % squadSize] = links[n].weight;
            squad.degrees[i % squadSize] += links[n].weight;
        }
    }
    return squads;
}

/// Every point moves against the places at the epoch's start, so the order in which they move does not matter.
struct Epoch {
    std::vector<MapPoint> places;
    /// The places in a random order that wraps round, so that any run of them is a sample.
    std::vector<float> crowdX;
    std::vector<float> crowdY;
    /// Where each squad's samples start.
    Indexes samples;
    float pull = 0;
    float push = 0;
};

/// Descends the cross-entropy between the links and the similarities 1 / (1 + distance²) on the plane.
GATEHOUSE_VECTORISED void moveSquad(const Squad& squad, const Epoch& epoch, const std::uint32_t* samples,
                                    std::vector<MapPoint>& moved) {
    Squad::Lanes<float> xs{};
    Squad::Lanes<float> ys{};
    float* const x = xs.data();
    float* const y = ys.data();
    const MapPoint* const places = epoch.places.data();
    for (std::size_t lane = 0; lane < squad.points.size(); ++lane) {
        x[lane] = places[squad.points[lane]].x;
        y[lane] = places[squad.points[lane]].y;
    }
    constexpr float soft = 0.1F; // bounds the push between points that nearly coincide
    for (std::size_t push = 0; push < pushesToAnEpoch; ++push) {
        const float* const otherX = epoch.crowdX.data() + samples[push];
        const float* const otherY = epoch.crowdY.data() + samples[push];
        for (std::size_t lane = 0; lane < squadSize; ++lane) {
            const float dx = x[lane] - otherX[lane];
            const float dy = y[lane] - otherY[lane];
            const float squared = dx * dx + dy * dy;
            const float step = epoch.push * squad.degrees.data()[lane] / ((soft + squared) * (1 + squared));
            x[lane] += step * dx;
            y[lane] += step * dy;
        }
    }
    for (const Squad::Links& links : squad.links) {
        Squad::Lanes<MapPoint> others;
        for (std::size_t lane = 0; lane < squadSize; ++lane) {
            others.data()[lane] = places[links.to.data()[lane]];
        }
        for (std::size_t lane = 0; lane < squadSize; ++lane) {
            const float dx = x[lane] - others.data()[lane].x;
            const float dy = y[lane] - others.data()[lane].y;
            const float step = epoch.pull * links.weights.data()[lane] / (1 + dx * dx + dy * dy);
            x[lane] -= step * dx;
            y[lane] -= step * dy;
        }
    }
    for (std::size_t lane = 0; lane < squad.points.size(); ++lane) {
        moved[squad.points[lane]] = {x[lane], y[lane]};
    }
}

void descend(const std::vector<Squad>& squads, std::vector<MapPoint>& places, Random& random, Job& job) {
    Indexes crowd = firstIndexes(places.size());
    Epoch epoch{.crowdX = std::vector<float>(places.size() + squadSize),
                .crowdY = std::vector<float>(places.size() + squadSize),
                .samples = Indexes(squads.size() * pushesToAnEpoch)};
    for (std::size_t number = 0; number < epochCount; ++number) {
        job.advance(number, epochCount);
        const float done = static_cast<float>(number) / static_cast<float>(epochCount);
        epoch.places = places;
        epoch.pull = (1 - done) / 2;
        // Repulsion starts weak, so that groups can pass through one another to gather.
        epoch.push = epoch.pull * repulsion * std::min(1.0F, 0.1F + 4 * done) / static_cast<float>(pushesToAnEpoch);
        random.shuffle(crowd);
        for (std::size_t i = 0; i < epoch.crowdX.size(); ++i) {
            const MapPoint& place = places[crowd[i < crowd.size() ? i : i % crowd.size()]];
            epoch.crowdX[i] = place.x;
            epoch.crowdY[i] = place.y;
        }
        std::ranges::generate(epoch.samples, [&] { return random.below(static_cast<std::uint32_t>(places.size())); });
        job.forEach((squads.size() + squadsToATask - 1) / squadsToATask, [&](std::size_t task) {
            for (std::size_t s = task * squadsToATask; s < std::min(squads.size(), (task + 1) * squadsToATask); ++s) {
                moveSquad(squads[s], epoch, &epoch.samples[s * pushesToAnEpoch], places);
            }
        });
    }
}

} // namespace

std::vector<MapPoint> layOutRows(const Matrix& vectors, const Indexes& rows, std::uint64_t seed, Job& job) {
    if (rows.size() < 2) {
        return std::vector<MapPoint>(rows.size());
    }
    job.stage("Finding each text's neighbours");
    const std::vector<Squad> squads = squadsOf(linksOf(vectors, rows, job));
    job.stage("Laying out the map");
    Random random(seed);
    std::vector<MapPoint> places = principalPlaces(vectors, rows, random);
    // As one step of the job, so that progress counts epochs and not the tasks of each.
    job.forEach(1, [&](std::size_t) { descend(squads, places, random, job); });
    centreOnZero(places);
    return places;
}

} // namespace gatehouse
