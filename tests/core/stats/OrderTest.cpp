#include "core/stats/Order.h"

#include "core/stats/Logistic.h"
#include "core/stats/Pareto.h"
#include "core/stats/Random.h"
#include "tests/support/Check.h"

#include <numeric>

namespace gatehouse::test {

class OrderTest : public QObject {
    Q_OBJECT

private slots:
    void sortsAsAStableSortDoes() {
        Random random(1);
        for (const std::uint32_t size : {0, 1, 50, 3000, 70'000}) {
            std::vector<double> values(size);
            std::ranges::generate(values, [&] {
                return std::array{random.bell(), 1 + 1e-13 * random.below(9), -0.0, 0.0, std::nan(""), -1e300}.at(
                    random.below(6));
            });
            Indexes expected(size);
            std::iota(expected.begin(), expected.end(), 0);
            std::erase_if(expected, [&](std::uint32_t i) { return std::isnan(values[i]); });
            std::ranges::stable_sort(expected, {}, [&](std::uint32_t i) { return values[i]; });
            QVERIFY(risingOrder(values) == expected);
        }
    }

    void interpolatesPercentilesAndAveragesTiedRanks() {
        QCOMPARE(percentile(std::vector{1.0, 2.0, 10.0}, 75), 6.0);
        VERIFY_NEAR(spearman(std::vector{1.0, 2.0, 2.0, 3.0}, std::vector{1.0, 3.0, 2.0, 4.0}),
                    4.5 / std::sqrt(4.5 * 5), 1e-12);
        QVERIFY(std::isnan(spearman(std::vector{1.0, 1.0}, std::vector{1.0, 2.0})));
        QVERIFY(spreadOf(std::vector{0.1, 0.1, 0.1}).deviation == 0);
        QCOMPARE(spreadOf(std::vector{1.0, 3.0}).deviation, 1.0);
    }

    void findsTheFrontThatDominanceDefines() {
        Random random(2);
        for (int round = 0; round < 100; ++round) {
            std::vector<PlanePoint> points(12);
            std::ranges::generate(points, [&] { return PlanePoint{0.1 * random.below(5), 0.1 * random.below(5)}; });
            const auto front = paretoFront(points);
            for (std::size_t i = 0; i < points.size(); ++i) {
                const bool beaten = std::ranges::any_of(points, [&, own = points[i]](const PlanePoint& other) {
                    const bool naive = other.x <= own.x && other.y <= own.y && (other.x < own.x || other.y < own.y);
                    return naive && dominates(std::array{other.x, other.y}, std::array{own.x, own.y});
                });
                QCOMPARE(std::ranges::count(front, i), beaten ? 0 : 1);
            }
        }
        QVERIFY(!dominates(std::array{0.3, 1.0}, std::array{0.1 + 0.2, 1.0}));
    }

    void fitsPastFarOutliersOrNotAtAll() {
        for (const std::uint32_t rows : {300, 10'000}) {
            Random random(rows);
            std::vector<double> scores;
            std::vector<std::uint8_t> positive;
            for (std::uint32_t row = 0; row < rows; ++row) {
                positive.push_back(random.below(2));
                scores.push_back(random.bell() + 2 * positive.back());
            }
            // How far below the rest a surely negative row lies makes no difference to the minimum.
            const auto fitWithFloor = [&](double floor) {
                std::vector<double> floored = scores;
                for (std::uint32_t row = 1; row < rows; row += 20) {
                    floored[row] = positive[row] != 0 ? scores[row] : floor;
                }
                return fitLogistic({floored}, positive);
            };
            const LogisticFit near = fitWithFloor(-50).value();
            for (const double floor : {-1e10, -1e15, -3.4e38}) {
                const LogisticFit far = fitWithFloor(floor).value();
                VERIFY_NEAR(far.slopes[0], near.slopes[0], 1e-8);
                VERIFY_NEAR(far.intercept, near.intercept, 1e-8);
            }
            QVERIFY(!fitWithFloor(-1e200));
        }
    }

    void fitsWhereThePenalisedBalancedLossIsFlat() {
        Random random(3);
        for (const int rows : {8, 300, 10'000}) {
            std::vector<std::vector<double>> features(2);
            std::vector<std::uint8_t> positive;
            for (int row = 0; row < rows; ++row) {
                positive.push_back(row % 4 == 0 ? 1 : 0);
                features[0].push_back(random.bell() + 2 * positive.back());
                features[1].push_back(5 * random.bell() + 40);
            }
            const LogisticFit fit = fitLogistic(features, positive).value();
            std::array gradient{fit.slopes[0], fit.slopes[1], 0.0};
            for (std::size_t row = 0; row < positive.size(); ++row) {
                const double chance =
                    sigmoid(fit.slopes[0] * features[0][row] + fit.slopes[1] * features[1][row] + fit.intercept);
                const double pull = positive[row] != 0 ? 2 * (chance - 1) : chance * 2 / 3;
                gradient = {gradient[0] + pull * features[0][row], gradient[1] + pull * features[1][row],
                            gradient[2] + pull};
            }
            VERIFY_NEAR(std::hypot(gradient[0], gradient[1], gradient[2]), 0, 1e-6);
        }
        QVERIFY(!fitLogistic({{1, 2}}, std::vector<std::uint8_t>{1, 1}));
    }
};

GATEHOUSE_TEST(OrderTest)

} // namespace gatehouse::test

#include "OrderTest.moc"
