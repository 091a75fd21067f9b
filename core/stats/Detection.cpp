#include "core/stats/Detection.h"

#include "core/stats/Kernels.h"

#include <array>
#include <cmath>
#include <numbers>
#include <numeric>
#include <optional>
#include <utility>

namespace gatehouse {
namespace {

constexpr double tiedWithin = 1e-12;

double shareOf(std::uint32_t part, std::uint32_t whole) {
    return static_cast<double>(part) / whole;
}

} // namespace

double Cost::bayesThreshold() const {
    return std::log(falseAlarm * (1 - prior) / (miss * prior));
}

Trials trialsInOrder(Indexes rows, std::span<const double> scores, std::span<const std::uint8_t> positive) {
    Trials trials{.rows = std::move(rows)};
    trials.scores.resize(trials.size());
    trials.positive.resize(trials.size());
    for (std::uint32_t i = 0; i < trials.size(); ++i) {
        trials.scores[i] = scores[trials.rows[i]];
        trials.positive[i] = positive[trials.rows[i]];
    }
    trials.positives = std::accumulate(trials.positive.begin(), trials.positive.end(), 0U);
    return trials;
}

Trials sortedTrials(std::span<const double> scores, std::span<const std::uint8_t> positive) {
    return trialsInOrder(risingOrder(scores), scores, positive);
}

OperatingPoint pointAt(const Trials& trials, double threshold) {
    const auto below = std::ranges::lower_bound(trials.scores, threshold) - trials.scores.begin();
    const std::uint32_t misses = std::accumulate(trials.positive.begin(), trials.positive.begin() + below, 0U);
    return {threshold, trials.negatives() - (static_cast<std::uint32_t>(below) - misses), misses};
}

std::vector<OperatingPoint> cornersOf(const Trials& trials) {
    std::vector<OperatingPoint> corners;
    OperatingPoint last;
    forEachThreshold(trials, [&](const OperatingPoint& point) {
        last = point;
        if (corners.size() > 1 && point.misses == corners.back().misses) {
            corners.back() = point;
        } else if (corners.empty() || point.falseAlarms < corners.back().falseAlarms) {
            corners.push_back(point);
        }
    });
    if (corners.back().threshold != last.threshold) {
        corners.push_back(last);
    }
    return corners;
}

BestPoint minCost(std::span<const OperatingPoint> corners, const Cost& cost) {
    const auto costOf = [&](const OperatingPoint& point) {
        return cost.at(shareOf(point.falseAlarms, corners.front().falseAlarms),
                       shareOf(point.misses, corners.back().misses));
    };
    double least = std::numeric_limits<double>::infinity();
    for (const OperatingPoint& point : corners) {
        least = std::min(least, costOf(point));
    }
    return {*std::ranges::find_if(corners,
                                  [&](const OperatingPoint& point) { return costOf(point) <= least + tiedWithin; }),
            least};
}

double equalErrorRate(const Trials& trials) {
    // The gap between the rates only falls and then rises, so the closest point is on one side of their crossing.
    OperatingPoint before;
    std::optional<OperatingPoint> after;
    forEachThreshold(trials, [&](const OperatingPoint& point) {
        if (std::uint64_t{point.falseAlarms} * trials.positives > std::uint64_t{point.misses} * trials.negatives()) {
            before = point;
        } else if (!after) {
            after = point;
        }
    });
    const auto rates = [&](const OperatingPoint& point) {
        return std::pair(shareOf(point.falseAlarms, trials.negatives()), shareOf(point.misses, trials.positives));
    };
    const auto gap = [&](const OperatingPoint& point) { return std::abs(rates(point).first - rates(point).second); };
    const auto [falseAlarmRate, missRate] = rates(gap(before) <= gap(*after) + tiedWithin ? before : *after);
    return (falseAlarmRate + missRate) / 2;
}

double areaUnderCurve(const Trials& trials) {
    std::uint64_t twiceWins = 0;
    OperatingPoint previous{0, trials.negatives(), 0};
    forEachThreshold(trials, [&](const OperatingPoint& point) {
        twiceWins += std::uint64_t{point.misses - previous.misses} *
                     (2 * trials.negatives() - previous.falseAlarms - point.falseAlarms);
        previous = point;
    });
    return static_cast<double>(twiceWins) / (2.0 * trials.positives * trials.negatives());
}

double actualCost(const Trials& trials, const Calibration& calibration, const Cost& cost) {
    const double threshold = cost.bayesThreshold();
    std::array<std::uint32_t, 2> called{};
    for (std::uint32_t i = 0; i < trials.size(); ++i) {
        called[trials.positive[i]] += calibration(trials.scores[i]) >= threshold ? 1 : 0;
    }
    return cost.at(shareOf(called[0], trials.negatives()), shareOf(trials.positives - called[1], trials.positives));
}

double cllr(const Trials& trials, const Calibration& calibration) {
    // Each term is max(x, 0) + ln(1 + e^−|x|). The factors lie in (1, 2], so hundreds can share one logarithm.
    constexpr std::uint32_t block = 512;
    std::array<double, block> small{};
    double negatives = 0;
    double positives = 0;
    for (std::uint32_t first = 0; first < trials.size(); first += block) {
        const std::uint32_t count = std::min(block, trials.size() - first);
        std::ranges::transform(std::span(trials.scores).subspan(first, count), small.begin(), calibration);
        decay(std::span(small).first(count));
        double negativeProduct = 1;
        double positiveProduct = 1;
        for (std::uint32_t i = 0; i < count; ++i) {
            const double ratio = calibration(trials.scores[first + i]);
            if (trials.positive[first + i] != 0) {
                positives += std::max(-ratio, 0.0);
                positiveProduct *= 1 + small[i];
            } else {
                negatives += std::max(ratio, 0.0);
                negativeProduct *= 1 + small[i];
            }
        }
        negatives += std::log(negativeProduct);
        positives += std::log(positiveProduct);
    }
    return (negatives / trials.negatives() + positives / trials.positives) / (2 * std::numbers::ln2);
}

} // namespace gatehouse
