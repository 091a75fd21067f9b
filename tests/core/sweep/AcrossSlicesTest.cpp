#include "tests/support/Check.h"
#include "tests/support/ComparedModels.h"
#include "tests/support/HeldBackSweep.h"

namespace gatehouse::test {

class AcrossSlicesTest : public QObject {
    Q_OBJECT

private slots:
    void boundsTheGapBetweenSlices() {
        SmallSweep sweep;
        sweep.set("/gates/gain/rules",
                  R"({"ratio": "hold.p_miss.worst[by=generator] <= 1 * hold.p_miss.best[by=generator]",
            "own": "hold.p_miss.spread[by=generator] <= 1", "gain": "delta.hold.*.spread[by=generator] > -9",
            "base": "current.hold.p_fa.worst[by=source] >= 0"})");
        sweep.set("/current/self_check", R"(["hold.p_miss.spread[by=generator] >= 0"])");
        const Report report = sweep.lock();
        const auto value = [&](const char* row, const std::string& name) { return valueOf(report, row, name); };
        const auto [best, worst] =
            std::minmax({value("bad", "hold[generator=g0].p_miss"), value("bad", "hold[generator=g1].p_miss"),
                         value("bad", "hold[generator=g2].p_miss")});
        QCOMPARE(value("bad", "hold.p_miss.worst[by=generator]"), worst);
        QCOMPARE(value("bad", "hold.p_miss.best[by=generator]"), best);
        VERIFY_NEAR(value("bad", "hold.p_miss.spread[by=generator]"), worst - best, 1e-12);
        VERIFY_NEAR(value("bad", "delta.hold.p_miss.spread[by=generator]"),
                    value("CURRENT", "hold.p_miss.spread[by=generator]") - (worst - best), 1e-12);
        QCOMPARE(value("bad", "current.hold.p_fa.worst[by=source]"),
                 std::max(value("CURRENT", "hold[source=s0].p_fa"), value("CURRENT", "hold[source=s1].p_fa")));
        QCOMPARE(rowOf(report, "bad").verdict, Verdict::Fail);
        QCOMPARE(rowOf(report, "bad").gates.at(0).rules.at(2).checks.size(), 3U); // both costs, and misses
        QCOMPARE(textOfProblems(sweep.verified()), "");
    }

    void knowsNoSpreadThatCouldOnlyBeZero() {
        SmallSweep sweep;
        sweep.set("/populations/hold/slices/set", R"("both")");
        for (const char* name :
             {"hold.p_fa.spread[by=generator]", "hold.even.spread[by=set]", "hold.even.spread[by=speaker]"}) {
            sweep.set("/gates/gain/rules/hold", fmt::format(R"("{} <= 0.1")", name));
            VERIFY_CONTAINS(sweep.problems(), "matches no value");
        }
    }

    void takesTheWorstInAMetricsOwnDirection() {
        ComparedModels models;
        models.writeSolvers();
        models.plan["gates"]["better"]["rules"] = {{"all", "test.accuracy.* >= 0"},
                                                   {"gain", "delta.test.accuracy.worst[by=topic] > 0"},
                                                   {"ends", "test.*.*[by=topic] >= 0"}};
        const Report report = models.lock();
        QCOMPARE(valueOf(report, "new", "test.accuracy.worst[by=topic]"), 0);
        QCOMPARE(valueOf(report, "new", "test.accuracy.spread[by=topic]"), 1);
        QCOMPARE(valueOf(report, "new", "delta.test.accuracy.worst[by=topic]"), -0.5);
        QVERIFY(valueOf(report, "new", "test.latency.worst[by=topic]") >
                valueOf(report, "new", "test.latency.best[by=topic]"));
        QCOMPARE(namesOf(rowOf(report, "new").gates.at(0).rules.at(0).checks),
                 (Names{"test.accuracy.p5", "test.accuracy.p50", "test.accuracy.p95"}));
    }

    void passesNobodyWhoSkipsASlice() {
        for (const bool skipsAll : {false, true}) {
            SmallSweep sweep;
            for (SmallSweep::Clip& clip : sweep.clips) {
                if (clip.set == "hold" && clip.generator == "g1" && (skipsAll || clip.speaker > "p1")) {
                    clip.scores.erase("c");
                }
            }
            sweep.writeData();
            sweep.set("/min_coverage", "0.5");
            sweep.set("/gates/gain/rules/hold", R"("hold.p_miss.spread[by=generator] <= 1")");
            if (skipsAll) { // a gate that decides nothing asks for no coverage
                sweep.set("/candidates/good", R"({"column": "c", "recorded": ["gain"]})");
            }
            const Row row = rowOf(sweep.lock(), "good");
            if (skipsAll) {
                QCOMPARE(row.gates.at(0).missing, Names{"hold.p_miss.spread[by=generator]"});
            } else {
                QCOMPARE(row.verdict, Verdict::Invalid);
                VERIFY_CONTAINS(row.reason, "of hold[generator=g1]; min_coverage");
            }
        }
    }

    void readsHeldBackRowsOnlyToConfirm() {
        HeldBackSweep sweep;
        sweep.set("/gates/holds/rules/even", R"("final.p_miss.spread[by=generator] > 1")");
        sweep.lock();
        sweep.confirm();
        VERIFY_CONTAINS(sweep.read("study/report.json"), "final.p_miss.spread[by=generator]");

        HeldBackSweep peeking;
        peeking.set("/gates/gain/rules/even", R"("final.p_miss.spread[by=generator] < 1")");
        VERIFY_CONTAINS(peeking.problems(), "reads held-back rows");
    }

    void leavesACostItsName() {
        SmallSweep sweep;
        sweep.set("/costs/worst", R"({"prior": 0.5, "false_alarm": 1, "miss": 1})");
        const Report report = sweep.lock();
        QCOMPARE(valueOf(report, "good", "delta.hold.worst"), valueOf(report, "good", "delta.hold.even"));
    }
};

GATEHOUSE_TEST(AcrossSlicesTest)

} // namespace gatehouse::test

#include "AcrossSlicesTest.moc"
