#include "core/stats/Random.h"
#include "tests/faults/FaultTrial.h"
#include "tests/fuzz/targets/Targets.h"
#include "tests/support/Check.h"

namespace gatehouse::test {
namespace {

std::string mutated(std::string bytes, Random& random) {
    const Names pieces{"", "\"", "\n", ",", "-1", "1e999", "null", "[]", "{}", "*", "\xff", std::string(1, '\0')};
    const std::size_t at = random.below(static_cast<std::uint32_t>(bytes.size()));
    return random.below(8) == 0 ? bytes.substr(0, at) : bytes.replace(at, random.below(4), pieces[random.below(12)]);
}

} // namespace

class MutatedInputsTest : public QObject {
    Q_OBJECT

private slots:
    void areAcceptedOrRefusedAndNothingElse_data() {
        QTest::addColumn<std::size_t>("position");
        for (std::size_t position = 0; position < fuzzTargets().size(); ++position) {
            QTest::newRow(fuzzTargets()[position].name.c_str()) << position;
        }
    }

    void areAcceptedOrRefusedAndNothingElse() {
        QFETCH(std::size_t, position);
        const FuzzTarget& target = fuzzTargets()[position];
        Random random(1);
        std::array<int, 2> outcomes{};
        for (const std::string& seed : target.seeds()) {
            ++outcomes.at(target.accepts(seed) ? 1 : 0);
            for (int round = 0; round < (isThorough() ? 1000 : 25) && !seed.empty(); ++round) {
                ++outcomes.at(target.accepts(mutated(seed, random)) ? 1 : 0);
            }
        }
        QVERIFY(outcomes[0] > 0 && outcomes[1] > 0);
    }
};

GATEHOUSE_TEST(MutatedInputsTest)

} // namespace gatehouse::test

#include "MutatedInputsTest.moc"
