#include "core/stats/Luck.h"

#include "core/io/Text.h"
#include "tests/support/Check.h"

namespace gatehouse::test {
namespace {

std::vector<double> averageRanks(const std::vector<double>& scores) {
    std::vector<double> ranks;
    ranks.reserve(scores.size());
    for (const double score : scores) {
        ranks.push_back(std::ranges::count_if(scores, [&](double other) { return other < score; }) +
                        std::ranges::count(scores, score) / 2.0);
    }
    return ranks;
}

/// The gain under each way that the groups' coins can fall, the first being no exchange.
std::vector<double> everyGain(const std::array<std::vector<double>, 2>& scores,
                              const std::vector<std::uint8_t>& positive, const Groups& groups, const Cost& cost) {
    const std::array ranks{averageRanks(scores[0]), averageRanks(scores[1])};
    std::vector<double> gains;
    for (std::uint32_t heads = 0; heads < 1U << groups.count; ++heads) {
        std::array<std::vector<double>, 2> sides;
        for (std::size_t row = 0; row < positive.size(); ++row) {
            const std::uint32_t exchanged = (heads >> groups.ofRow[row]) & 1U;
            sides[0].push_back(ranks.at(exchanged)[row]);
            sides[1].push_back(ranks.at(1 - exchanged)[row]);
        }
        const auto least = [&](const std::vector<double>& side) {
            return minCost(cornersOf(sortedTrials(side, positive)), cost).cost;
        };
        gains.push_back(least(sides[0]) - least(sides[1]));
    }
    return gains;
}

} // namespace

class LuckTest : public QObject {
    Q_OBJECT

private slots:
    void equalsExchangingTheScoresOneByOne() {
        for (std::uint64_t seed = 0; seed < 24; ++seed) {
            Random random(seed);
            const std::uint32_t rows = 4 + random.below(seed % 2 == 0 ? 900 : 30);
            std::array<std::vector<double>, 2> scores;
            std::vector<std::uint8_t> positive;
            Groups groups{.count = 3};
            for (std::uint32_t row = 0; row < rows; ++row) {
                positive.push_back(row < 2 ? row : random.below(2));
                groups.ofRow.push_back(random.below(groups.count));
                scores[0].push_back(rounded(random.bell() + positive.back(), seed % 3 == 0 ? 0 : 3));
                scores[1].push_back(seed % 4 == 0 ? random.below(2) : 100 * (random.bell() + 1.5 * positive.back()));
            }
            const Cost cost{"", 0.3, 1, 2};
            Job job(1 + seed % 2);
            const auto pooled = pooledRanks(sortedTrials(scores[0], positive), sortedTrials(scores[1], positive));
            const std::vector<double> gains = gainsOfExchanges({pooled}, groups, cost, {150, seed}, job).at(0);
            const std::vector<double> possible = everyGain(scores, positive, groups, cost);
            const auto isAmong = [](const std::vector<double>& all, double one) {
                return std::ranges::any_of(all, [&](double gain) { return std::abs(gain - one) < 1e-9; });
            };
            VERIFY_NEAR(gains.at(0), possible.at(0), 1e-9);
            QVERIFY(std::ranges::all_of(gains, [&](double gain) { return isAmong(possible, gain); }));
            QVERIFY(std::ranges::all_of(possible, [&](double gain) { return isAmong(gains, gain); }));
        }
    }

    void allowsForTheLuckiestRival() {
        const std::vector<double> steady{1, -1, -1, -1};
        const std::vector<double> wild{0, 20, 0, 0};
        const std::vector<double> same{0, 0, 0, 0};
        Luckiest luckiest;
        luckiest.addRival(steady);
        luckiest.addRival(same);
        QCOMPARE(luckiest.findingFor(steady).luck, 0.25);
        QCOMPARE(luckiest.findingFor(same).luck, 1);
        luckiest.addRival(wild); // 2 in its lucky trial, once divided by its root mean square
        QCOMPARE(luckiest.findingFor(steady).luck, 0.5);
        QCOMPARE(luckiest.findingFor(wild).luck, 1);
        VERIFY_NEAR(luckiest.findingFor(wild).smallestGain, (1.85 + 0.84) * 10, 1e-9);
    }
};

GATEHOUSE_TEST(LuckTest)

} // namespace gatehouse::test

#include "LuckTest.moc"
