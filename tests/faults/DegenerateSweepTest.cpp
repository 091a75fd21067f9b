#include "core/sweep/readouts/Explorer.h"
#include "core/sweep/readouts/SubsetRows.h"
#include "core/sweep/readouts/Uncertainty.h"
#include "tests/support/Check.h"
#include "tests/support/SmallSweep.h"

namespace gatehouse::test {
namespace {

/// Edits the clips of one population, and writes them out.
void reshape(SmallSweep& sweep, const std::string& set, const std::function<void(SmallSweep::Clip&)>& edit) {
    for (SmallSweep::Clip& clip : sweep.clips) {
        if (clip.set == set) {
            edit(clip);
        }
    }
    sweep.writeData();
}

} // namespace

class DegenerateSweepTest : public QObject {
    Q_OBJECT

private slots:
    void refusesToFitOnOneClassOrOneRow() {
        SmallSweep sweep;
        reshape(sweep, "fit", [](SmallSweep::Clip& clip) { clip.positive = true; });
        VERIFY_REFUSES(sweep.lock(), "has a single class");
        VERIFY_REFUSES(SmallSweep(1, 1).lock(), "has a single class");
    }

    void givesAPopulationOfOneClassItsErrorRateAndNoCost() {
        SmallSweep sweep;
        reshape(sweep, "hold", [](SmallSweep::Clip& clip) { clip.positive = false; });
        VERIFY_REFUSES(sweep.lock(), "matches no value");
        sweep.set("/gates/gain/rules/hold", "\"hold.p_fa > 0.2\"");
        const Report report = sweep.lock();
        QCOMPARE(rowOf(report, "good").verdict, Verdict::Pass);
        QVERIFY(!rowOf(report, "good").values.find("hold.even"));
        Job job;
        const sweep::LockedSweep locked(Study(sweep.study()), job);
        QCOMPARE(sweep::rowsOfSubset(locked, "good", {"hold"}).mostTelling, sweep::Listing::FalseAlarms);
        VERIFY_REFUSES(sweep::detOfSubset(locked, "good", {"hold"}), "needs both classes");
    }

    void scoresConstantColumnsAsChance() {
        SmallSweep sweep;
        for (const char* set : {"fit", "hold", "test"}) {
            reshape(sweep, set, [](SmallSweep::Clip& clip) { clip.scores["a"] = clip.scores["b"] = 7; });
        }
        sweep.set("/candidates/bad", R"({"stack": ["a", "b"], "steps": ["veto"], "gates": ["gain"]})");
        const Report report = sweep.lock();
        for (const char* row : {"CURRENT", "bad"}) {
            QCOMPARE(valueOf(report, row, "hold.even"), 1.0);
            QCOMPARE(valueOf(report, row, "hold.auc"), 0.5);
            QCOMPARE(valueOf(report, row, "hold.eer"), 0.5);
        }
        Job job;
        const sweep::LockedSweep locked(Study(sweep.study()), job);
        QCOMPARE(sweep::rowsOfSubset(locked, "bad", {"hold"}).histograms.shares.size(), 2U);
        QCOMPARE(sweep::uncertaintyOf(locked, "bad", job).shareHolding, 0.0);
    }

    void refusesToCallOneGroupABootstrap() {
        SmallSweep sweep;
        reshape(sweep, "hold", [](SmallSweep::Clip& clip) { clip.speaker = "only"; });
        VERIFY_REFUSES(sweep.lock(), "a single \"speaker\"");
    }
};

GATEHOUSE_TEST(DegenerateSweepTest)

} // namespace gatehouse::test

#include "DegenerateSweepTest.moc"
