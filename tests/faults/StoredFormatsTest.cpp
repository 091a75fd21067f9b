#include "core/catalog/Kinds.h"
#include "core/clusters/results/RoundResult.h"
#include "core/clusters/sheet/LabelsFile.h"
#include "core/study/Verify.h"
#include "core/sweep/ruling/SpotChecks.h"
#include "tests/driver/Driver.h"
#include "tests/support/Check.h"
#include "tests/support/Scratch.h"
#include "tests/support/SmallSweep.h"

namespace gatehouse::test {
namespace {

// The fixtures were written by format 1. They are never written again: a later version must open them as they are.
struct StoredFixtures : Scratch {
    StoredFixtures() {
        std::filesystem::copy(sourceFolder() / "tests/fixtures/format-1", path(),
                              std::filesystem::copy_options::recursive);
    }
};

} // namespace

class StoredFormatsTest : public QObject {
    Q_OBJECT

private slots:
    void verifiesAndOpensAStudyOfEachKind() {
        const StoredFixtures stored;
        for (const auto& [name, lastEvent] :
             {std::pair{"sweep", "ratify"}, {"clusters", "apply"}, {"features", "apply"}, {"sealed", "sheet"}}) {
            const Study study(stored / name);
            Job job;
            QCOMPARE(textOfProblems(verify(kindOf(study), study, job)), "");
            QCOMPARE(study.events().back().type, lastEvent);
            Driver driver;
            driver.open(study.folder());
            for (const QString& page : driver.window().study()->pageTitles()) {
                driver.goTo(page);
                QVERIFY2(!driver.isShown("messageBanner"), qPrintable(page));
            }
        }
        QCOMPARE(sweep::spotChecksOf(Study(stored / "sweep")).at(0).mark, "unsure");
    }

    void unblindsAStoredRoundWithAStoredLabelsFile() {
        const StoredFixtures stored;
        QCOMPARE(clusters::openSheetZip(stored / "SHEET.zip").value().clusters.size(), 14U);
        QCOMPARE(runCli({"labels", stored / "sealed", "--round", "first", stored / "labels.json"}).status, 0);
        QCOMPARE(runCli({"unblind", stored / "sealed", "--round", "first", "--by", "Owner"}).status, 0);
        QCOMPARE(stored.json("sealed/report.json").at("rounds").at("first").at("values"),
                 stored.json("clusters/report.json").at("rounds").at("first").at("values"));
    }

    // Its sheet is half labelled, and was drawn from sets that today's reading of the same files would not give.
    void endsAStoredRoundWhoseInputsAreReadDifferentlyNow() {
        const StoredFixtures stored;
        QCOMPARE(runCli({"run", stored / "literal"}).status, 0);
        const Json sheet = stored.json("literal/rounds/first/sheet.json");
        std::string rest = "id,label\n";
        for (std::size_t i = 2; i < sheet.at("clusters").size(); ++i) {
            rest += textOf(sheet.at("clusters").at(i), "id") + ",0\n";
        }
        stored.write("rest.csv", rest);
        QCOMPARE(
            runCli({"labels", stored / "literal", stored / "rest.csv", "--round", "first", "--reader", "Reader"}).err,
            "");
        QCOMPARE(runCli({"unblind", stored / "literal", "--round", "first", "--by", "Owner"}).status, 0);
        QCOMPARE(runCli({"verify", stored / "literal"}).status, 0);

        const Report report = Study(stored / "literal").lockedReport();
        QCOMPARE(joined(namesOf(report.rows)), "all/0, all/1, all/2, all/3, good/2, good/3, big/2, big/3");
        const clusters::RoundResult result = clusters::roundResultsOf(report).at(0);
        QCOMPARE(result.row.values.find("good.all.accepted"), 5);
        QCOMPARE(result.row.values.find("good.all.positives2"), 2);
        QCOMPARE(result.row.values.find("good.all.situations"), 0);
        QCOMPARE(result.row.verdict, Verdict::Fail);
        QVERIFY(result.row.postHoc.empty() && result.postHocGates.empty());
    }

    void noticesThatAStoredStudysItemsWereSorted() {
        const StoredFixtures stored;
        const std::string items = stored.read("clusters/scenes.jsonl");
        const auto lines = linesOf(trimmed(items));
        stored.write("clusters/scenes.jsonl", joined(Names(lines.rbegin(), lines.rend()), "\n"));
        VERIFY_CONTAINS(runCli({"run", stored / "clusters"}).err, "no longer line up");
    }

    void namesACorrectionAndLetsTheRulingStand() {
        const StoredFixtures stored;
        const Path ruled = stored / "cohort-on-fit-rows";
        const CliResult verified = runCli({"verify", ruled});
        QCOMPARE(verified.status, 0);
        VERIFY_CONTAINS(verified.err, "has been corrected since version 0.1.0");
        VERIFY_CONTAINS(verified.err, "The ruling stands");
        QCOMPARE(runCli({"export", ruled, "--to", stored / "ruled.zip"}).status, 0);
        QCOMPARE(runCli({"export", ruled, "--to", stored / "ruled.html"}).status, 0);
        VERIFY_CONTAINS(stored.read("ruled.html"), "cannot be computed again as it was");
        QCOMPARE(runCli({"new", stored / "next", "--from", ruled}).status, 0);
        Driver driver;
        driver.open(ruled);
        for (const QString& page : driver.window().study()->pageTitles()) {
            driver.goTo(page);
            QVERIFY2(!driver.isShown("messageBanner"), qPrintable(page));
        }
        QVERIFY(callsFor(driver.session().locks().value(), Remedy::Recompute));
        QCOMPARE(driver.text("lockState"), "! see the warning");
    }

    void ratifiesNoPickThatACorrectionOverturns() {
        const StoredFixtures stored;
        const Path open = stored / "thin-class";
        const std::string report = Study(open).recordedHash(reportFile);
        VERIFY_CONTAINS(runCli({"show", open}).err, "new is INVALID, not PASS [its columns cover 4 of the 6 positives");
        VERIFY_CONTAINS(runCli({"ratify", open, "--candidate", "new", "--by", "Owner", "--report-sha256", report}).err,
                        "has been corrected");
        VERIFY_CONTAINS(runCli({"run", open}).out, "new went from PASS to INVALID");
        QCOMPARE(Study(open).lockedReport().rows.at(1).postHoc, Names{});
        QCOMPARE(runCli({"verify", open}).err, "");
    }

    void blamesNoCorrectionForThisVersionsReport() {
        const SmallSweep sweep;
        Report forged = sweep.lock();
        forged.rows.at(2).verdict = Verdict::Pass;
        StudyWriter(sweep.study()).commit({.type = "run"}, {{reportFile, prettyJson(toJson(forged))}});
        QVERIFY(hasErrors(sweep.verified()));
        VERIFY_CONTAINS(textOfProblems(sweep.verified()), "a recomputation disagrees: bad is FAIL");
    }

    void warnsInTheWindowThatACorrectionChangesTheReport() {
        const StoredFixtures stored;
        Driver driver;
        driver.open(stored / "thin-class");
        VERIFY_CONTAINS(driver.text("lockBanner"), "A correction to Gatehouse changes this report");
        driver.goTo("Ledger");
        VERIFY_CONTAINS(driver.text("findings"), "new is INVALID, not PASS");
        driver.screenshot("corrected");
    }
};

GATEHOUSE_TEST(StoredFormatsTest)

} // namespace gatehouse::test

#include "StoredFormatsTest.moc"
