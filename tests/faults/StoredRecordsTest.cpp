#include "core/clusters/models/Embed.h"
#include "core/clusters/results/RoundResult.h"
#include "tests/driver/Driver.h"
#include "tests/support/Check.h"
#include "tests/support/FakeOllama.h"
#include "tests/support/Scratch.h"
#include "tests/support/SmallSweep.h"

namespace gatehouse::test {
namespace {

// Written by version 0.3, and never again. Every label in them is model-labelled, and their server was a stand-in.
struct StoredRecords : Scratch {
    StoredRecords() {
        std::filesystem::copy(sourceFolder() / "tests/fixtures/version-0.3", path(),
                              std::filesystem::copy_options::recursive);
        write("served/sealed/.gitignore", "*\n"); // which would keep the map out of this repository
    }
};

} // namespace

class StoredRecordsTest : public QObject {
    Q_OBJECT

private slots:
    void verifiesAndOpensEveryPage() {
        const StoredRecords stored;
        for (const char* name : {"served", "built-in"}) {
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
