#include "core/report/TradeOffs.h"
#include "core/stats/Random.h"
#include "tests/support/Check.h"
#include "tests/support/SmallSweep.h"

namespace gatehouse::test {
namespace {

/// Takes column c's scores off the first `count` held-out clips that `wanted` accepts.
void leaveOut(SmallSweep& sweep, int count, const std::function<bool(const SmallSweep::Clip&)>& wanted) {
    for (SmallSweep::Clip& clip : sweep.clips) {
        if (clip.set == "hold" && wanted(clip) && count-- > 0) {
            clip.scores.erase("c");
        }
    }
    sweep.writeData();
}

} // namespace

class EnoughEvidenceTest : public QObject {
    Q_OBJECT

private slots:
    void holdsEachClassToItsCoverage() {
        for (const bool positive : {true, false}) {
            SmallSweep sweep(1, 400);
            leaveOut(sweep, 18, [&](const SmallSweep::Clip& clip) { return clip.positive == positive; });
            VERIFY_CONTAINS(sweep.problems(), positive ? "positives of hold" : "negatives of hold");
            QCOMPARE(rowOf(sweep.lock(), "good").verdict, Verdict::Invalid);
            sweep.set("/min_coverage", "0.85");
            QCOMPARE(rowOf(sweep.lock(), "good").verdict, Verdict::Pass);
        }
    }

    void holdsASliceToItsCoverageOnlyIfItDecides() {
        const auto verdictWith = [](const char* pointer, const char* json) {
            SmallSweep sweep(1, 400);
            leaveOut(sweep, 6, [](const SmallSweep::Clip& clip) { return clip.generator == "g1"; });
            sweep.set(pointer, json);
            const Row row = rowOf(sweep.lock(), "good");
            return std::string(spellingOf(row.verdict)) + " " + row.reason;
        };
        const char* const rule = "/gates/gain/rules/each";
        VERIFY_CONTAINS(verdictWith(rule, R"("hold[generator=g0].even < 1")"), "PASS");
        VERIFY_CONTAINS(verdictWith(rule, R"("hold[generator=*].p_miss < 1")"), "of hold[generator=g1]; min_coverage");
        VERIFY_CONTAINS(verdictWith(rule, R"("delta.hold[generator=g1].even > -1")"), "INVALID");
        VERIFY_CONTAINS(verdictWith(rule, R"("hold.even < 9 * hold[generator=g1].even")"), "INVALID");
        VERIFY_CONTAINS(verdictWith("/decision", R"({"lowest": "hold[generator=g1].even"})"), "INVALID");
    }

    void givesNoIntervalForAClassInFewerThanThreeGroups() {
        for (const int groups : {2, 3}) {
            SmallSweep sweep;
            int next = 0;
            for (SmallSweep::Clip& clip : sweep.clips) {
                clip.speaker = clip.positive ? "tts" + std::to_string(next++ % groups) : clip.speaker;
            }
            sweep.writeData();
            sweep.set("/gates/gain/rules/real", R"("delta.hold.even.p5 > 0")");
            const std::string cause = "its positives lie in only 2 groups";
            const Row row = rowOf(sweep.lock(), "good");
            const CliResult scored =
                runCli({"score", sweep / "data/c.csv", sweep / "data/key.csv", "--resample", "speaker", "--json"});
            QCOMPARE(row.verdict, groups == 2 ? Verdict::Invalid : Verdict::Pass);
            QCOMPARE(parseJson(scored.out, "score").contains("intervals"), groups == 3);
            for (const std::string& said : {row.reason, sweep.problems(), scored.out}) {
                QCOMPARE(said.find(cause) != std::string::npos, groups == 2);
            }
        }
    }

    void namesTheCandidateNearestToPassingAsClosest() {
        SmallSweep sweep;
        sweep.set("/candidates",
                  R"({"bad": {"column": "b", "gates": ["gain"]}, "good": {"column": "c", "gates": ["gain"]}})");
        const double gain = valueOf(sweep.lock(), "good", "delta.hold.even");
        sweep.set("/gates/gain/rules/hold", "\"delta.hold.even >= " + exact(gain + 0.01) + '"');
        VERIFY_CONTAINS(sweep.lock().headline, "Closest: good");
        sweep.set("/gates/gain/rules/only good fails", "\"delta.hold.even < " + exact(gain) + '"');
        VERIFY_CONTAINS(sweep.lock().headline, "Closest: good");
    }

    void comparesNoRivalsOnTooFewCommonRows() {
        SmallSweep sweep(1, 400);
        int positives = 0;
        for (SmallSweep::Clip& clip : sweep.clips) {
            if (clip.set == "hold" && clip.positive && ++positives <= 14) {
                clip.scores.erase(positives <= 7 ? "b" : "c"); // each alone is covered
            }
        }
        sweep.writeData();
        sweep.set("/gates/gain/rules/hold", R"("hold.rows > 0")");
        VERIFY_CONTAINS(sweep.lock().decision->reason, "too few of their rows are common");
        sweep.set("/gates/gain/rules/hold", R"("gap.hold.even <= 0.1")");
        VERIFY_CONTAINS(rowOf(sweep.lock(), "good").reason, "A gap needs min_coverage");
        sweep.set("/min_coverage", "0.9");
        QCOMPARE(sweep.lock().decision->pick, "good");
    }

    void holdsAnAddedStepToTheSlicesThatThePickPassedOn() {
        SmallSweep sweep(1, 400);
        int left = 6;
        for (SmallSweep::Clip& clip : sweep.clips) {
            clip.scores.erase(clip.set == "hold" && clip.generator == "g1" && left-- > 0 ? "b" : "");
        }
        sweep.writeData();
        sweep.set("/gates/gain/rules/each", R"("hold[generator=*].even < 1")");
        sweep.set("/gates/step", R"({"rules": {"any": "hold.rows > 0"}})");
        sweep.set("/decision", R"({"lowest": "hold.even", "then": {"step": "veto", "gates": ["step"]}})");
        const Report report = sweep.lock();
        QCOMPARE(report.decision->pick, "good");
        VERIFY_CONTAINS(rowOf(report, "good+veto").reason, "of hold[generator=g1]");
    }

    void refusesACohortOfFitRowsSavedWithFewerDigits() {
        SmallSweep sweep;
        Random random(1);
        std::string cohort = "id,label,a,c\n";
        for (SmallSweep::Clip& clip : sweep.clips) {
            clip.scores["a"] += random.uniform() / 10;
            clip.scores["c"] += random.uniform() / 10;
            cohort += clip.set != "fit"
                          ? ""
                          : fmt::format("copy/{},{},{:.4f},{:.4f}\n", clip.id, clip.positive ? "fake" : "real",
                                        clip.scores["a"], clip.scores["c"]);
        }
        sweep.writeData();
        sweep.write("data/cohort.csv", cohort);
        sweep.set("/populations/again", R"({"rows": "cohort.csv", "inline": true})");
        VERIFY_CONTAINS(sweep.problems(), "repeats the labels and scores");
    }

    void warnsOfRowsThatNoSliceHolds() {
        SmallSweep sweep;
        QCOMPARE(sweep.problems(), "");
        std::ranges::find_if(sweep.clips, [](const auto& clip) {
            return clip.set == "hold" && clip.positive;
        })->generator = "";
        sweep.writeData();
        VERIFY_CONTAINS(sweep.problems(), "1 row of hold has no generator");
    }
};

GATEHOUSE_TEST(EnoughEvidenceTest)

} // namespace gatehouse::test

#include "EnoughEvidenceTest.moc"
