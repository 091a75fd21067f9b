#include "core/stats/Tails.h"

#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/gamma.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace gatehouse {
namespace {

double logChoose(double all, double some) {
    return boost::math::lgamma(all + 1) - boost::math::lgamma(some + 1) - boost::math::lgamma(all - some + 1);
}

/// The cumulant generating function of a sum of flips, and its first two derivatives.
struct Cumulants {
    double value = 0;
    double mean = 0;
    double variance = 0;
};

Cumulants cumulantsAt(double tilt, std::span<const double> terms, double noise) {
    Cumulants at{noise * tilt * tilt / 2, noise * tilt, noise};
    for (const double term : terms) {
        const double size = std::abs(term);
        const double odds = std::exp(-2 * tilt * size);
        const double lean = (1 - odds) / (1 + odds);
        at.value += tilt * size + std::log1p(odds) - std::numbers::ln2;
        at.mean += size * lean;
        at.variance += size * size * (1 - lean * lean);
    }
    return at;
}

} // namespace

double logChanceOfHits(std::size_t hits, std::size_t drawn, std::size_t marked, std::size_t rows) {
    const auto inSlice = static_cast<double>(drawn);
    const auto allMarked = static_cast<double>(marked);
    const auto unmarked = static_cast<double>(rows - marked);
    double term = 1;
    double tail = 1;
    for (std::size_t count = hits; count < std::min(drawn, marked) && term > 1e-9 * tail; ++count) {
        const auto k = static_cast<double>(count);
        term *= (allMarked - k) * (inSlice - k) / ((k + 1) * (unmarked - inSlice + k + 1));
        tail += term;
    }
    const auto k = static_cast<double>(hits);
    return std::log(tail) + logChoose(allMarked, k) + logChoose(unmarked, inSlice - k) -
           logChoose(allMarked + unmarked, inSlice);
}

double logChanceOfFlips(std::span<const double> terms, double noise, double sum) {
    double variance = noise;
    double step = std::numeric_limits<double>::max();
    for (const double term : terms) {
        variance += term * term;
        step = term == 0 ? step : std::min(step, 2 * std::abs(term));
    }
    if (sum <= 0 || variance == 0) {
        return 0;
    }
    // Newton's steps approach from below, and never arrive if every term has the same sign.
    double tilt = sum / variance;
    Cumulants at = cumulantsAt(tilt, terms, noise);
    for (int round = 0; round < 50 && at.mean < sum * (1 - 1e-4) && at.variance > 0; ++round) {
        tilt += (sum - at.mean) / at.variance;
        at = cumulantsAt(tilt, terms, noise);
    }
    const double reach = -std::expm1(-tilt * step) / step * std::sqrt(2 * std::numbers::pi * at.variance);
    return at.value - tilt * sum - std::log(std::max(1.0, reach));
}

double deviationsOfChance(double chance) {
    return std::numbers::sqrt2 * boost::math::erfc_inv(2 * chance);
}

} // namespace gatehouse
