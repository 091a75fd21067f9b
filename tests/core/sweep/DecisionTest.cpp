#include "core/sweep/table/Decision.h"

#include "tests/support/Check.h"
#include "tests/support/SmallSweep.h"

namespace gatehouse::test {
namespace {

std::string pickOf(const SmallSweep& sweep) {
    return sweep.lock().decision->pick;
}

/// The post hoc marks of a row after a run, `change`, and another run.
std::string marksAfter(const std::string& row, const std::function<void(SmallSweep&)>& change) {
    SmallSweep sweep;
    sweep.lock();
    change(sweep);
    return joined(rowOf(sweep.lock(), row).postHoc);
}

std::string marksAfterSetting(const std::string& row, const char* pointer, const char* json) {
    return marksAfter(row, [&](SmallSweep& sweep) { sweep.set(pointer, json); });
}

} // namespace

class DecisionTest : public QObject {
    Q_OBJECT

private slots:
    void picksThePasserThatDominates() {
        SmallSweep sweep;
        QCOMPARE(pickOf(sweep), "good");
        sweep.set("/gates/gain/rules/hold", "\"hold.even <= 1\"");
        QCOMPARE(pickOf(sweep), "good");
        sweep.set("/candidates/twin", R"({"blend": {"a": 0.3, "c": 0.7}, "gates": ["gain"]})");
        QCOMPARE(pickOf(sweep), "");
        sweep.set("/gates/gain/rules/hold", "\"hold.even < 0\"");
        VERIFY_CONTAINS(sweep.lock().headline, "KEEP · no candidate passes");
    }

    void picksTheFirstWithinTheTie() {
        SmallSweep sweep;
        sweep.set("/gates/gain/rules/hold", "\"hold.even <= 1\"");
        sweep.set("/candidates",
                  R"({"weak": {"column": "b", "gates": ["gain"]}, "strong": {"column": "c", "gates": ["gain"]}})");
        sweep.set("/decision", R"({"lowest": "hold.even"})");
        QCOMPARE(pickOf(sweep), "strong");
        const Report report = sweep.lock();
        const double gap = valueOf(report, "weak", "gap.hold.even");
        VERIFY_NEAR(gap, valueOf(report, "weak", "hold.even") - valueOf(report, "strong", "hold.even"), 1e-9);
        sweep.set("/decision/tie", exact(gap));
        QCOMPARE(pickOf(sweep), "weak");
        sweep.set("/decision/tie", exact(gap - 0.0001));
        QCOMPARE(pickOf(sweep), "strong");
    }

    void takesTheAddedStepOnlyIfItPassesAgainstThePick() {
        SmallSweep sweep;
        sweep.set("/gates/step", R"({"rules": {"r": "delta.hold.even >= -1"}})");
        sweep.set("/decision", R"({"lowest": "hold.even", "then": {"step": "veto", "gates": ["step"]}})");
        QCOMPARE(pickOf(sweep), "good+veto");
        const Report report = sweep.lock();
        QCOMPARE(report.baselines.at("good+veto"), "good");
        VERIFY_NEAR(valueOf(report, "good+veto", "delta.hold.even"),
                    valueOf(report, "good", "hold.even") - valueOf(report, "good+veto", "hold.even"), 1e-9);
        sweep.set("/gates/step/rules/r", "\"delta.hold.even >= 1\"");
        QCOMPARE(pickOf(sweep), "good");
    }

    void addsAblationsAsReadouts() {
        SmallSweep sweep;
        sweep.set("/current", R"({"blend": {"a": 1}, "steps": ["veto", "floor"]})");
        sweep.set("/candidates", R"({"vote": {"blend": {"a": 0.5, "b": 0.5}}})");
        sweep.set("/ablation", "true");
        const Report report = sweep.lock();
        QCOMPARE(joined(namesOf(report.rows)), "CURRENT, vote, without veto, without floor, without steps, equal vote");
        QCOMPARE(rowOf(report, "equal vote").verdict, Verdict::Readout);
        QCOMPARE(valueOf(report, "equal vote", "hold.auc"), valueOf(report, "vote", "hold.auc"));
    }

    void marksWhatChangedAfterNumbersWereSeen() {
        VERIFY_CONTAINS(marksAfterSetting("x", "/candidates/x", R"({"column": "c"})"), "was added");
        VERIFY_CONTAINS(marksAfterSetting("bad", "/candidates/bad/steps", R"(["veto"])"), "it changed");
        VERIFY_CONTAINS(marksAfter("bad", [](SmallSweep& sweep) { sweep.edit("data/b.csv", "fit-1,", "fit-1,0\nx,"); }),
                        "re-exported");
        VERIFY_CONTAINS(marksAfter("good", [](SmallSweep& sweep) { sweep.remove("/candidates/bad"); }),
                        "rival bad was removed");
        VERIFY_CONTAINS(marksAfterSetting("good", "/gates/gain/rules/hold", "\"delta.hold.even >= 0.11\""),
                        "the gates changed");
        VERIFY_CONTAINS(marksAfterSetting("good", "/decision", R"({"lowest": "hold.even"})"), "the decision changed");
        VERIFY_CONTAINS(marksAfterSetting("good", "/costs/brief/miss", "2"), "the costs changed");
        VERIFY_CONTAINS(marksAfterSetting("good", "/populations/hold/where/source", "\"s0\""),
                        "the populations changed");
        VERIFY_CONTAINS(marksAfterSetting("good", "/current/column", "\"b\""), "CURRENT changed");
    }

    void marksThePickWhenARivalThatSetTheGapIsWeakened() {
        SmallSweep sweep;
        sweep.set("/gates/gain/rules/near", "\"gap.hold.even <= 0.5\"");
        sweep.lock();
        sweep.set("/candidates/bad/steps", R"(["veto"])");
        VERIFY_CONTAINS(joined(rowOf(sweep.lock(), "good").postHoc), "gaps or luck are measured against");
        QCOMPARE(marksAfterSetting("good", "/candidates/bad/steps", R"(["veto"])"), "");
    }

    void marksThePickThatALateRivalSteers() {
        SmallSweep sweep;
        sweep.set("/gates/gain/rules/hold", R"("hold.even <= 1")");
        sweep.set("/candidates", R"({"weak": {"column": "b", "gates": ["gain"]}, "strong": {"column": "c"},
                                     "middle": {"blend": {"a": 0.6, "c": 0.4}, "gates": ["gain"]}})");
        const SmallSweep preview;
        preview.write("study/plan.json", sweep.read("study/plan.json"));
        const Report costs = preview.lock();
        const double tie = valueOf(costs, "weak", "hold.even") - valueOf(costs, "middle", "hold.even");
        sweep.set("/decision", R"({"lowest": "hold.even", "tie": )" + exact(tie) + "}");
        QCOMPARE(pickOf(sweep), "weak");
        sweep.set("/candidates/harmless", R"({"column": "a", "gates": ["gain"]})");
        QCOMPARE(rowOf(sweep.lock(), "weak").postHoc, Names{});
        sweep.set("/candidates/late", R"({"column": "c", "gates": ["gain"]})");
        VERIFY_CONTAINS(sweep.lock().headline, "PICK middle (post hoc)");
    }

    void marksThePickWhenALateRivalSetsGapsOrShrinksTheCommonRows() {
        const auto marksWithLateRival = [](const char* rule, bool lacksARow) {
            SmallSweep sweep;
            sweep.set("/gates/any", R"({"rules": {"r": ")" + std::string(rule) + R"("}})");
            sweep.set("/decision", R"({"lowest": "hold.even"})");
            if (lacksARow) {
                sweep.clips[130].scores.erase("b");
                sweep.writeData();
            }
            sweep.lock();
            sweep.set("/candidates/late", R"({"column": "b", "gates": ["any"]})");
            return joined(rowOf(sweep.lock(), "good").postHoc);
        };
        QCOMPARE(marksWithLateRival("hold.even <= 1", false), "");
        QCOMPARE(marksWithLateRival("hold.even < 0", true), "");
        VERIFY_CONTAINS(marksWithLateRival("hold.even <= 1", true), "rival late bears on");
        VERIFY_CONTAINS(marksWithLateRival("gap.hold.even <= 0", false), "rival late bears on");
    }

    void comparesTheRatesThatAWildcardNames() {
        SmallSweep sweep;
        sweep.set("/gates/gain/rules/hold", R"("hold.even <= 1")");
        const auto comparedUnder = [&](const std::string& pattern) {
            sweep.set("/decision", R"({"pareto": [")" + pattern + R"("]})");
            return sweep.lock().decision->compared.at(0).values.size();
        };
        QCOMPARE(comparedUnder("hold[generator=*].p_miss"), 3U);
        QCOMPARE(comparedUnder("hold.*"), 2U);
        VERIFY_REFUSES(comparedUnder("hold[generator=*].rows"), "is not a cost or an error rate");
    }

    void letsACohortGainALateColumnButNotChangeAnother() {
        SmallSweep sweep;
        sweep.set("/populations/noisy", R"({"rows": "cohort.csv", "inline": true})");
        sweep.write("data/cohort.csv", "id,label,a,c\n1,real,0,0\n2,fake,1,3\n");
        sweep.lock();
        sweep.write("data/cohort.csv", "id,label,a,c,b\n1,real,0,0,0\n2,fake,1,3,1\n");
        QCOMPARE(rowOf(sweep.lock(), "good").postHoc, Names{});
        sweep.edit("data/cohort.csv", "1,3", "1,4");
        VERIFY_CONTAINS(joined(rowOf(sweep.lock(), "good").postHoc), "c in noisy");
        sweep.edit("data/cohort.csv", "2,fake", "3,fake");
        VERIFY_CONTAINS(joined(rowOf(sweep.lock(), "good").postHoc), "the populations changed");
    }

    void keepsAMarkWhenTheChangeIsUndone() {
        const auto changeAndUndo = [](SmallSweep& sweep) {
            sweep.set("/candidates/good/blend/a", "0.2");
            sweep.lock();
            sweep.set("/candidates/good/blend/a", "0.3");
        };
        VERIFY_CONTAINS(marksAfter("good", changeAndUndo), "it changed");
    }

    void marksNothingInnocent() {
        QCOMPARE(marksAfterSetting("good", "/candidates/good/note", "\"reworded\""), "");
        QCOMPARE(marksAfterSetting("good", "/candidates/x", R"({"column": "c"})"), "");
        SmallSweep sweep;
        sweep.freezePlan();
        sweep.set("/columns/c", "\"late.csv\"");
        QCOMPARE(rowOf(sweep.lock(), "good").verdict, Verdict::NotRun);
        sweep.write("data/late.csv", sweep.read("data/c.csv"));
        VERIFY_CONTAINS(textOfProblems(sweep.verified()), "new export, run again");
        VERIFY_REFUSES(sweep.ratify({"Owner", sweep.request().reportSha256, "", "good"}), "new export");
        QCOMPARE(sweep.lock().headline, "PICK good · the only candidate that passes.");
        VERIFY_CONTAINS(Study(sweep.study()).events().back().summary, "good went from NOT RUN to PASS");
    }
};

GATEHOUSE_TEST(DecisionTest)

} // namespace gatehouse::test

#include "DecisionTest.moc"
