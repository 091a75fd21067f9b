#include "tests/faults/FaultTrial.h"
#include "tests/support/Check.h"
#include "tests/support/SmallSweep.h"

#include <QSysInfo>

namespace gatehouse::test {

class SweepFaultsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        if (QSysInfo::kernelType() != "linux") {
            QSKIP("Faults are injected through Linux's loader.");
        }
    }

    void leavesNoStepHalfDone() {
        SmallSweep sweep(1, 30);
        const std::string study = sweep.study();
        QCOMPARE(firstDamageBy(sweep, study, {"freeze", study, "--by", "Owner"}), "");
        QCOMPARE(firstDamageBy(sweep, study, {"run", study}), "");
        sweep.set("/title", "\"Amended\"");
        QCOMPARE(firstDamageBy(sweep, study, {"freeze", study, "--by", "Owner", "--reason", "a title"}), "");
        QCOMPARE(firstDamageBy(sweep, study, {"run", study}), "");
        QCOMPARE(firstDamageBy(sweep, study,
                               {"ratify", study, "--by", "Owner", "--candidate", "good", "--report-sha256",
                                sweep.request().reportSha256, "--reason", "few rows"}),
                 "");
    }

    void startsAGuardedStudyWholeOrNotAtAll() {
        const SmallSweep sweep(1, 30);
        sweep.lock();
        sweep.write("found.json", R"({"population": "hold", "slices": [{"terms": {}, "value": "p_miss"}]})");
        const Path next = sweep / "next";
        const Names command{"new", next, "--from", sweep.study(), "--guard", sweep / "found.json"};
        const auto look = [&] {
            return Names{sweep.has("next/plan.json")
                             ? sweep.read("next/plan.json") + std::to_string(Study(next).events().size())
                             : "absent"};
        };
        QCOMPARE(firstDamageToParts(sweep, command, look), "");
        VERIFY_CONTAINS(sweep.read("next/plan.json"), "p_miss");

        // An empty folder is filled file by file, and must not pass for a study that remembers nothing.
        const Names whole = look();
        for (int at = 1; at == 1 || look() != whole; ++at) {
            std::filesystem::remove_all(next);
            std::filesystem::create_directory(next);
            QVERIFY(runWithFault(command, fmt::format("kill {}", at)).status != 0);
            QVERIFY2(look() == whole || !sweep.has("next/plan.json"), std::to_string(at).c_str());
        }
    }

    void leavesNoKeepHalfDone() {
        const SmallSweep sweep(1, 30);
        sweep.lock();
        QCOMPARE(
            firstDamageBy(sweep, sweep.study(),
                          {"keep", sweep.study(), "--by", "Owner", "--report-sha256", sweep.request().reportSha256}),
            "");
    }
};

GATEHOUSE_TEST(SweepFaultsTest)

} // namespace gatehouse::test

#include "SweepFaultsTest.moc"
