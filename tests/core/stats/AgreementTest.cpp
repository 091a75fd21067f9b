#include "core/stats/Agreement.h"

#include "tests/support/Check.h"

namespace gatehouse::test {

class AgreementTest : public QObject {
    Q_OBJECT

private slots:
    // Krippendorff, "Computing Krippendorff's Alpha-Reliability" (2011): four observers, twelve units, some missing.
    void alphaEqualsKrippendorffsExample() {
        const std::vector<Grades> units{{1, 1, 1},    {2, 2, 3, 2}, {3, 3, 3, 3}, {3, 3, 3, 3},
                                        {2, 2, 2, 2}, {1, 2, 3, 4}, {4, 4, 4, 4}, {1, 1, 2, 1},
                                        {2, 2, 2, 2}, {5, 5, 5},    {1, 1},       {3}};
        VERIFY_NEAR(ordinalAlpha(units), 0.815, 5e-4);
        const Bounds interval = ordinalAlphaInterval(units);
        QVERIFY(interval.low > 0.2 && interval.low < 0.7 && interval.high > 0.9 && interval.high <= 1);
        const Bounds reversed = ordinalAlphaInterval(std::vector(units.rbegin(), units.rend()));
        QVERIFY(reversed.low == interval.low && reversed.high == interval.high);
    }

    // The table of SAS's example of weighted kappa, as statsmodels' tests quote it.
    void kappaEqualsThePublishedExample() {
        std::vector<std::pair<int, int>> pairs;
        for (const auto& [first, second, count] : {std::array{0, 1, 4}, {0, 2, 1}, {1, 1, 8}, {2, 1, 1}, {2, 2, 5}}) {
            pairs.insert(pairs.end(), count, {first, second});
        }
        VERIFY_NEAR(weightedKappa(pairs), 0.4701, 5e-5);
    }

    // Newcombe, "Two-sided confidence intervals for the single proportion" (1998).
    void wilsonEqualsNewcombesExamples() {
        for (const auto& [hits, total, low, high] :
             {std::array{81.0, 263.0, 0.2553, 0.3662}, {15, 148, 0.0624, 0.1605}, {0, 10, 0, 0.2775}}) {
            VERIFY_NEAR(wilsonInterval(hits, total).low, low, 5e-5);
            VERIFY_NEAR(wilsonInterval(hits, total).high, high, 5e-5);
        }
    }

    void isUndefinedWithoutEvidence() {
        QVERIFY(std::isnan(ordinalAlpha(std::vector<Grades>{{1}, {2}})));
        QVERIFY(std::isnan(ordinalAlpha(std::vector<Grades>{{1, 1}, {1, 1}})));
        QVERIFY(std::isnan(weightedKappa({})));
        QVERIFY(std::isnan(wilsonInterval(0, 0).low));
    }

    void findsTheSmallestSampleThatSettlesABar() {
        for (const double share : {0.5, 0.75, 0.85, 0.9, 1.0}) {
            const auto settles = [&](double size) {
                return wilsonInterval(share * size, size).low >= 0.8 || wilsonInterval(share * size, size).high < 0.8;
            };
            const auto size = static_cast<double>(sampleToSettle(share, 0.8).value());
            QVERIFY(settles(size) && !settles(size - 1));
        }
        QVERIFY(!sampleToSettle(0.8, 0.8));
    }
};

GATEHOUSE_TEST(AgreementTest)

} // namespace gatehouse::test

#include "AgreementTest.moc"
