#include "core/stats/Agreement.h"

#include "core/stats/Order.h"
#include "core/stats/Random.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace gatehouse {
namespace {

std::vector<const Grades*> pairableUnits(std::span<const Grades> units) {
    std::vector<const Grades*> pairable;
    for (const Grades& unit : units) {
        if (unit.size() > 1) {
            pairable.push_back(&unit);
        }
    }
    return pairable;
}

// The ordinal distance between two grades is the squared difference of their mean ranks.
double alphaOfPairable(const std::vector<const Grades*>& units) {
    std::vector<double> counts;
    for (const Grades* unit : units) {
        for (const int grade : *unit) {
            counts.resize(std::max<std::size_t>(counts.size(), grade + 1));
            ++counts[grade];
        }
    }
    std::vector<double> ranks;
    double total = 0;
    for (const double count : counts) {
        ranks.push_back(total + count / 2);
        total += count;
    }
    const auto distance = [&](std::size_t a, std::size_t b) { return (ranks[a] - ranks[b]) * (ranks[a] - ranks[b]); };
    double observed = 0;
    for (const Grades* unit : units) {
        for (const int a : *unit) {
            for (const int b : *unit) {
                observed += distance(a, b) / static_cast<double>(unit->size() - 1);
            }
        }
    }
    double expected = 0;
    for (std::size_t a = 0; a < counts.size(); ++a) {
        for (std::size_t b = 0; b < counts.size(); ++b) {
            expected += counts[a] * counts[b] * distance(a, b);
        }
    }
    return expected > 0 ? 1 - (total - 1) * observed / expected : std::nan("");
}

} // namespace

double ordinalAlpha(std::span<const Grades> units) {
    return alphaOfPairable(pairableUnits(units));
}

Bounds ordinalAlphaInterval(std::span<const Grades> units) {
    constexpr int replicates = 1000;
    std::vector<Grades> sorted(units.begin(), units.end());
    std::ranges::for_each(sorted, [](Grades& unit) { std::ranges::sort(unit); });
    std::ranges::sort(sorted);
    const std::vector<const Grades*> pairable = pairableUnits(sorted);
    std::vector<const Grades*> drawn(pairable.size());
    std::vector<double> alphas;
    Random random(0);
    for (int replicate = 0; replicate < replicates; ++replicate) {
        std::ranges::generate(drawn, [&] { return pairable[random.below(static_cast<std::uint32_t>(drawn.size()))]; });
        if (const double alpha = alphaOfPairable(drawn); !std::isnan(alpha)) {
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
