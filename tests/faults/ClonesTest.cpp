#include "core/io/Sha256.h"
#include "core/ledger/Journal.h"
#include "core/study/Lifecycle.h"
#include "core/study/Verify.h"
#include "core/sweep/SweepKind.h"
#include "tests/faults/TwoClones.h"
#include "tests/support/Check.h"
#include "tests/support/SmallSweep.h"

#include <future>

namespace gatehouse::test {
namespace {

/// Two clones of a study that has been run once.
struct SweepClones : TwoClones<SmallSweep> {
    SweepClones() {
        ours.lock();
        share();
    }
};

void dropLastLedgerLine(const SmallSweep& sweep) {
    const std::string ledger = sweep.read("study/ledger.jsonl");
    sweep.write("study/ledger.jsonl", ledger.substr(0, ledger.rfind('\n', ledger.size() - 2) + 1));
}

} // namespace

class ClonesTest : public QObject {
    Q_OBJECT

private slots:
    void letsOnlyOneOfManyCommandsRule() {
        const SmallSweep sweep;
        sweep.lock();
        const std::string hash = sweep.request().reportSha256;
        std::vector<std::future<CliResult>> racers;
        for (int racer = 0; racer < 6; ++racer) {
            Names line{racer % 2 == 0 ? "keep" : "ratify", sweep.study(), "--by", "Owner", "--report-sha256", hash};
            if (racer % 2 != 0) {
                line.insert(line.end(), {"--candidate", "good", "--reason", "few rows"});
            }
            racers.push_back(std::async(std::launch::async, [line] { return runCli(line); }));
        }
        QCOMPARE(std::ranges::count_if(racers, [](auto& racer) { return racer.get().status == 0; }), 1);
        QCOMPARE(Study(sweep.study()).events().size(), 3U);
        QCOMPARE(textOfProblems(sweep.verified()), "");
    }

    void refusesWhileAnotherWriterIsAtWork() {
        const SmallSweep sweep;
        sweep.lock();
        StudyWriter writer(sweep.study());
        VERIFY_REFUSES(sweep::keep(sweep.study(), sweep.request()), "another window or command");
        dropLastLedgerLine(sweep);
        VERIFY_REFUSES(writer.commit({.type = "keep"}, {}), "changed by another program");
    }

    void joinsTwoClonesAndKeepsEveryPostHocMark() {
        SweepClones clones;
        clones.theirs.set("/candidates/good/blend/a", "0.2");
        clones.theirs.lock();
        clones.ours.set("/candidates/late", R"({"column": "c"})");
        clones.ours.lock();
        QCOMPARE(clones.merge(), 1);
        VERIFY_CONTAINS(textOfProblems(clones.ours.verified()), "gatehouse-cli join");
        VERIFY_REFUSES(joinLedgers(sweep::kind(), clones.ours.study(), {}, "Guest"), "Only the owner");
        QCOMPARE(runCli({"join", clones.ours.study(), "--by", "Owner"}).status, 0);
        QVERIFY(!hasErrors(clones.ours.verified()));
        VERIFY_REFUSES(clones.ours.ratify(clones.ours.request()), "run again");

        clones.ours.set("/candidates/late", R"({"column": "c"})");
        const Report report = clones.ours.lock();
        VERIFY_CONTAINS(joined(rowOf(report, "good").postHoc), "it changed");
        VERIFY_CONTAINS(joined(rowOf(report, "late").postHoc), "was added");
        QCOMPARE(textOfProblems(clones.ours.verified()), "");
        VERIFY_REFUSES(joinLedgers(sweep::kind(), clones.ours.study(), {}, "Owner"), "nothing to join");
    }

    void letsOneRulingStandAndRefusesTwo() {
        for (const bool bothRule : {false, true}) {
            SweepClones clones;
            clones.ours.set("/candidates/good/blend/a", "0.2");
            clones.ours.lock();
            clones.theirs.ratify(clones.theirs.request());
            if (bothRule) {
                sweep::keep(clones.ours.study(), clones.ours.request());
            }
            clones.merge();
            const FolderContents before = clones.ours.contents();
            const std::string refusal =
                refusalOf([&] { joinLedgers(sweep::kind(), clones.ours.study(), {}, "Owner"); });
            VERIFY_CONTAINS(refusal, bothRule ? "two rulings" : "(no refusal)");
            QCOMPARE(clones.ours.contents() == before, bothRule);
            QCOMPARE(hasErrors(clones.ours.verified()), bothRule);
            VERIFY_CONTAINS(textOfProblems(clones.ours.verified()), bothRule ? "join" : "the pick is post hoc");
            QCOMPARE(clones.ours.read("study/report.json") == clones.theirs.read("study/report.json"), !bothRule);
        }
    }

    void joinsASyncedCopyOnlyWithItsKeptFiles() {
        SweepClones clones;
        clones.theirs.set("/title", "\"Theirs\"");
        clones.theirs.lock();
        const Path other = clones.theirs / "study/ledger.jsonl";
        VERIFY_REFUSES(joinLedgers(sweep::kind(), clones.ours.study(), other, "Owner"), "nor its copy");
        std::filesystem::copy(clones.theirs / "study/kept", clones.ours / "study/kept",
                              std::filesystem::copy_options::skip_existing | std::filesystem::copy_options::recursive);
        clones.ours.write("study/REPORT.md", "my note");
        VERIFY_CONTAINS(joinLedgers(sweep::kind(), clones.ours.study(), other, "Owner").summary,
                        "Replaced REPORT.md, plan.json");
        QCOMPARE(clones.ours.read("study/join-backups/REPORT-" + sha256("my note").substr(0, 16) + ".md"), "my note");
        SmallSweep unrelated;
        unrelated.set("/title", "\"Unrelated\"");
        unrelated.freezePlan();
        VERIFY_REFUSES(joinLedgers(sweep::kind(), clones.ours.study(), unrelated / "study/ledger.jsonl", "Owner"),
                       "shares no event");
        QCOMPARE(clones.ours.read("study/plan.json"), clones.theirs.read("study/plan.json"));
    }

    void keepsItsLockThroughACheckoutThatChangesLineEndings() {
        const SweepClones clones;
        clones.share(true);
        VERIFY_CONTAINS(clones.theirs.read("study/ledger.jsonl"), "\r\n");
        QVERIFY(!hasErrors(clones.theirs.verified()));
        QCOMPARE(rowOf(clones.theirs.lock(), "good").postHoc, Names{});
        QCOMPARE(clones.theirs.ratify(clones.theirs.request()).type, "ratify");
    }

    void losesNoEarlierEntryToATornLine() {
        const Scratch scratch;
        appendToJournal(scratch / "j.jsonl", {{{"n", 1}}});
        const std::size_t first = scratch.read("j.jsonl").size();
        appendToJournal(scratch / "j.jsonl", {{{"n", 2}, {"text", "é"}}, {{"n", 3}}});
        const std::string whole = scratch.read("j.jsonl");
        for (std::size_t length = first; length < whole.size() - 1; ++length) {
            scratch.write("j.jsonl", whole.substr(0, length));
            QCOMPARE(readJournal(scratch / "j.jsonl").size(), 1U);
            appendToJournal(scratch / "j.jsonl", {{{"n", 4}}});
            QCOMPARE(compactJson(readJournal(scratch / "j.jsonl")), R"([{"n":1},{"n":4}])");
        }
        scratch.write("j.jsonl", "{\"n\"\n{\"n\": 2}\n");
        VERIFY_REFUSES(readJournal(scratch / "j.jsonl"), "j.jsonl:1");
    }
};

GATEHOUSE_TEST(ClonesTest)

} // namespace gatehouse::test

#include "ClonesTest.moc"
