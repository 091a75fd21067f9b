// What one study showed, as the studies around it know it.
#include "core/seen/Neighbours.h"

#include "core/seen/Wear.h"
#include "core/study/Verify.h"
#include "core/sweep/SweepKind.h"
#include "core/sweep/brief/BriefWords.h"
#include "tests/core/features/SmallScreen.h"
#include "tests/support/NextStudy.h"
#include "tests/support/Recompute.h"
#include "tests/support/SmallSweep.h"

namespace gatehouse::test {
namespace {

struct Street : SmallSweep {
    using SmallSweep::SmallSweep;

    Job job;

    /// Writes the small plan into another folder, under that title.
    void draft(const std::string& folder, const std::string& patch = "{}") const {
        Json plan = json("study/plan.json");
        plan["title"] = folder;
        plan["data"] = (path() / "data").lexically_relative(path() / folder).string();
        plan.merge_patch(Json::parse(patch));
        write(folder + "/plan.json", prettyJson(plan));
    }
    Report lockIn(const std::string& folder) {
        freeze(sweep::kind(), path() / folder, "Owner", "again", job);
        return run(sweep::kind(), path() / folder, job).report;
    }
    Report sibling(const std::string& folder, const std::string& patch = "{}") {
        draft(folder, patch);
        return lockIn(folder);
    }
    void follow(const std::string& from, const std::string& folder) {
        newStudyFrom(sweep::kind(), Study(path() / from), path() / folder, job);
        draft(folder);
    }
    std::string cautionsIn(const std::string& folder) {
        const sweep::LockedSweep locked(Study(path() / folder), job);
        std::string words;
        for (const sweep::Caution& caution : sweep::briefOf(locked, "good", job).cautions) {
            words += sweep::cautionInWords(caution) + "\n";
        }
        return words;
    }
    void change(const std::function<void(Clip&)>& how) {
        std::ranges::for_each(clips, how);
        writeData();
    }
    void holdSomeBack() {
        set("/populations/hold/hold_back", R"({"name": "final", "share": 0.4, "seed": 1})");
        set("/gates/sure", R"({"rules": {"gain": "delta.final.even > 0"}})");
        set("/decision", R"({"lowest": "hold.even", "confirm": ["sure"]})");
    }
    void retrain(const std::string& column) {
        change([&](Clip& clip) { clip.scores[column] += hashOfText(clip.id) % 20 / 10.0; });
    }
    CliResult score(const std::string& column, const Names& more) const {
        Names arguments{"score", path() / "data" / (column + ".csv"), path() / "data/key.csv", "--replicates", "0"};
        arguments.insert(arguments.end(), more.begin(), more.end());
        return runCli(arguments);
    }
};

std::string marksOf(const Report& report, const std::string& row = "good") {
    return joined(rowOf(report, row).postHoc, "; ");
}

} // namespace

class NeighboursTest : public QObject {
    Q_OBJECT

private slots:
    void aSiblingKnowsTheColumnsInAnyRule() {
        Street street;
        QCOMPARE(valueOf(street.lock(), "good", "hold.looks"), 0);
        const Report next = street.sibling("next", R"({"candidates": {"good": {"blend": {"a": 0.31, "b": 0.01}}}})");
        QCOMPARE(marksOf(next), R"(all its columns had been seen on hold, in "Small")");
        QCOMPARE(valueOf(next, "good", "hold.looks"), 3);
        VERIFY_CONTAINS(street.cautionsIn("next"), R"(3 rules had been shown on hold already, in "Small")");
        QCOMPARE(valueOf(street.sibling("third"), "CURRENT", "hold.looks"), 4);
        QVERIFY(street.cautionsIn("study").find("Rows used before") == std::string::npos);
    }

    void wornRowsAreNamedBeforeFreezing() {
        Street street;
        street.sibling("before");
        VERIFY_CONTAINS(street.problems(), R"(3 rules had been shown on hold already, in "before". A pick that)");
        street.holdSomeBack();
        VERIFY_CONTAINS(street.problems(), R"(on final already, in "before". Holding those rows back now)");
    }

    void aNewColumnIsCleanOnWornRows() {
        Street street;
        street.lock();
        street.retrain("c");
        const Report next = street.sibling("next", R"({"gates": {"gain": {"rules": {"new": "hold.looks <= 2"}}}})");
        QCOMPARE(marksOf(next), "");
        QVERIFY(contains(rowOf(next, "good").failed, "gain/new"));
        VERIFY_CONTAINS(marksOf(next, "bad"), "had been seen");
    }

    void freshRowsAreCleanWhateverGuardsAreWorn() {
        Street street;
        street.lock();
        street.change([](SmallSweep::Clip& clip) {
            if (clip.set == "hold" && clip.source == "s0") {
                clip.id += "-new";
                clip.set = "fresh";
            }
        });
        const std::string patch = R"({"populations": {"fresh": {"rows": "key.csv", "where": {"set": "fresh"}}},
            "gates": {"gain": {"rules": {"fresh": "delta.fresh.even >= 0.1", "fit": "delta.fit.even > 0", "hold": )";
        const Report guarded = street.sibling("guarded", patch + R"("delta.hold.even >= -0.01"}}}})");
        QCOMPARE(marksOf(guarded), "");
        QCOMPARE(valueOf(guarded, "good", "fresh.looks"), 0);
        QCOMPARE(valueOf(guarded, "good", "hold.looks"), 3);
        QVERIFY(street.cautionsIn("guarded").find("shown on hold") == std::string::npos);
        std::filesystem::remove_all(street / "guarded");
        VERIFY_CONTAINS(marksOf(street.sibling("demanded", patch + R"("delta.hold.even > 0"}}}})")), "seen on hold");
    }

    void whatANeighbourShowsLaterChangesNothing() {
        Street street;
        street.lock();
        street.sibling("next");
        QVERIFY(recomputesTheSame(sweep::kind(), street.study(), street.job));
        street.set("/candidates/late", R"({"blend": {"b": 0.5, "c": 0.5}})");
        const Report again = street.lock();
        QCOMPARE(marksOf(again), "");
        QCOMPARE(valueOf(again, "good", "hold.looks"), 0);
        QCOMPARE(valueOf(again, "late", "hold.looks"), 3);
    }

    void aReportIsAFunctionOfItsOwnFolder() {
        Street street;
        street.lock();
        const std::string marks = marksOf(street.sibling("next"));
        std::filesystem::remove_all(street.study());
        QCOMPARE(textOfProblems(verify(sweep::kind(), Study(street / "next"), street.job)), "");
        QVERIFY(recomputesTheSame(sweep::kind(), street / "next", street.job));
        QCOMPARE(marksOf(Study(street / "next").lockedReport()), marks);
    }

    void aFollowerElsewhereRemembersItsWholeLine() {
        Street street;
        street.lock();
        street.follow("study", "far/second");
        street.follow("far/second", "farther/third");
        street.draft("unrelated/alone");
        std::filesystem::remove_all(street / "far");
        street.change([](SmallSweep::Clip& clip) { clip.scores["c"] *= 2; });
        VERIFY_CONTAINS(marksOf(street.lockIn("farther/third")), R"(in "Small")");
        QCOMPARE(marksOf(street.lockIn("unrelated/alone")), "");
    }

    void aDraftElsewhereLearnsWhatItsParentShowsLater() {
        Street street;
        street.freezePlan();
        street.follow("study", "far/second");
        street.lock();
        std::filesystem::rename(street.study(), street / "renamed");
        VERIFY_CONTAINS(marksOf(street.lockIn("far/second")), R"(in "Small")");
    }

    void copiesAndTwinsAreNoNeighbours() {
        Street street;
        const auto copyTo = [&](const std::string& folder) {
            std::filesystem::copy(street.study(), street / folder, std::filesystem::copy_options::recursive);
        };
        copyTo("twin");
        copyTo("saved again");
        copyTo("other data");
        street.freezePlan();
        copyTo("copy");
        street.lock();
        street.follow("study", "next");
        street.lockIn("next");
        QCOMPARE(textOfProblems(freeze(sweep::kind(), street / "twin", "Owner", "", street.job).warnings), "");
        QCOMPARE(marksOf(street.lockIn("twin")), "");
        QCOMPARE(street.read("twin/report.json"), street.read("study/report.json"));
        street.write("data/c.csv", street.read("data/c.csv") + "\n");
        QCOMPARE(marksOf(street.lockIn("saved again")), "");
        for (const char* folder : {"next", "twin", "saved again"}) {
            std::filesystem::remove_all(street / folder);
        }
        street.retrain("c");
        QCOMPARE(valueOf(street.lockIn("copy"), "good", "hold.looks"), 0);
        std::filesystem::remove_all(street / "copy");
        QCOMPARE(marksOf(street.lockIn("other data"), "bad"),
                 "all its columns had been seen on hold, in the folder study");
    }

    void aFailedSelfCheckHasShownCurrent() {
        Street street;
        street.set("/current", R"({"blend": {"a": 0.5, "c": 0.5}, "self_check": ["hold.even == 2"]})");
        QVERIFY(!street.lock().sound);
        street.set("/current", R"({"column": "a"})");
        const Report mended = street.lock();
        QCOMPARE(marksOf(mended), "all its columns had been seen on hold, in an earlier report");
        QCOMPARE(marksOf(mended, "bad"), "");
    }

    void savingFilesAgainMarksNothing() {
        Street street;
        street.lock();
        std::ranges::reverse(street.clips);
        street.writeData();
        QCOMPARE(marksOf(street.lock()), "");
        street.change([](SmallSweep::Clip& clip) { clip.speaker = clip.id == "hold-3" ? "other" : clip.speaker; });
        QCOMPARE(marksOf(street.lock()), "the populations changed after numbers were seen");
    }

    void shufflingAKeyUntilItPassesIsMarked() {
        Street street;
        street.remove("/populations/hold/resample");
        const double first = valueOf(street.sibling("far/trial", R"({"gates": {"gain": {"rules":
            {"hold": "delta.hold.even.p5 > 0"}}}})"),
                                     "good", "delta.hold.even.p5");
        street.set("/gates/gain/rules/hold", fmt::format("\"delta.hold.even.p5 > {}\"", first));
        Report report = street.lock();
        QCOMPARE(rowOf(report, "good").verdict, Verdict::Fail);
        for (int shuffle = 0; shuffle < 30 && report.pick() == nullptr; ++shuffle) {
            std::ranges::rotate(street.clips, street.clips.begin() + 131);
            street.writeData();
            report = street.lock();
        }
        VERIFY_CONTAINS(marksOf(report), "the populations changed");
    }

    void aDamagedNeighbourStopsNothing() {
        Street street;
        street.lock();
        street.write("junk/ledger.jsonl", "{\"event\": 3}\n");
        for (const auto& entry : std::filesystem::directory_iterator(street.study() / keptFolder)) {
            street.write(entry.path(), "lost");
        }
        VERIFY_CONTAINS(marksOf(street.sibling("next")), R"(in "Small")");
    }

    void aStudyOfTheFirstVersionIsANeighbourToo() {
        const Scratch folder;
        Job job;
        std::filesystem::copy(sourceFolder() / "tests/fixtures/format-1/sweep", folder / "old",
                              std::filesystem::copy_options::recursive);
        Json plan = planDocument(folder.read("old/plan.json")).json();
        plan["title"] = "New";
        plan["data"] = "../old/data";
        plan["candidates"]["good"]["blend"]["a"] = 0.29;
        folder.write("new/plan.json", prettyJson(plan));
        freeze(sweep::kind(), folder / "new", "Owner", "", job);
        VERIFY_CONTAINS(marksOf(run(sweep::kind(), folder / "new", job).report), "had been seen on hold");
    }

    void scoreLeavesALookInTheStudyThatItIsTold() {
        Street street;
        QCOMPARE(street.score("c", {}).status, 0);
        QVERIFY(!street.has("study/ledger.jsonl"));
        for (const char* column : {"b", "b"}) {
            QCOMPARE(street.score(column, {"--study", street.study()}).status, 0);
        }
        QCOMPARE(Study(street.study()).events().size(), 1U);
        const Report report = street.lock();
        QCOMPARE(marksOf(report, "bad"), "all its columns had been seen on hold, in a call of score");
        QCOMPARE(marksOf(report), "");
        QCOMPARE(valueOf(report, "good", "hold.looks"), 1);

        street.ratify(street.request());
        street.retrain("b");
        QCOMPARE(street.score("b", {"--study", street.study()}).status, 0);
        QVERIFY(!hasErrors(street.verified()));
        VERIFY_CONTAINS(marksOf(street.sibling("next"), "bad"), "a call of score");
        VERIFY_CONTAINS(street.score("b", {"--study", street / "data"}).err, "is not a study");
    }

    void scoreDoesNotReadHeldBackRows() {
        Street street;
        street.holdSomeBack();
        street.freezePlan();
        const CliResult refused = street.score("c", {"--study", street.study()});
        VERIFY_CONTAINS(refused.err, "held back");
        QCOMPARE(refused.out, "");
        VERIFY_CONTAINS(street.score("c", {"--study", street.study(), "--strip-prefix", "hold-"}).err, "held back");
        street.write("data/rows.csv", "score\n" + joined(Names(120, "0.1\n0.9"), "\n"));
        VERIFY_CONTAINS(street.score("rows", {"--study", street.study(), "--by-row"}).err, "held back");
        street.draft("earlier", R"({"populations": {"hold": {"hold_back": null}}, "decision": null})");
        VERIFY_CONTAINS(street.score("c", {"--study", street / "earlier"}).err, "by the study in study");
        QCOMPARE(Study(street.study()).events().size(), 1U);
    }

    void wearCountsDistinctRulesByContent() {
        Street street;
        street.lock();
        street.retrain("c");
        street.sibling("z", R"({"populations": {"hold": null, "wild": {"rows": "key.csv", "where": {"set": "hold"}}},
                                "gates": {"gain": {"rules": {"hold": "delta.wild.even > 0"}}}})");
        const std::vector<Wear> wear = wearOf(studiesIn(street.path(), street.job));
        QCOMPARE(wear.size(), 2U);
        QCOMPARE(wear[1].names, (Names{"hold", "wild"}));
        QCOMPARE(wear[1].rules, 4U);
        QCOMPARE(wear[1].rows, 120U);
        QCOMPARE(wear[1].studies, (std::vector<std::size_t>{0, 1}));
    }

    void aRuleCountsOnceHoweverItsRowsAreCut() {
        Street street;
        street.sibling("halves", R"({"populations": {"hold": {"where": {"source": "s0"}},
            "other": {"rows": "key.csv", "where": {"set": "hold", "source": "s1"}}}})");
        QCOMPARE(valueOf(street.lock(), "good", "hold.looks"), 3);
    }

    void rowsThatAreDealtAgainStaySeen() {
        Street street(1, 600);
        Json thirds = Json::parse(R"({"populations": {"hold": {"where": {"speaker": ["p0", "p1", "p2"]}}}})");
        street.sibling("third", thirds.dump());
        street.draft("again", R"({"populations": {"hold": {"where": {"speaker": ["p0", "p3", "p6"]}}}})");
        std::filesystem::copy(street / "again", street / "early");
        QCOMPARE(marksOf(street.lockIn("early")), "");
        std::filesystem::remove_all(street / "early");
        thirds["populations"]["hold"]["where"]["speaker"] = {"p3", "p4", "p5"};
        street.sibling("another third", thirds.dump());
        VERIFY_CONTAINS(marksOf(street.lockIn("again")), "had been seen on hold");
    }

    void aTwinThatIsAmendedBeforeItRunsIsNone() {
        Street street;
        std::filesystem::copy(street.study(), street / "twin");
        street.lock();
        freeze(sweep::kind(), street / "twin", "Owner", "", street.job);
        street.edit("twin/plan.json", "0.7", "0.71");
        VERIFY_CONTAINS(marksOf(street.lockIn("twin")), "had been seen");
    }

    void whatFollowsTwinsIsNotExcused() {
        Street street;
        std::filesystem::copy(street.study(), street / "twin");
        street.lock();
        street.lockIn("twin");
        street.follow("study", "ours");
        street.follow("twin", "theirs");
        street.retrain("c");
        QCOMPARE(marksOf(street.lockIn("ours")), "");
        VERIFY_CONTAINS(marksOf(street.lockIn("theirs")), R"("ours")");
    }

    void scoreIsFollowedThroughStrippedIds() {
        Street street;
        street.score("b", {"--study", street.study(), "--strip-prefix", "hold-", "--subset", "hold"});
        VERIFY_CONTAINS(marksOf(street.lock(), "bad"), "a call of score");
    }

    void trainingRowsAreInSampleUnderAnyName() {
        Street street;
        street.set("/populations/trained", R"({"rows": "key.csv", "where": {"set": "hold", "source": "s0"}})");
        street.set("/columns/c", R"({"file": "c.csv", "in_sample": ["trained"]})");
        VERIFY_CONTAINS(rowOf(street.lock(), "good").reason, "was trained on hold");
    }

    void aFeatureIsItsCells() {
        SmallScreen screen;
        const auto lockIn = [&](const std::string& folder) {
            screen.plan["title"] = folder;
            screen.plan["data"] = "..";
            screen.write(folder + "/plan.json", prettyJson(screen.plan));
            freeze(features::kind(), screen / folder, "Owner", "", screen.job);
            return run(features::kind(), screen / folder, screen.job).report;
        };
        lockIn("first");
        screen.edit("rows.csv", "a,real,,s1,1,9,1.5,1\n", "");
        screen.write("rows.csv", screen.read("rows.csv") + "a,real,,s1,1,9,1.5,1\n");
        QCOMPARE(marksOf(lockIn("first"), "cue"), "");
        screen.edit("rows.csv", "cue", "renamed");
        screen.edit("rows.csv", "h,fake,g2,,0,4,1.5,8\n", "");
        screen.edit("rows.csv", "e,fake,g1,,3", "e,fake,g1,,7");
        const Report second = lockIn("second");
        QCOMPARE(marksOf(second, "renamed"), R"(its cells had been seen on these rows, in "first")");
        QCOMPARE(marksOf(second, "sharp1"), "");
    }
};

GATEHOUSE_TEST(NeighboursTest)

} // namespace gatehouse::test

#include "NeighboursTest.moc"
