#include "core/stats/Bootstrap.h"
#include "core/stats/Random.h"
#include "core/stats/Slices.h"
#include "tests/support/Check.h"
#include "tests/support/Naive.h"

namespace gatehouse::test {
namespace {

const std::vector<Cost> twoCosts{{"brief", 0.3, 4, 1}, {"averse", 0.5, 1, 4}};

struct Sample {
    std::vector<double> scores;
    std::vector<std::uint8_t> positive;
    Indexes groups;

    explicit Sample(std::uint64_t seed) {
        Random random(seed);
        const double grain = std::array{0.0, 1.0, 4.0, 1e6}.at(seed % 4); // from all tied to none
        for (std::uint32_t row = 0, rows = 2 + random.below(60); row < rows; ++row) {
            positive.push_back(row < 2 ? row : random.below(2));
            scores.push_back(std::round(grain * (random.bell() + positive.back())));
            groups.push_back(random.below(5));
        }
    }

    NaiveScores where(const std::function<int(std::uint32_t)>& copies) const {
        NaiveScores naive;
        for (std::uint32_t row = 0; row < scores.size(); ++row) {
            for (int copy = copies(row); copy > 0; --copy) {
                naive.add(scores[row], positive[row] != 0);
            }
        }
        return naive;
    }
};

Indexes draws(Random& random, std::uint32_t groups, std::size_t kept) {
    Indexes drawn(groups);
    std::ranges::generate(drawn, [&] { return random.below(groups); });
    drawn.resize(kept);
    return drawn;
}

} // namespace

class DetectionTest : public QObject {
    Q_OBJECT

private slots:
    void equalsTheDefinitions() {
        for (std::uint64_t seed = 0; seed < 200; ++seed) {
            const Sample sample(seed);
            const NaiveScores naive = sample.where([](std::uint32_t) { return 1; });
            const Trials trials = sortedTrials(sample.scores, sample.positive);
            VERIFY_NEAR(equalErrorRate(trials), naive.eer(), 1e-12);
            VERIFY_NEAR(areaUnderCurve(trials), naive.auc(), 1e-12);
            for (const Cost& cost : twoCosts) {
                const BestPoint best = minCost(cornersOf(trials), cost);
                VERIFY_NEAR(best.cost, naive.minCost(cost), 1e-12);
                QCOMPARE(best.point.threshold, naive.bestThreshold(cost));
                VERIFY_NEAR(actualCost(trials, {2, -1}, cost), naive.costAt((cost.bayesThreshold() + 1) / 2, cost),
                            1e-12);
            }
        }
    }

    void measuresCalibration() {
        const Trials trials = sortedTrials(std::vector{-1.0, 2.0}, std::vector<std::uint8_t>{0, 1});
        VERIFY_NEAR(cllr(trials, {}), (std::log2(1 + std::exp(-1)) + std::log2(1 + std::exp(-2))) / 2, 1e-12);
        VERIFY_NEAR(cllr(trials, {0, 0}), 1, 1e-12);
        VERIFY_NEAR(twoCosts[0].bayesThreshold(), std::log(2.8 / 0.3), 1e-12);
    }

    void slicesEqualTheirOwnRows() {
        for (std::uint64_t seed = 0; seed < 90; ++seed) {
            const Sample sample(seed);
            Slicing slicing{.cut = static_cast<Cut>(seed % 3)};
            for (std::size_t row = 0; row < sample.scores.size(); ++row) {
                slicing.addRow(std::to_string(sample.groups[row]), sample.positive[row] != 0);
            }
            const auto results = measureSlices(sortedTrials(sample.scores, sample.positive), slicing, twoCosts, 1);
            for (std::uint32_t value = 0; value < results.size(); ++value) {
                const NaiveScores naive = sample.where([&](std::uint32_t row) {
                    const bool whole = slicing.cut == (sample.positive[row] != 0 ? Cut::Negative : Cut::Positive);
                    return whole || std::to_string(sample.groups[row]) == slicing.values[value] ? 1 : 0;
                });
                QCOMPARE(results[value].cells.empty(), naive.positives.empty() || naive.negatives.empty());
                for (std::size_t c = 0; c < results[value].cells.size(); ++c) {
                    VERIFY_NEAR(results[value].cells[c], naive.minCost(twoCosts[c]), 1e-12);
                    VERIFY_NEAR(1.0 * results[value].atThreshold.misses / results[value].positives, naive.missRate(1),
                                1e-12);
                }
            }
        }
    }

    void drawsAsNumPyDoes() {
        Random zero(0);
        QCOMPARE(draws(zero, 54, 8), (Indexes{45, 34, 27, 14, 16, 2, 4, 0}));
        QCOMPARE(draws(zero, 54, 4), (Indexes{43, 52, 20, 37}));
        Random seven(7);
        QCOMPARE(draws(seven, 67, 8), (Indexes{63, 41, 45, 60, 38, 51, 55, 15}));
        QCOMPARE(draws(seven, 67, 4), (Indexes{12, 64, 46, 59}));
    }

    void bootstrapEqualsScoringEachDraw() {
        Job job(2);
        int skipped = 0;
        for (std::uint64_t seed = 0; seed < 200; ++seed) {
            const Sample sample(seed);
            const Trials trials = sortedTrials(sample.scores, sample.positive);
            const Groups groups = groupsOf(trials, seed % 2 == 0 ? sample.groups : Indexes{});
            const auto costs = bootstrap(trials, {groups, {37, seed}}, twoCosts, job).cells;
            QCOMPARE(costs.empty(), !whyNoInterval(trials, groups).empty());
            Random random(seed);
            for (std::size_t replicate = 0; replicate < (costs.empty() ? 0 : 37); ++replicate) {
                const Indexes drawn = draws(random, groups.count, groups.count);
                const NaiveScores naive =
                    sample.where([&](std::uint32_t row) { return std::ranges::count(drawn, groups.ofRow[row]); });
                if (naive.positives.empty() || naive.negatives.empty()) {
                    QVERIFY(std::isnan(costs[1][replicate]));
                    ++skipped;
                } else {
                    VERIFY_NEAR(costs[1][replicate], naive.minCost(twoCosts[1]), 1e-12);
                }
            }
        }
        QVERIFY(skipped > 0);
    }

    void numbersGroupsByFirstAppearance() {
        const Trials trials =
            sortedTrials(std::vector{std::nan(""), 3.0, 2.0, 1.0}, std::vector<std::uint8_t>{0, 1, 0, 1});
        const Groups groups = groupsOf(trials, Indexes{0, 1, 2, 0});
        QCOMPARE(Indexes(groups.ofRow.begin() + 1, groups.ofRow.end()), (Indexes{0, 1, 2}));
    }
};

GATEHOUSE_TEST(DetectionTest)

} // namespace gatehouse::test

#include "DetectionTest.moc"
