#include "core/clusters/rounds/Roster.h"
#include "core/ledger/KeptCopies.h"
#include "tests/faults/FaultTrial.h"
#include "tests/faults/StoredRecords.h"
#include "tests/support/Check.h"

#include <QSysInfo>

namespace gatehouse::test {

class RecordFaultsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        if (QSysInfo::kernelType() != "linux") {
            QSKIP("Faults are injected through Linux's loader.");
        }
    }

    void leavesNoVectorsWithoutTheNoteOfTheirTexts() {
        const StoredRecords stored({"built-in"});
        for (const std::string file : {"plan.json", "scenes.csv"}) {
            stored.write("draft/" + file, stored.read("built-in/" + file));
        }
        std::filesystem::remove_all(stored / "built-in");
        QCOMPARE(
            firstDamageToFiles(stored, {"embed", stored / "draft"}, {"draft/vectors.npy", "draft/embedded.sha256"}),
            "");
    }

    void leavesNoActOnAReaderHalfDone() {
        const StoredRecords stored({"served"});
        const std::string study = stored / "served";
        QCOMPARE(firstDamageBy(stored, study,
                               {"reader", study, "Copy", "--round", "first", "--by", "Owner", "--rename", "Second",
                                "--reason", "a slip"}),
                 "");
    }

    void handsOutAWholePageAndExpectsItsReader() {
        const StoredRecords stored({"served"});
        const Path folder = stored / "served";
        const auto look = [&] {
            const Study study(folder);
            const bool isExpected = clusters::readerOf(clusters::History(study), "first", "Late").expected;
            return Names{stored.has("late.html") ? stored.read("late.html") : "absent", isExpected ? "expected" : ""};
        };
        QCOMPARE(
            firstDamageToParts(
                stored, {"sheet", folder, "--round", "first", "--reader", "Late", "--to", stored / "late.html"}, look),
            "");
    }

    void replacesATableWholeOrNotAtAll() {
        const StoredRecords stored({"built-in"});
        const std::string study = stored / "built-in";
        for (Names command : {Names{"map", study}, {"situations", study}, {"assign", study, study + "/scenes.csv"}}) {
            stored.write("table.csv", "an earlier table\n");
            command.insert(command.end(), {"--to", stored / "table.csv"});
            QCOMPARE(firstDamageToFiles(stored, command, {"table.csv"}), "");
        }
    }

    void keepsAReportAsChangesWholeOrNotAtAll() {
        const StoredRecords stored({"long"});
        const std::string study = stored / "long";
        stored.edit("long/plan.json", "take 8", "take 9");
        QCOMPARE(runCli({"freeze", study, "--by", "Owner", "--reason", "a title"}).status, 0);
        QCOMPARE(firstDamageBy(stored, study, {"run", study}), "");
        QVERIFY(stored.has("long/" + keptChangesName(reportFile, Study(study).recordedHash(reportFile))));
    }

    void losesNoSplitOrMoveOfAReview() {
        const StoredRecords stored({"built-in"});
        const std::string study = stored / "built-in";
        stored.edit("built-in/plan.json", "Scenes", "The same scenes");
        QCOMPARE(runCli({"freeze", study, "--by", "Owner", "--reason", "a title"}).status, 0);
        QCOMPARE(runCli({"run", study}).status, 0);
        const auto look = [&] {
            finishInterruptedWrite(study);
            const Study opened(study);
            return Names{opened.recordedHash("candidates.json") + stored.read("built-in/review.json")};
        };
        QCOMPARE(firstDamageToParts(stored, {"review", study}, look), "");
        const Json decisions = stored.json("built-in/review.json").at("decisions");
        QCOMPARE(compactJson(decisions.at(1).at("add")), R"(["corner-bistro-05"])");
        QCOMPARE(textOf(decisions.at(5), "name"), "Split off");
        QCOMPARE(firstDamageBy(stored, study, {"apply", study}), "");
    }
};

GATEHOUSE_TEST(RecordFaultsTest)

} // namespace gatehouse::test

#include "RecordFaultsTest.moc"
