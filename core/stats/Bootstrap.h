// The one bootstrap: detectors' least costs, and if wanted their EERs and AUCs, on each draw of groups.
#pragma once

#include "core/stats/Draws.h"

namespace gatehouse {

/// By replicate; NaN where the draw has a single class.
struct Replicates {
    /// Why the rest is empty.
    std::string whyNone;
    /// By cost, or by metric, first.
    std::vector<std::vector<double>> cells;
    std::vector<double> equalErrorRates;
    std::vector<double> areas;
};

/// Detectors, or slices of one, to measure on the same draws. Only a batch of them is held at a time.
struct Systems {
    std::size_t count = 0;
    /// Both are called once for each system, on any thread.
    std::function<Trials(std::size_t)> trialsOf;
    std::function<void(std::size_t, const Trials&, Replicates)> take;
    bool wantsRanking = false;
};

void bootstrap(const Systems& systems, const Draws& draws, std::span<const Cost> costs, Job& job);
/// One system's least costs.
Replicates bootstrap(Trials trials, const Draws& draws, std::span<const Cost> costs, Job& job);

struct Interval {
    double p5 = 0;
    double p95 = 0;
    /// Replicates that were NaN.
    std::size_t skipped = 0;
    double p50 = 0;
    double shareAboveZero = 0;
};

Interval intervalOf(std::vector<double> replicates);
/// Of `a` − `b`, replicate by replicate.
Interval intervalOfDifference(std::span<const double> a, std::span<const double> b);

} // namespace gatehouse
