// Replicates and trials only weigh the same items differently, so each metric is written once, over lanes of weights.
#include "core/stats/ItemMetrics.h"

#include "core/stats/Vectorised.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

namespace gatehouse {
namespace {

using Pooling = ItemSeries::Pooling;
using LaneValues = std::array<double, Draws::lanes>;
using LaneTallies = std::array<std::uint32_t, Draws::lanes>;

struct WeighedItem {
    std::uint32_t group = 0;
    double amount = 0;
    double other = 0;
};

using WeighedItems = std::vector<WeighedItem>;

bool isMadeOfSums(Pooling pooling) {
    return pooling != Pooling::Quantile && pooling != Pooling::MacroF1;
}

double fromSums(Pooling pooling, double amount, double other) {
    const double ratio = other == 0 ? std::nan("") : amount / other;
    return pooling == Pooling::RootOfRatio ? std::sqrt(std::max(ratio, 0.0)) : ratio;
}

struct LaneSums {
    LaneValues amount{};
    LaneValues other{};
};

GATEHOUSE_VECTORISED LaneSums sumsUnder(const WeighedItems& items, const Draws::Weights* weights) {
    LaneSums sums;
    for (const WeighedItem& item : items) {
        const Draws::Weights& own = weights[item.group];
        const double amount = item.amount;
        const double other = item.other;
        for (std::size_t lane = 0; lane < Draws::lanes; ++lane) {
            const double weight = own[lane];
            sums.amount[lane] += weight * amount;
            sums.other[lane] += weight * other;
        }
    }
    return sums;
}

/// The items are in rising order.
GATEHOUSE_VECTORISED LaneValues quantilesUnder(const WeighedItems& items, double quantile,
                                               const Draws::Weights* weights) {
    LaneTallies passed{};
    for (const WeighedItem& item : items) {
        for (std::size_t lane = 0; lane < Draws::lanes; ++lane) {
            passed[lane] += weights[item.group][lane];
        }
    }
    const LaneTallies total = std::exchange(passed, {});
    LaneTallies place{};
    for (std::size_t lane = 0; lane < Draws::lanes; ++lane) {
        place[lane] = total[lane] == 0 ? 0 : static_cast<std::uint32_t>((total[lane] - 1) * quantile);
    }
    LaneTallies below{};
    LaneTallies above{};
    for (const WeighedItem& item : items) {
        for (std::size_t lane = 0; lane < Draws::lanes; ++lane) {
            passed[lane] += weights[item.group][lane];
            below[lane] += passed[lane] <= place[lane] ? 1 : 0;
            above[lane] += passed[lane] <= place[lane] + 1 ? 1 : 0;
        }
    }
    LaneValues values{};
    for (std::size_t lane = 0; lane < Draws::lanes; ++lane) {
        const double low = total[lane] == 0 ? std::nan("") : items[below[lane]].amount;
        const double high = above[lane] < items.size() ? items[above[lane]].amount : low;
        values[lane] = low + (high - low) * ((total[lane] - 1) * quantile - place[lane]);
    }
    return values;
}

/// The items hold the classes' numbers, with 0 for `noClass`.
GATEHOUSE_VECTORISED LaneValues macroF1Under(const WeighedItems& items, std::size_t classes,
                                             const Draws::Weights* weights) {
    std::vector<LaneTallies> hits(classes);
    std::vector<LaneTallies> slips(classes);
    for (const WeighedItem& item : items) {
        const Draws::Weights own = weights[item.group];
        const auto add = [&](LaneTallies& counts) {
            for (std::size_t lane = 0; lane < Draws::lanes; ++lane) {
                counts[lane] += own[lane];
            }
        };
        if (item.amount == item.other) {
            add(hits[static_cast<std::size_t>(item.amount)]);
        } else {
            add(slips[static_cast<std::size_t>(item.amount)]);
            add(slips[static_cast<std::size_t>(item.other)]);
        }
    }
    LaneValues sum{};
    LaneValues present{};
    for (std::size_t c = 1; c < classes; ++c) {
        for (std::size_t lane = 0; lane < Draws::lanes; ++lane) {
            const double all = 2.0 * hits[c][lane] + slips[c][lane];
            sum[lane] += 2.0 * hits[c][lane] / std::max(all, 1.0);
            present[lane] += all > 0 ? 1 : 0;
        }
    }
    std::ranges::transform(sum, present, sum.begin(), std::divides());
    return sum;
}

/// Items, arranged so that their metric can be had under any weights of their groups.
class Weighable {
public:
    Weighable(const ItemSeries& form, WeighedItems items) : form_(form), items_(std::move(items)) {
        if (form.pooling == Pooling::Quantile) {
            std::ranges::sort(items_, {}, &WeighedItem::amount);
        } else if (form.pooling == Pooling::MacroF1) {
            std::unordered_map<double, double> numbers{{noClass, 0}};
            for (WeighedItem& item : items_) {
                item.other = numbers.try_emplace(item.other, numbers.size()).first->second;
                item.amount = numbers.try_emplace(item.amount, numbers.size()).first->second;
            }
            classes_ = numbers.size();
        } else { // a slice lies in few of the groups
            std::erase_if(items_, [](const WeighedItem& item) { return item.amount == 0 && item.other == 0; });
        }
    }

    LaneValues under(const Draws::Weights* weights) const {
        if (!isMadeOfSums(form_.pooling)) {
            return form_.pooling == Pooling::Quantile ? quantilesUnder(items_, form_.quantile, weights)
                                                      : macroF1Under(items_, classes_, weights);
        }
        LaneSums sums = sumsUnder(items_, weights);
        std::ranges::transform(sums.amount, sums.other, sums.amount.begin(),
                               [&](double amount, double other) { return fromSums(form_.pooling, amount, other); });
        return sums.amount;
    }

private:
    ItemSeries form_;
    WeighedItems items_;
    std::size_t classes_ = 0;
};

/// Rows that `groups` does not list are all in group 0. Sums are taken group by group at once.
WeighedItems itemsOf(const ItemSeries& series, const Indexes& rows, const Groups& groups) {
    const bool sums = isMadeOfSums(series.pooling);
    WeighedItems items(sums ? groups.count : 0);
    for (const std::uint32_t row : rows) {
        const std::uint32_t group = groups.ofRow.empty() ? 0 : groups.ofRow[row];
        WeighedItem& item = sums ? items[group] : items.emplace_back();
        item = {group, item.amount + series.amounts[row], item.other + series.others[row]};
    }
    return items;
}

void tossLanes(std::span<Draws::Weights> heads, std::uint64_t seed, std::size_t block) {
    constexpr std::uint64_t apart = 0x9e3779b97f4a7c15U; // keeps the blocks of neighbouring seeds apart
    Random random(seed + (block + 1) * apart);
    std::array<std::array<std::uint16_t, 8>, 256> spread{};
    for (std::size_t bit = 0; bit < spread.size() * 8; ++bit) {
        spread[bit / 8][bit % 8] = (bit / 8 >> bit % 8) & 1U;
    }
    for (Draws::Weights& coins : heads) {
        const std::uint64_t bits = random.bits() & ~std::uint64_t{block == 0 ? 1U : 0U};
        for (std::size_t byte = 0; byte < Draws::lanes / 8; ++byte) {
            std::ranges::copy(spread[(bits >> (8 * byte)) & 0xffU], coins.begin() + 8 * byte);
        }
    }
}

using BlockOfTrials = std::function<LaneValues(std::vector<Draws::Weights>& heads)>;

/// Moves only what the two differ by, so that equal models differ by exactly 0.
BlockOfTrials exchangesOfSums(Pooling pooling, const WeighedItems& baseline, const WeighedItems& rival) {
    WeighedItem first;
    WeighedItem second;
    WeighedItems moved;
    for (std::uint32_t g = 0; g < baseline.size(); ++g) {
        first = {0, first.amount + baseline[g].amount, first.other + baseline[g].other};
        second = {0, second.amount + rival[g].amount, second.other + rival[g].other};
        if (baseline[g].amount != rival[g].amount || baseline[g].other != rival[g].other) {
            moved.push_back({g, rival[g].amount - baseline[g].amount, rival[g].other - baseline[g].other});
        }
    }
    return [=](const std::vector<Draws::Weights>& heads) {
        LaneSums sums = sumsUnder(moved, heads.data());
        std::ranges::transform(sums.amount, sums.other, sums.amount.begin(), [&](double amount, double other) {
            return fromSums(pooling, first.amount + amount, first.other + other) -
                   fromSums(pooling, second.amount - amount, second.other - other);
        });
        return sums.amount;
    };
}

/// Pools both models' items, with the baseline's in groups of their own, and weighs each side in turn.
BlockOfTrials exchangesOfItems(const ItemSeries& form, const WeighedItems& baseline, WeighedItems pooled,
                               std::uint32_t groups) {
    for (const WeighedItem& item : baseline) {
        pooled.push_back({item.group + groups, item.amount, item.other});
    }
    return [both = Weighable(form, std::move(pooled)), groups](std::vector<Draws::Weights>& weights) {
        weights.resize(2 * std::size_t{groups});
        for (std::uint32_t g = 0; g < groups; ++g) {
            std::ranges::transform(weights[g], weights[groups + g].begin(), std::logical_not());
        }
        LaneValues values = both.under(weights.data());
        std::ranges::rotate(weights, weights.begin() + groups);
        std::ranges::transform(values, both.under(weights.data()), values.begin(), std::minus());
        return values;
    };
}

void copyLanes(const LaneValues& values, std::size_t first, std::vector<double>& all) {
    std::copy_n(values.begin(), std::min(Draws::lanes, all.size() - first), all.data() + first);
}

} // namespace

double valueOn(const ItemSeries& series, const Indexes& rows) {
    const Draws::Weights once{1};
    return Weighable(series, itemsOf(series, rows, {.count = 1})).under(&once).front();
}

std::vector<double> replicatesOn(const ItemSeries& series, const Indexes& rows, const Draws& draws, Job& job) {
    const Weighable items(series, itemsOf(series, rows, draws.groups()));
    std::vector<double> replicates(draws.replicates());
    draws.forEachBlock(job, [&](std::size_t first, const Draws::Weights* weights) {
        copyLanes(items.under(weights), first, replicates);
    });
    return replicates;
}

std::vector<double> differencesOfExchanges(const ItemSeries& baseline, const ItemSeries& rival, const Indexes& rows,
                                           const Groups& groups, const BootstrapPlan& plan, Job& job) {
    const WeighedItems first = itemsOf(baseline, rows, groups);
    const WeighedItems second = itemsOf(rival, rows, groups);
    const BlockOfTrials trials = isMadeOfSums(baseline.pooling)
                                     ? exchangesOfSums(baseline.pooling, first, second)
                                     : exchangesOfItems(baseline, first, second, groups.count);
    std::vector<double> differences(plan.replicates);
    job.forEach((plan.replicates + Draws::lanes - 1) / Draws::lanes, [&](std::size_t block) {
        std::vector<Draws::Weights> heads(groups.count);
        tossLanes(heads, plan.seed, block);
        copyLanes(trials(heads), block * Draws::lanes, differences);
    });
    // A side whose denominators come to 0 has no value. Such a trial counts as at least as good as the real one.
    std::ranges::replace_if(
        differences, [](double x) { return std::isnan(x); }, std::isnan(differences[0]) ? 0 : differences[0] + 0.0);
    return differences;
}

} // namespace gatehouse
