#include "core/stats/ItemMetrics.h"

#include "core/stats/Words.h"
#include "tests/support/Check.h"

#include <cmath>
#include <numeric>
#include <set>

namespace gatehouse::test {
namespace {

using Pooling = ItemSeries::Pooling;
using ItemList = std::vector<std::pair<double, double>>;

constexpr double someQuantile = 0.3;

double naiveValueOf(Pooling pooling, ItemList items) {
    if (pooling == Pooling::Quantile) {
        std::ranges::sort(items);
        const double place = someQuantile * static_cast<double>(items.size() - 1);
        const double low = items.at(static_cast<std::size_t>(place)).first;
        return low + (items.at(static_cast<std::size_t>(std::ceil(place))).first - low) * (place - std::floor(place));
    }
    double above = 0;
    double below = 0;
    std::set<double> classes;
    for (const auto& [amount, other] : items) {
        above += amount;
        below += other;
        classes.insert({amount, other});
    }
    if (pooling != Pooling::MacroF1) {
        return pooling == Pooling::Ratio ? above / below : std::sqrt(above / below);
    }
    double sum = 0;
    for (const double name : classes) {
        sum += 2.0 * std::ranges::count(items, std::pair(name, name)) /
               (std::ranges::count(items, name, &ItemList::value_type::first) +
                std::ranges::count(items, name, &ItemList::value_type::second));
    }
    return sum / static_cast<double>(classes.size());
}

/// Two models on a few groups of items, some of which are left out.
struct TwoModels {
    TwoModels(std::uint64_t seed, std::uint32_t groupCount) : pooling(static_cast<Pooling>(seed % 4)) {
        Random random(seed);
        groups.count = groupCount;
        for (std::uint32_t row = 0; row < 30; ++row) {
            groups.ofRow.push_back(row % groupCount);
            others.push_back(1 + random.below(4));
            for (std::vector<double>& own : amounts) {
                own.push_back(random.below(3) == 0 ? others.back() : random.below(7));
            }
            if (row < groupCount || random.below(5) > 0) {
                rows.push_back(row);
            }
        }
    }

    ItemSeries series(std::size_t model) const { return {pooling, someQuantile, amounts.at(model), others}; }
    /// With the other model's items in the groups whose bits are set.
    double valueOf(std::size_t model, std::uint32_t exchanged) const {
        ItemList items;
        items.reserve(rows.size());
        for (const std::uint32_t row : rows) {
            items.emplace_back(amounts.at(model ^ (exchanged >> groups.ofRow[row] & 1U))[row], others[row]);
        }
        return naiveValueOf(pooling, items);
    }

    Pooling pooling;
    std::array<std::vector<double>, 2> amounts;
    std::vector<double> others;
    Indexes rows;
    Groups groups;
};

std::size_t naiveDistance(std::span<const std::string_view> a, std::span<const std::string_view> b) {
    std::vector table(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            table[i][j] = i == 0 || j == 0 ? i + j
                                           : std::min({table[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1),
                                                       table[i - 1][j] + 1, table[i][j - 1] + 1});
        }
    }
    return table.back().back();
}

} // namespace

class ItemMetricsTest : public QObject {
    Q_OBJECT

private slots:
    void replicatesAreTheMetricOfTheDrawnGroups() {
        Job job;
        for (std::uint64_t seed = 0; seed < 24; ++seed) {
            const TwoModels models(seed, 7);
            VERIFY_NEAR(valueOn(models.series(0), models.rows), models.valueOf(0, 0), 1e-12);
            Draws draws(models.groups, {40, seed});
            if (seed % 3 == 0) {
                draws.keep(job);
            }
            Random random(seed);
            for (const double replicate : replicatesOn(models.series(0), models.rows, draws, job)) {
                ItemList drawn;
                for (std::uint32_t draw = 0; draw < models.groups.count; ++draw) {
                    const std::uint32_t group = random.below(models.groups.count);
                    for (const std::uint32_t row : models.rows) {
                        if (models.groups.ofRow[row] == group) {
                            drawn.emplace_back(models.amounts[0][row], models.others[row]);
                        }
                    }
                }
                VERIFY_NEAR(replicate, naiveValueOf(models.pooling, drawn), 1e-12);
            }
        }
    }

    void trialsExchangeWholeGroupsByFairCoins() {
        Job job;
        for (std::uint64_t seed = 0; seed < 12; ++seed) {
            const TwoModels models(seed, 3);
            const auto found = differencesOfExchanges(models.series(0), models.series(1), models.rows, models.groups,
                                                      {2000, seed}, job);
            std::array<double, 8> possible{};
            for (std::uint32_t heads = 0; heads < possible.size(); ++heads) {
                possible.at(heads) = models.valueOf(0, heads) - models.valueOf(1, heads);
            }
            VERIFY_NEAR(found.front(), possible.front(), 1e-12);
            for (const double difference : possible) {
                const auto isIt = [&](double other) { return std::abs(other - difference) < 1e-12; };
                VERIFY_NEAR(std::ranges::count_if(found, isIt) / 2000.0, std::ranges::count_if(possible, isIt) / 8.0,
                            0.04);
            }
        }
    }

    void equalModelsNeverDiffer() {
        Job job;
        for (std::uint64_t seed = 0; seed < 4; ++seed) {
            TwoModels models(seed, 7);
            std::ranges::transform(models.amounts[0], models.amounts[0].begin(), [](double x) { return x * 1e9 / 7; });
            const auto found =
                differencesOfExchanges(models.series(0), models.series(0), models.rows, models.groups, {50, seed}, job);
            QCOMPARE(std::ranges::count(found, 0.0), 50);
        }
    }

    void nothingHasNoValue() {
        for (std::uint64_t seed = 0; seed < 4; ++seed) {
            QVERIFY(std::isnan(valueOn(TwoModels(seed, 3).series(0), {})));
        }
    }

    void countsWordEdits() {
        QCOMPARE(wordsOf(" a\tb\u00a0c\u3000\u00e0\n"), (std::vector<std::string_view>{"a", "b", "c", "\u00e0"}));
        Random random(1);
        const auto sentence = [&](std::uint32_t longest) {
            std::vector<std::string_view> words(random.below(longest + 1));
            const std::uint32_t kinds = 1 + random.below(6);
            std::ranges::generate(words, [&] { return std::string_view("abcdef").substr(random.below(kinds), 1); });
            return words;
        };
        for (int pair = 0; pair < 400; ++pair) {
            const auto first = sentence(pair % 2 == 0 ? 6 : 200);
            const auto second = sentence(pair % 4 < 2 ? 6 : 200);
            QCOMPARE(editDistance(first, second), naiveDistance(first, second));
        }
    }
};

GATEHOUSE_TEST(ItemMetricsTest)

} // namespace gatehouse::test

#include "ItemMetricsTest.moc"
