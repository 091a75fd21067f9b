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
