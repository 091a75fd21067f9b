#include "core/sweep/readouts/Uncertainty.h"

#include "tests/support/Check.h"
#include "tests/support/SmallSweep.h"

namespace gatehouse::test {

class UncertaintyTest : public QObject {
    Q_OBJECT

private slots:
    void resamplesWhatIsShownAndWhatTheGateReadsFirst() {
        SmallSweep sweep;
        sweep.set("/gates/gain/rules", R"({"slice": "delta.hold[generator=g1].even >= -0.3"})");
        sweep.lock();
        Job job;
        const sweep::LockedSweep locked(Study(sweep.study()), job);
        const std::set shown{ValueScope::parse("hold[source=s0]")};
        const sweep::Uncertainty first = sweep::firstUncertaintyOf(locked, "bad", shown, job);
        const sweep::Uncertainty all = sweep::uncertaintyOf(locked, "bad", job);
        QCOMPARE(first.cells.size(), 2U * 4); // both costs on fit, hold and the two slices
        for (const auto& [cell, intervals] : first.cells) {
            QCOMPARE(intervals.gain.p5, all.cells.at(cell).gain.p5);
        }
        QVERIFY(first.shareHolding && first.shareHolding == all.shareHolding);
        const std::set other{ValueScope::parse("hold[source=s1]")};
        QVERIFY(first.covers(shown) && !first.covers(other) && all.covers(other));
    }

    void leavesTheGatesForLaterAmongManySlices() {
        SmallSweep sweep(1, 400);
        for (std::size_t i = 0; i < sweep.clips.size(); ++i) {
            sweep.clips[i].generator = sweep.clips[i].positive ? "g" + std::to_string(i % 101) : "";
        }
        sweep.writeData();
        sweep.lock();
        Job job;
        const sweep::LockedSweep locked(Study(sweep.study()), job);
        const sweep::Uncertainty first = sweep::firstUncertaintyOf(locked, "good", {}, job);
        QCOMPARE(first.cells.size(), 2U * 2);
        QVERIFY(first.onlySlices && !first.shareHolding);
        const sweep::Uncertainty all = sweep::uncertaintyOf(locked, "good", job);
        QVERIFY(!all.onlySlices && all.shareHolding);
    }
};

GATEHOUSE_TEST(UncertaintyTest)

} // namespace gatehouse::test

#include "UncertaintyTest.moc"
