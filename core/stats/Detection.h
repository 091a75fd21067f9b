// Error rates and costs of a detector. A score at or above the threshold is called positive, and ties stay together.
#pragma once

#include "core/stats/Order.h"

#include <algorithm>
#include <limits>
#include <string>

namespace gatehouse {

struct Cost {
    std::string name;
    double prior = 0.5;
    double falseAlarm = 1;
    double miss = 1;

    /// Normalised, so that the better of the two trivial detectors costs 1.
    double at(double falseAlarmRate, double missRate) const {
        return (falseAlarm * falseAlarmRate * (1 - prior) + miss * missRate * prior) /
               std::min(falseAlarm * (1 - prior), miss * prior);
    }
    /// The log-likelihood ratio at which both calls cost the same.
    double bayesThreshold() const;
};

/// Scored rows in rising order of score.
struct Trials {
    std::vector<double> scores;
    std::vector<std::uint8_t> positive;
    /// Where each stood in the caller's table.
    Indexes rows;
    std::uint32_t positives = 0;

    std::uint32_t size() const { return static_cast<std::uint32_t>(rows.size()); }
    std::uint32_t negatives() const { return size() - positives; }
    bool hasBothClasses() const { return positives > 0 && negatives() > 0; }
    void add(double score, bool isPositive, std::uint32_t row) {
        scores.push_back(score);
        positive.push_back(isPositive ? 1 : 0);
        rows.push_back(row);
        positives += isPositive ? 1 : 0;
    }
};

/// Those of `rows`, which are already in rising order of score.
Trials trialsInOrder(Indexes rows, std::span<const double> scores, std::span<const std::uint8_t> positive);
/// Leaves out rows whose score is NaN.
Trials sortedTrials(std::span<const double> scores, std::span<const std::uint8_t> positive);

struct OperatingPoint {
    double threshold = 0;
    std::uint32_t falseAlarms = 0;
    std::uint32_t misses = 0;
};

/// Calls `visit` with each distinct score and then +∞ as the threshold.
template <typename Visit>
void forEachThreshold(const Trials& trials, Visit&& visit) {
    std::uint32_t misses = 0;
    for (std::uint32_t i = 0; i < trials.size(); ++i) {
        if (i == 0 || trials.scores[i] != trials.scores[i - 1]) {
            visit(OperatingPoint{trials.scores[i], trials.negatives() - (i - misses), misses});
        }
        misses += trials.positive[i];
    }
    visit(OperatingPoint{std::numeric_limits<double>::infinity(), 0, misses});
}

OperatingPoint pointAt(const Trials& trials, double threshold);
/// The thresholds at which some cost can be least: those just above a negative and at a positive, and both ends.
std::vector<OperatingPoint> cornersOf(const Trials& trials);

struct BestPoint {
    OperatingPoint point;
    double cost = 0;
};

// The rest need both classes.

/// The minimum cost (minDCF), and the lowest threshold within 1e-12 of it.
BestPoint minCost(std::span<const OperatingPoint> corners, const Cost& cost);
/// The mean of both rates at the lowest threshold where they are closest.
double equalErrorRate(const Trials& trials);
/// The chance that a positive outscores a negative, ties counting half.
double areaUnderCurve(const Trials& trials);

/// Maps a score to a natural-log likelihood ratio.
struct Calibration {
    double slope = 1;
    double offset = 0;

    double operator()(double score) const { return slope * score + offset; }
};

/// The cost of deciding at the Bayes threshold.
double actualCost(const Trials& trials, const Calibration& calibration, const Cost& cost);
/// The log-likelihood-ratio cost, in bits.
double cllr(const Trials& trials, const Calibration& calibration);

} // namespace gatehouse
