#include "core/study/FolderHistory.h"

#include "core/review/ReviewPass.h"
#include "tests/core/features/SmallScreen.h"
#include "tests/core/series/Series.h"
#include "tests/support/SmallClusters.h"

namespace gatehouse::test {
namespace {

FolderHistory historyAt(const Path& folder) {
    Job job;
    return readHistory(folder, kindOf, job);
}

std::string waitsOf(const Path& study) {
    const FolderHistory history = historyAt(study.parent_path());
    const Standing& standing = *findNamed(history.studies, study.filename().string());
    Names waits;
    for (const Wait& wait : standing.waits) {
        waits.emplace_back(spellingOf(wait.what));
    }
    return joined(waits) + standing.damage;
}

std::string allThatHistorySays(const Path& folder) {
    return runCli({"history", folder}).out + runCli({"history", folder, "--json"}).out;
}

} // namespace

class FolderHistoryTest : public QObject {
    Q_OBJECT

private slots:
    void linesUpTheRulingsWithCurrentsCells() {
        SmallSweep sweep;
        const Report first = sweep.lock();
        sweep.ratify(sweep.request());
        sweep.clips[125].scores["c"] = sweep.clips[125].positive ? -9 : 9;
        sweep.exportColumn("d", 1, 5);
        const Path second = draftAfter(sweep.study(), {sweep / "data/d.csv"}, {{nextKeys::folder, "a-second"}}, true);
        const Report later = freezeAndRun(second);
        keepIn(second);
        draftAfter(second);
        std::filesystem::rename(sweep.study(), sweep / "z-first");
        std::filesystem::remove_all(sweep / "data");
        const FolderContents before = sweep.contents();

        const FolderHistory history = historyAt(sweep.path());
        QCOMPARE(namesOf(history.studies), (Names{"z-first", "a-second", "a-second-2"}));
        QCOMPARE(history.studies[1].follows, "z-first");
        QCOMPARE(history.studies[0].ruling.value().candidate, "good");
        const Standing::Cell& cell = history.studies[0].cells.at(0);
        QCOMPARE(cell.before, valueOf(first, "CURRENT", cell.name));
        QCOMPARE(cell.after, valueOf(first, "good", cell.name));
        QVERIFY(findNamed(history.studies[1].cells, "hold.brief")->remeasured);
        QVERIFY(!findNamed(history.studies[1].cells, "fit.brief")->remeasured);
        QCOMPARE(historyInWords(history).front(),
                 fmt::format("Over 2 rulings, CURRENT's hold.brief went from {} to {}, though its rows or scores "
                             "changed on the way.",
                             fixed(valueOf(first, "CURRENT", "hold.brief"), 4),
                             fixed(valueOf(later, "CURRENT", "hold.brief"), 4)));
        QCOMPARE(history.populations.at(0).studies, (Names{"z-first", "a-second"}));
        QVERIFY(history.populations.at(0).rules >= 5);
        QCOMPARE(Json(historyAt(second)), Json(history));
        QCOMPARE(parseJson(runCli({"history", sweep.path(), "--json"}).out, "output"), Json(history));
        QVERIFY(sweep.contents() == before);
    }

    void saysWhatASweepWaitsFor() {
        SmallSweep sweep;
        sweep.set("/columns/d", R"("d.csv")");
        sweep.set("/candidates/late", R"({"column": "d"})");
        sweep.set("/deadline", R"("2090-01-01T12:00:00+02:00")");
        QCOMPARE(waitsOf(sweep.study()), "freeze");
        sweep.freezePlan();
        QCOMPARE(waitsOf(sweep.study()), "run");
        sweep.lock();
        QCOMPARE(waitsOf(sweep.study()), "ruling, export");
        QCOMPARE(historyInWords(historyAt(sweep.path())).front(),
                 R"("Small" waits for a ruling by Owner, with the deadline 2090-01-01 10:00 UTC.)");
        sweep.exportColumn("d", 1, 5);
        QCOMPARE(waitsOf(sweep.study()), "run");
        sweep.set("/current/self_check", R"(["fit.even == 2"])");
        QCOMPARE(waitsOf(sweep.study()), "freeze");
        sweep.freezePlan();
        QCOMPARE(waitsOf(sweep.study()), "run");
        sweep.lock();
        QCOMPARE(waitsOf(sweep.study()), "freeze");
        keepIn(sweep.study());
        QCOMPARE(waitsOf(sweep.study()), "");
    }

    void showsNoHeldBackValue() {
        SmallSweep sweep;
        holdRowsBack(sweep, false);
        sweep.lock();
        QCOMPARE(waitsOf(sweep.study()), "confirmation");
        QVERIFY(allThatHistorySays(sweep.path()).find("hold") == std::string::npos);
        QCOMPARE(runCli({"confirm", sweep.study(), "--by", "Owner"}).status, 0);
        QCOMPARE(waitsOf(sweep.study()), "ruling");
        QVERIFY(allThatHistorySays(sweep.path()).find("hold.") == std::string::npos);
    }

    void followsARoundAndNamesNoCluster() {
        const SmallClusters small;
        small.addRound();
        small.amend(R"({"review": {"set": "made"}})");
        small.lock();
        QCOMPARE(waitsOf(small.study()), "sheet");
        small.sheet("first");
        QCOMPARE(waitsOf(small.study()), "readers");
        small.handIn("first", "Ann", small.trueLabels("first"));
        QCOMPARE(waitsOf(small.study()), "unblinding");
        const std::string said = allThatHistorySays(small.path());
        QVERIFY2(said.find("made") == std::string::npos && said.find("PASS") == std::string::npos, said.c_str());
        small.unblind("first");
        QCOMPARE(waitsOf(small.study()), "review");
    }

    void takesAnAppliedReviewForARuling() {
        SmallScreen study;
        study.screen();
        QCOMPARE(waitsOf(study.path()), "review");
        writeReviewPackage(features::kind(), study.path(), study.job);
        Json review = study.json("review.json");
        review["reviewer"] = "Reviewer";
        study.write("review.json", prettyJson(review));
        applyReview(features::kind(), study.path(), study.job);
        QCOMPARE(waitsOf(study.path()), "");
        QCOMPARE(historyAt(study.path()).studies.at(0).ruling.value().by, "Reviewer");
    }

    void listsDamagedStudiesBesideTheRest() {
        const SmallSweep sweep;
        sweep.lock();
        for (const char* copy : {"edited", "lost"}) {
            std::filesystem::copy(sweep.study(), sweep / copy, std::filesystem::copy_options::recursive);
        }
        sweep.edit("edited/ledger.jsonl", "Owner", "Other");
        std::filesystem::remove_all(sweep / "lost/kept");
        sweep.write("lost/report.json", "{}");
        sweep.write("garbled/plan.json", "{");
        sweep.write("unopened/ledger.jsonl/file", "");
        const FolderHistory history = historyAt(sweep.path());
        QCOMPARE(history.studies.size(), 5U);
        for (const Standing& study : history.studies) {
            QVERIFY2(study.damage.empty() == (study.name == "study"), study.name.c_str());
        }
        QCOMPARE(history.populations.at(0).studies.size(), 1U);
        QVERIFY(contains(historyInWords(history), "4 studies are damaged."));
        VERIFY_REFUSES(historyAt(sweep / "nowhere"), "is not a folder");
        VERIFY_CONTAINS(historyInWords(historyAt(sweep / "data")).front(), "no studies");
    }
};

GATEHOUSE_TEST(FolderHistoryTest)

} // namespace gatehouse::test

#include "FolderHistoryTest.moc"
