#include "tests/faults/StoredRecords.h"

#include "core/clusters/models/Embed.h"
#include "core/clusters/results/RoundResult.h"
#include "core/ledger/KeptCopies.h"
#include "tests/driver/Driver.h"
#include "tests/support/Check.h"
#include "tests/support/FakeOllama.h"
#include "tests/support/Scratch.h"
#include "tests/support/SmallSweep.h"

namespace gatehouse::test {

class StoredRecordsTest : public QObject {
    Q_OBJECT

private slots:
    void verifiesAndOpensEveryPage() {
        const StoredRecords stored;
        for (const char* name : {"served", "built-in", "long"}) {
            const CliResult verified = runCli({"verify", stored / name});
            QCOMPARE(verified.err, "");
            QCOMPARE(verified.status, 0);
            Driver driver;
            driver.open(stored / name);
            for (const QString& page : driver.window().study()->pageTitles()) {
                driver.goTo(page);
                QVERIFY2(!driver.isShown("messageBanner"), qPrintable(page));
            }
        }
    }

    void countsReadersAndRepliesAsTheyWereRecorded() {
        const StoredRecords stored;
        const std::string progress = runCli({"round", stored / "served", "--round", "first"}).out;
        for (const char* line : {"First has labelled 9 of 9.", "Copy gave the very same answers as First",
                                 "Model is a model", "Withdrawn is withdrawn", "Absent is expected",
                                 "Settler has seen what the readers said", "Settled: 9 of 9."}) {
            VERIFY_CONTAINS(progress, line);
        }
        QCOMPARE(runCli({"unblind", stored / "served", "--round", "first", "--by", "Owner", "--anyway"}).status, 0);
        const Report report = Study(stored / "served").lockedReport();
        VERIFY_CONTAINS(report.headline, "PASS, model-labelled");
        VERIFY_NEAR(clusters::roundResultsOf(report).at(0).row.values.find("agreement.alpha").value_or(0), 0.79, 0.005);
        QCOMPARE(valueOf(report, "heaps/0", "FIT.j"), 0.5);
        QCOMPARE(textOf(report.details.at("judges").at("j"), "digest"), std::string(64, 'a'));
    }

    void knowsTheWeightsBehindStoredVectors() {
        const StoredRecords stored;
        FakeOllama server;
        const std::string endpoint = textOf(stored.json("served/plan.json").at("vectors"), "endpoint");
        stored.write("served/plan.json", replacedAll(stored.read("served/plan.json"), endpoint, server.endpoint()));
        const Study study(stored / "served");
        Job job;
        VERIFY_REFUSES(clusters::embedTexts(study, clusters::parsePlan(study.planOnDisk()), {"more"}, job),
                       "other weights (bbbbbbbb)");

        server.models.at(1).digest = std::string(64, 'b');
        const std::string vectors = stored.read("served/vectors.npy");
        std::filesystem::remove(stored / "served/vectors.npy");
        VERIFY_CONTAINS(joined(clusters::embedItems(stored / "served", job)), "of which 0 were asked for now");
        QVERIFY(stored.read("served/vectors.npy") == vectors);
    }

    void rebuildsAReportWithItsLuckFromStoredChanges() {
        const StoredRecords stored({"long"});
        const std::string text = stored.read("long/report.json");
        std::filesystem::remove(stored / "long/report.json");
        const Study study(stored / "long");
        const std::string hash = study.recordedHash(reportFile);
        QCOMPARE(KeptCopies(study).nameOf(reportFile, hash), keptChangesName(reportFile, hash));
        QVERIFY(study.recordedText(reportFile, hash) == text);
        // The gate takes 4 of 8 clusters, all labelled 2. One of the rest is labelled 1.
        const Values values = clusters::roundResultsOf(parseReport(text)).at(0).row.values;
        VERIFY_NEAR(values.find("themes.new.luck1").value_or(0), 5.0 / 70, 1e-6);
        VERIFY_NEAR(values.find("themes.new.luck2").value_or(0), 1.0 / 70, 1e-6);
    }

    void remembersThatAnInputWasUnreadable() {
        const StoredRecords stored({"unread"});
        const Path study = stored / "unread";
        const Report locked = Study(study).lockedReport();
        QCOMPARE(rowOf(locked, "second").verdict, Verdict::Invalid);
        const CliResult verified = runCli({"verify", study});
        VERIFY_CONTAINS(verified.out + verified.err, "second.csv: can now be read");
        QCOMPARE(runCli({"run", study}).status, 0);
        const Report repaired = Study(study).lockedReport();
        QCOMPARE(rowOf(repaired, "second").verdict, Verdict::Pass);
        QCOMPARE(runCli({"verify", study}).status, 0);
    }

    void knowsTheTextsBehindStoredVectors() {
        const StoredRecords stored({"long"});
        for (const std::string file : {"plan.json", "scenes.csv", "themes.csv", "novelty.csv", "ratings.csv",
                                       "vectors.npy", "embedded.sha256"}) {
            stored.write("draft/" + file, stored.read("long/" + file));
        }
        QCOMPARE(runCli({"check", stored / "draft"}).status, 0);
        stored.edit("draft/scenes.csv", " the ", " a ");
        const CliResult checked = runCli({"check", stored / "draft"});
        VERIFY_CONTAINS(checked.out + checked.err, "was made before scenes.csv was sorted or edited");
    }

    void placesTextsByAStoredReviewAndBuiltInVectors() {
        const StoredRecords stored;
        const Path study = stored / "built-in";
        QCOMPARE(runCli({"situations", study, "--to", stored / "situations.csv"}).status, 0);
        QCOMPARE(runCli({"assign", study, study / "scenes.csv", "--to", stored / "assigned.csv"}).status, 0);
        for (const char* line :
             {"abbey-ink-02,S04,Split off,", "dragon-tax-08,S01,Split,", "whale-city-01,S02,Added to,"}) {
            VERIFY_CONTAINS(stored.read("situations.csv"), line);
            VERIFY_CONTAINS(stored.read("assigned.csv"), line);
        }
    }
};

GATEHOUSE_TEST(StoredRecordsTest)

} // namespace gatehouse::test

#include "StoredRecordsTest.moc"
