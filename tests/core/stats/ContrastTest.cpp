#include "core/stats/Contrast.h"

#include "core/stats/Random.h"
#include "tests/support/Check.h"
#include "tests/support/Naive.h"

#include <fmt/format.h>

#include <cmath>

namespace gatehouse::test {

class ContrastTest : public QObject {
    Q_OBJECT

private slots:
    void givesTheChanceOfAHigherNumber() {
        Random random(1);
        for (int trial = 0; trial < 50; ++trial) {
            std::vector<double> numbers{0, 9};
            std::vector<std::uint8_t> marked{0, 1};
            NaiveScores naive{{9}, {0}};
            for (int i = 0; i < trial; ++i) {
                numbers.push_back(i % 7 == 0 ? std::nan("") : static_cast<double>(random.below(5)));
                marked.push_back(random.below(3) == 0 ? 1 : 0);
                if (i % 7 != 0) {
                    naive.add(numbers.back(), marked.back() != 0);
                }
            }
            VERIFY_NEAR(contrastOf(numbers, marked, {})->chanceHigher, naive.auc(), 1e-12);
        }
    }

    void tellsAFlagByItsMeans() {
        const std::vector<std::uint8_t> marked{1, 1, 1, 0, 0, 0};
        const auto flag = contrastOf(std::vector<double>{0, 0, 1, 0, 0, 0}, marked, {});
        QVERIFY(flag->isOfMeans);
        VERIFY_NEAR(flag->marked, 2 * flag->all, 1e-12);
        const auto amount = contrastOf(std::vector<double>{1, 2, 90, 4, 5, 6}, marked, {});
        QCOMPARE(std::pair(amount->marked, amount->all), std::pair(2.0, 4.5));
        QVERIFY(!contrastOf(std::vector<double>(6, 1), marked, {}));
        QVERIFY(!contrastOf(std::vector<double>{1, 2}, std::vector<std::uint8_t>{1, 1}, {}));
    }

    void findsLittleInNoise() {
        Random random(2);
        int amongSpeakers = 0;
        int onARareFlag = 0;
        for (int trial = 0; trial < 300; ++trial) {
            std::vector<double> ages;
            std::vector<double> flags;
            std::vector<std::uint8_t> errors;
            std::vector<std::uint8_t> rareErrors;
            Indexes speakers;
            for (std::uint32_t speaker = 0; speaker < 30; ++speaker) {
                const double age = random.bell();
                const double hardness = random.bell();
                for (int clip = 0; clip < 10; ++clip) {
                    speakers.push_back(speaker);
                    ages.push_back(age);
                    errors.push_back(hardness + random.bell() / 2 > 0.7 ? 1 : 0);
                    flags.push_back(random.below(30) == 0 ? 1 : 0);
                    rareErrors.push_back(random.below(30) == 0 ? 1 : 0);
                }
            }
            amongSpeakers += contrastOf(ages, errors, speakers).value_or(Contrast{}).luck <= 0.05 ? 1 : 0;
            onARareFlag += contrastOf(flags, rareErrors, {}).value_or(Contrast{}).luck <= 0.05 ? 1 : 0;
        }
        QVERIFY2(amongSpeakers <= 21 && onARareFlag <= 21, fmt::format("{} {}", amongSpeakers, onARareFlag).c_str());
    }
};

GATEHOUSE_TEST(ContrastTest)

} // namespace gatehouse::test

#include "ContrastTest.moc"
