#include "tests/support/Simulation.h"

#include "tests/support/Check.h"

namespace gatehouse::test {

/// A small version of `packaging/dev simulate`. At a true rate of 5%, more than 5 picks in 30 come 3 times in 1,000.
class SimulationTest : public QObject {
    Q_OBJECT

private slots:
    void seldomPicksAmongEqualRivals() {
        for (const std::size_t speakers : {0, 8}) {
            const auto picks = picksByTemplate({.rivals = 4, .rows = 320, .speakers = speakers}, 30);
            QCOMPARE(picks.size(), 2U);
            for (const auto& [name, count] : picks) {
                QVERIFY2(count <= 5, fmt::format("{}, {} speakers: {}", name, speakers, count).c_str());
            }
        }
    }

    void findsARealGain() {
        for (const auto& [name, count] : picksByTemplate({.rivals = 4, .rows = 320, .gain = 0.3}, 10)) {
            QVERIFY2(count >= 8, name.c_str());
        }
    }
};

GATEHOUSE_TEST(SimulationTest)

} // namespace gatehouse::test

#include "SimulationTest.moc"
