#include "core/io/Sha256.h"
#include "core/io/Version.h"
#include "core/report/Disagreements.h"
#include "core/study/Verify.h"
#include "core/sweep/SweepKind.h"
#include "tests/support/Check.h"
#include "tests/support/Recompute.h"
#include "tests/support/SmallSweep.h"

namespace gatehouse::test {
namespace {

RunOutcome runWith(const Path& study, unsigned threads = 0) {
    Job job(threads);
    return run(sweep::kind(), study, job);
}

void freezeBy(const SmallSweep& sweep, const std::string& by, const std::string& reason) {
    Job job;
    freeze(sweep::kind(), sweep.study(), by, reason, job);
}

} // namespace

class LifecycleTest : public QObject {
    Q_OBJECT

private slots:
    void computesAgainOnlyIfSomethingHasChanged() {
        SmallSweep sweep;
        sweep.set("/columns/late", R"("late.csv")");
        const std::string headline = sweep.lock().headline;
        const auto computes = [&] {
            bool scored = false;
            Job job(1, [&](const std::string& stage, std::size_t, std::size_t) { scored |= stage == "Deciding"; });
            const RunOutcome outcome = run(sweep::kind(), sweep.study(), job);
            return std::pair(scored, outcome.report.headline);
        };
        QVERIFY(computes() == std::pair(false, headline));
        sweep.exportColumn("b", 1, 7);
        QVERIFY(computes().first);
        sweep.write("data/late.csv", sweep.read("data/a.csv"));
        QVERIFY(computes().first);
        std::filesystem::remove(sweep / "study/report.json");
        QVERIFY(computes().first);
        sweep.set("/title", R"("Amended")");
        sweep.freezePlan();
        QVERIFY(computes().first);
        QVERIFY(!computes().first);

        Ledger ledger = Study(sweep.study()).ledger();
        Event byOtherCode = ledger.events.back();
        ledger.events.pop_back();
        byOtherCode.version = programVersion() + std::string("+0123456789");
        const std::string lines = sweep.read("study/ledger.jsonl");
        sweep.write("study/ledger.jsonl",
                    lines.substr(0, lines.rfind('\n', lines.size() - 2) + 1) + ledger.lineFor(byOtherCode));
        QVERIFY(computes().first);
        QCOMPARE(Study(sweep.study()).events().back().version, byOtherCode.version);
    }

    void computesAgainAfterAnInputCouldNotBeRead() {
        SmallSweep sweep;
        sweep.set("/candidates/alone", R"({"column": "b"})");
        sweep.freezePlan();
        std::filesystem::rename(sweep / "data/b.csv", sweep / "b.csv");
        std::filesystem::create_directory(sweep / "data/b.csv");
        const RunOutcome refused = runWith(sweep.study());
        QCOMPARE(findNamed(refused.report.rows, "alone")->verdict, Verdict::Invalid);
        QCOMPARE(textOfProblems(sweep.verified()), "");
        std::filesystem::remove(sweep / "data/b.csv");
        std::filesystem::rename(sweep / "b.csv", sweep / "data/b.csv");
        VERIFY_CONTAINS(textOfProblems(sweep.verified()), "can now be read, run again");
        QVERIFY(!hasErrors(sweep.verified()));
        VERIFY_REFUSES(sweep.ratify({"Owner", refused.reportSha256, "Why not.", "good"}), "can now be read");
        const RunOutcome repaired = runWith(sweep.study());
        QVERIFY(findNamed(repaired.report.rows, "alone")->verdict != Verdict::Invalid);
    }

    void runsOnlyTheFrozenPlan() {
        SmallSweep sweep;
        VERIFY_REFUSES(runWith(sweep.study()), "not frozen yet");
        VERIFY_REFUSES(freezeBy(sweep, " ", ""), "Give your name");
        sweep.freezePlan();
        sweep.set("/title", "\"Other\"");
        const FolderContents before = sweep.contents();
        VERIFY_REFUSES(runWith(sweep.study()), "is not the frozen plan");
        VERIFY_REFUSES(freezeBy(sweep, "Owner", " "), "Give a reason");
        VERIFY_REFUSES(freezeBy(sweep, "Guest", "why"), "Only the owner");
        QCOMPARE(sweep.contents(), before);
        freezeBy(sweep, "OWNER", "a better title");
        QCOMPARE(runWith(sweep.study()).report.title, "Other");
        QCOMPARE(Study(sweep.study()).events()[1].reason, "a better title");
    }

    void freezesNoFaultyPlan() {
        SmallSweep sweep;
        sweep.set("/gates/gain/rules/hold", "\"delta.held.even > 0\"");
        VERIFY_REFUSES(sweep.freezePlan(), "matches no value");
        QVERIFY(!sweep.has("study/ledger.jsonl"));
    }

    void givesTheSameBytesAgainOnAnyThreadsAndPath() {
        const SmallSweep sweep;
        sweep.freezePlan();
        const std::string hash = runWith(sweep.study(), 1).reportSha256;
        QCOMPARE(sha256(sweep.read("study/report.json")), hash);
        const FolderContents before = sweep.contents();
        Job two(2);
        QVERIFY(recomputesTheSame(sweep::kind(), sweep.study(), two));
        QCOMPARE(sweep.contents(), before);

        const Scratch elsewhere;
        for (const auto& [name, text] : before) {
            elsewhere.write("moved/" + name, text);
        }
        Job three(3);
        QVERIFY(recomputesTheSame(sweep::kind(), elsewhere / "moved/study", three));
    }

    void keepsEveryDistinctReport() {
        SmallSweep sweep;
        sweep.lock();
        const std::string first = sweep.read("study/report.json");
        sweep.remove("/candidates/bad");
        sweep.lock();
        QCOMPARE(sweep.read("study/" + keptName(reportFile, sha256(first))), first);
        QVERIFY(sweep.read("study/report.json") != first);
        QCOMPARE(textOfProblems(sweep.verified()), "");
    }

    void namesOneChangedCharacterAndRefusesToRatify() {
        for (const auto& [file, from, to] : {std::tuple{"study/plan.json", "0.7", "0.8"},
                                             {"data/c.csv", "hold-7,", "hold-7,1"},
                                             {"study/report.json", "FAIL", "FAIl"},
                                             {"study/REPORT.md", "FAIL", "FAIl"},
                                             {"study/ledger.jsonl", "Owner", "Ownes"},
                                             {"study/ledger.jsonl", "Locked", "locked"}}) {
            const SmallSweep sweep;
            sweep.lock();
            const sweep::RulingRequest request = sweep.request();
            sweep.edit(file, from, to);
            const FolderContents before = sweep.contents();
            QVERIFY(hasErrors(sweep.verified()));
            QCOMPARE(sweep.verified().front().file, baseName(file));
            VERIFY_REFUSES(sweep.ratify(request), baseName(file));
            QCOMPARE(sweep.contents(), before);
        }
    }

    void noticesAnyChangedByteOfTheLedger() {
        const SmallSweep sweep;
        sweep.lock();
        const std::string ledger = sweep.read("study/ledger.jsonl");
        for (std::size_t at = 0; at < ledger.size(); at += 7) {
            std::string edited = ledger;
            edited[at] ^= 1;
            QVERIFY2(!Ledger::parse(edited).faults.empty(), edited.c_str());
        }
        VERIFY_CONTAINS(textOfProblems(Ledger::parse(ledger.substr(ledger.find('\n'))).faults), "does not follow");
    }

    void raisesNoFalseAlarm() {
        SmallSweep sweep;
        sweep.set("/columns/late", "\"late.csv\"");
        sweep.set("/candidates/late", R"({"column": "late"})");
        sweep.lock();
        sweep.ratify(sweep.request());
        for (const auto& [name, text] : sweep.contents()) {
            sweep.write(name, name.ends_with(".cbor") ? text : replacedAll(text, "\n", "\r\n")); // as git would
        }
        sweep.write("data/late.csv", sweep.read("data/c.csv"));
        const Problems found = sweep.verified();
        QVERIFY(std::ranges::all_of(found, [](const Problem& problem) { return problem.severity == Severity::Note; }));
        VERIFY_CONTAINS(textOfProblems(found), "late.csv: arrived after the ruling");
        VERIFY_CONTAINS(textOfProblems(found), "a.csv: differs only in its line endings");
    }

    void letsARecomputationDifferOnlyWithinRounding() {
        const Report locked = SmallSweep().lock();
        Report again = locked;
        const double cell = valueOf(locked, "good", "hold.even");
        again.rows[1].values.set("hold.even", cell + 0.0001);
        again.headline = "reworded";
        QCOMPARE(disagreements(locked, again), Names{});
        again.rows[1].values.set("hold.even", cell + 0.0002);
        again.rows[2].verdict = Verdict::Pass;
        again.decision->pick = "bad";
        QCOMPARE(disagreements(locked, again).size(), 3U);
    }

    void comparesListsInAReportsDetails() {
        const auto between = [](const char* locked, const char* now) {
            return joined(disagreements({.details = parseJson(locked, "locked")}, {.details = parseJson(now, "now")}));
        };
        const char* const round =
            R"({"clusters": [{"label": 2, "accepted_by": ["tight"], "passed": true}], "remarks": ["a"]})";
        QCOMPARE(between(round, replacedAll(round, "\"a\"", "\"reworded\"").c_str()), "");
        QCOMPARE(between(round, replacedAll(round, "2", "1").c_str()), "clusters[0].label is 1, not 2");
        VERIFY_CONTAINS(between(round, replacedAll(round, "tight", "loose").c_str()), "accepted_by[0]");
        VERIFY_CONTAINS(between(round, replacedAll(round, "true", "false").c_str()), "passed is false");
        QCOMPARE(between(round, R"({"clusters": []})"), "clusters has 0 items, not 1");
    }

    void savesNoPlanOverAnotherProgramsEdit() {
        const SmallSweep sweep;
        VERIFY_REFUSES(savePlan(sweep.study(), "what the editor loaded", "{}"), "changed by another program");
        VERIFY_REFUSES(newExample(sweep::kind().examples().front(), sweep.study()), "already holds something");
        VERIFY_REFUSES(Study(sweep / "data"), "is not a study");
    }
};

GATEHOUSE_TEST(LifecycleTest)

} // namespace gatehouse::test

#include "LifecycleTest.moc"
