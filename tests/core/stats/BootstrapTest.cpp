#include "core/stats/Bootstrap.h"

#include "core/io/StringIndex.h"
#include "core/stats/Random.h"
#include "tests/support/Check.h"

#include <cmath>

namespace gatehouse::test {

namespace {

Replicates withRanking(const Trials& trials, const Draws& draws, const Cost& cost, Job& job) {
    Replicates result;
    bootstrap({1, [&](std::size_t) { return trials; },
               [&](std::size_t, const Trials&, Replicates found) { result = std::move(found); }, true},
              draws, {&cost, 1}, job);
    return result;
}

} // namespace

class BootstrapTest : public QObject {
    Q_OBJECT

private slots:
    void equalsMeasuringEachDrawnCopy() {
        for (std::uint64_t seed = 0; seed < 30; ++seed) {
            Random random(seed);
            const std::uint32_t rows = 6 + random.below(seed % 3 == 0 ? 1200 : 40);
            const std::uint32_t levels = 1 + random.below(seed % 2 == 0 ? 6 : 5000);
            std::vector<double> scores;
            std::vector<std::uint8_t> positive;
            Indexes labels;
            for (std::uint32_t row = 0; row < rows; ++row) {
                positive.push_back(static_cast<std::uint8_t>(row < 6 ? row % 2 : random.below(2)));
                scores.push_back(random.below(levels) +
                                 positive.back() * std::floor(levels * 0.3 * static_cast<double>(seed % 4)));
                labels.push_back(row < 6 ? row : random.below(9));
            }
            const Trials trials = sortedTrials(scores, positive);
            const Groups groups = groupsOf(trials, labels);
            const Cost cost{"", 0.2, 1, 3};
            Job job(1 + static_cast<unsigned>(seed % 3));
            const Replicates found = withRanking(trials, {groups, {19, seed}}, cost, job);

            Random draws(seed);
            for (std::size_t replicate = 0; replicate < 19; ++replicate) {
                Indexes times(groups.count);
                for (std::uint32_t draw = 0; draw < groups.count; ++draw) {
                    ++times[draws.below(groups.count)];
                }
                Trials copy;
                for (std::uint32_t i = 0; i < trials.size(); ++i) {
                    for (std::uint32_t n = times[groups.ofRow[trials.rows[i]]]; n > 0; --n) {
                        copy.add(trials.scores[i], trials.positive[i] != 0, i);
                    }
                }
                QCOMPARE(std::isnan(found.areas[replicate]), !copy.hasBothClasses());
                if (copy.hasBothClasses()) {
                    VERIFY_NEAR(found.equalErrorRates[replicate], equalErrorRate(copy), 1e-12);
                    VERIFY_NEAR(found.cells[0][replicate], minCost(cornersOf(copy), cost).cost, 1e-12);
                    VERIFY_NEAR(found.areas[replicate], areaUnderCurve(copy), 1e-12);
                }
            }
        }
    }

    void keepsTheSpreadWhenTrialsAreDealtIntoFewerGroups() {
        // Scores of 0 and 1 with a fifth of each class wrong: the AUC is a mean, whose standard error is known.
        constexpr std::uint32_t rows = 20'000;
        std::vector<double> scores;
        std::vector<std::uint8_t> positive;
        for (std::uint32_t row = 0; row < rows; ++row) {
            positive.push_back(row % 2);
            scores.push_back(row % 10 < 2 ? 1 - positive.back() : positive.back());
        }
        const Trials trials = sortedTrials(scores, positive);
        Job job;
        const Spread spread = spreadOf(withRanking(trials, {groupsOf(trials, {}), {320, 1}, rows / 4}, {}, job).areas);
        VERIFY_NEAR(spread.mean, 0.8, 0.001);
        VERIFY_NEAR(spread.deviation / std::sqrt(0.2 * 0.8 / rows), 1, 0.12);
    }

    void drawsEachStratumApartAndNeverAFixedOne() {
        const std::vector<Stratum> strata{{"a", 4}, {"b", 2, true}, {"c", 3}};
        const Indexes labels{8, 0, 1, 2, 3, 4, 5, 6, 7};
        const std::vector<std::uint8_t> positive{1, 0, 1, 0, 1, 0, 1, 0, 1};
        std::vector<double> scores(labels.size());
        scores[2] = std::nan(""); // so that a has three groups
        const Groups groups = groupsOf(sortedTrials(scores, positive), labels, strata);
        QCOMPARE(groups.ofRow, (Indexes{7, 0, StringIndex::none, 1, 2, 3, 4, 5, 6}));
        Random random(5);
        Job job(1);
        Draws(groups, {3, 5}).forEachBlock(job, [&](std::size_t, const Draws::Weights* weights) {
            for (std::size_t replicate = 0; replicate < 3; ++replicate) {
                Indexes times{0, 0, 0, 1, 1, 0, 0, 0};
                for (const std::uint32_t first : {0, 0, 0, 5, 5, 5}) {
                    ++times[first + random.below(3)];
                }
                for (std::size_t group = 0; group < times.size(); ++group) {
                    QCOMPARE(weights[group][replicate], times[group]);
                }
            }
        });
        QCOMPARE(whyNoInterval(sortedTrials(scores, positive), groups), "");
        scores[1] = std::nan("");
        const Trials fewer = sortedTrials(scores, positive);
        VERIFY_CONTAINS(whyNoInterval(fewer, groupsOf(fewer, labels, strata)),
                        "the stratum \"a\" lies in only 2 groups");
    }
};

GATEHOUSE_TEST(BootstrapTest)

} // namespace gatehouse::test

#include "BootstrapTest.moc"
