#include "core/stats/Agreement.h"

#include "core/stats/Order.h"
#include "core/stats/Random.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace gatehouse {
namespace {

/// The units that have two grades or more. Those with the same grades are one kind, so that α costs the same for any
/// number of readers.
struct Pairable {
    /// How often a unit of each kind has each grade.
    std::vector<std::vector<double>> kinds;
    /// Sorted, so that the order of the units changes nothing.
    std::vector<std::size_t> kindOfUnit;
    std::size_t grades = 0;

    explicit Pairable(std::span<const Grades> units) {
        std::map<Grades, std::size_t> times;
        for (Grades unit : units) {
            if (unit.size() > 1) {
                std::ranges::sort(unit);
                grades = std::max<std::size_t>(grades, unit.back() + 1);
                ++times[unit];
            }
        }
        for (const auto& [unit, count] : times) {
            kindOfUnit.insert(kindOfUnit.end(), count, kinds.size());
            kinds.emplace_back(grades);
            std::ranges::for_each(unit, [&](int grade) { ++kinds.back()[grade]; });
        }
    }
};

// The ordinal distance between two grades is the squared difference of their mean ranks.
double alphaOfKinds(const Pairable& pairable, const std::vector<double>& timesOfKind) {
    std::vector<double> counts(pairable.grades);
    for (std::size_t kind = 0; kind < timesOfKind.size(); ++kind) {
        for (std::size_t grade = 0; grade < counts.size(); ++grade) {
            counts[grade] += timesOfKind[kind] * pairable.kinds[kind][grade];
        }
    }
    std::vector<double> ranks;
    double total = 0;
    for (const double count : counts) {
        ranks.push_back(total + count / 2);
        total += count;
    }
    const auto disagreementIn = [&](const std::vector<double>& held) {
        double sum = 0;
        for (std::size_t a = 0; a < held.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                sum += held[a] * held[b] * (ranks[a] - ranks[b]) * (ranks[a] - ranks[b]);
            }
        }
        return sum;
    };
    double observed = 0;
    for (std::size_t kind = 0; kind < timesOfKind.size(); ++kind) {
        const std::vector<double>& held = pairable.kinds[kind];
        observed += timesOfKind[kind] * disagreementIn(held) / std::accumulate(held.begin(), held.end(), -1.0);
    }
    const double expected = disagreementIn(counts);
    return expected > 0 ? 1 - (total - 1) * observed / expected : std::nan("");
}

} // namespace

double ordinalAlpha(std::span<const Grades> units) {
    const Pairable pairable(units);
    std::vector<double> times(pairable.kinds.size());
    std::ranges::for_each(pairable.kindOfUnit, [&](std::size_t kind) { ++times[kind]; });
    return alphaOfKinds(pairable, times);
}

Bounds ordinalAlphaInterval(std::span<const Grades> units) {
    constexpr int replicates = 1000;
    const Pairable pairable(units);
    const auto count = static_cast<std::uint32_t>(pairable.kindOfUnit.size());
    std::vector<double> alphas;
    Random random(0);
    for (int replicate = 0; replicate < replicates; ++replicate) {
        std::vector<double> times(pairable.kinds.size());
        for (std::uint32_t draw = 0; draw < count; ++draw) {
            ++times[pairable.kindOfUnit[random.below(count)]];
        }
        if (const double alpha = alphaOfKinds(pairable, times); !std::isnan(alpha)) {
            alphas.push_back(alpha);
        }
    }
    std::ranges::sort(alphas);
    return {percentile(alphas, 2.5), percentile(alphas, 97.5)};
}

double weightedKappa(std::span<const std::pair<int, int>> pairs) {
    std::map<int, double> firsts;
    std::map<int, double> seconds;
    double observed = 0;
    for (const auto& [first, second] : pairs) {
        ++firsts[first];
        ++seconds[second];
        observed += std::abs(first - second);
    }
    double expected = 0;
    for (const auto& [first, firstCount] : firsts) {
        for (const auto& [second, secondCount] : seconds) {
            expected += firstCount * secondCount * std::abs(first - second);
        }
    }
    return expected > 0 ? 1 - static_cast<double>(pairs.size()) * observed / expected : std::nan("");
}

} // namespace gatehouse
