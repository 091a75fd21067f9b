#include "core/stats/SliceBootstrap.h"

#include "tests/support/Check.h"

#include <cmath>

namespace gatehouse::test {

class SliceBootstrapTest : public QObject {
    Q_OBJECT

private slots:
    void givesEachSliceTheSameBitsAsItsOwnBootstrap() {
        const std::vector<Cost> costs{{"even"}, {"rare", 0.05, 1, 10}, {"careful", 0.5, 7, 1}};
        std::size_t withIntervals = 0;
        std::size_t without = 0;
        for (std::uint64_t seed = 0; seed < 60; ++seed) {
            Random random(seed);
            Slicing slicing{.cut = static_cast<Cut>(seed % 3)};
            std::vector<double> scores;
            std::vector<std::uint8_t> positive;
            Indexes speakers;
            for (std::uint64_t row = 0; row < 12 + 15 * seed; ++row) {
                positive.push_back(random.below(2) == 1 ? 1 : 0);
                const double score = random.bell() + (seed % 7 == 0 ? -1 : 2) * positive.back();
                scores.push_back(seed % 2 == 0 ? score : std::round(2 * score));
                speakers.push_back(random.below(static_cast<std::uint32_t>(2 + seed % 11)));
                const std::uint32_t value = random.below(1 + random.below(9));
                slicing.addRow(value == 1 ? "" : std::to_string(value), positive.back() != 0);
            }
            const Trials trials = sortedTrials(scores, positive);
            const Draws draws(groupsOf(trials, seed % 4 < 2 ? speakers : Indexes()), {45, seed});
            Indexes values = firstIndexes(slicing.values.size());
            std::erase(values, 2);
            Job job;
            const std::vector<Replicates> together = bootstrapSlices(trials, slicing, values, draws, costs, job);
            QCOMPARE(together.size(), values.size());
            for (std::size_t i = 0; i < values.size(); ++i) {
                const Replicates alone = bootstrap(trialsOfSlice(trials, slicing, values[i]), draws, costs, job);
                QCOMPARE(together[i].whyNone, alone.whyNone);
                QVERIFY(std::ranges::equal(together[i].cells, alone.cells, [](const auto& ours, const auto& theirs) {
                    return std::ranges::equal(
                        ours, theirs, [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); });
                }));
                ++(alone.whyNone.empty() ? withIntervals : without);
            }
        }
        QVERIFY(withIntervals > 100 && without > 20);
    }
};

GATEHOUSE_TEST(SliceBootstrapTest)

} // namespace gatehouse::test

#include "SliceBootstrapTest.moc"
