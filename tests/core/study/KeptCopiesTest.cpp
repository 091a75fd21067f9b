#include "core/ledger/KeptCopies.h"

#include "core/io/Sha256.h"
#include "tests/support/Check.h"
#include "tests/support/SmallClusters.h"

namespace gatehouse::test {
namespace {

/// A study that has had a round on each of six sets, with every report that it locked.
struct LongStudy : SmallClusters {
    LongStudy() {
        for (int round = 1; round <= 6; ++round) {
            const std::string name = fmt::format("r{}", round);
            amend(compactJson(
                {{"sets", {{name, {{"kmeans", 6}, {"seed", round}}}}}, {"rounds", {{name, {{"sets", {name}}}}}}}));
            lock();
            reports.push_back(read("study/report.json"));
            labelRound(name);
            reports.push_back(read("study/report.json"));
        }
    }

    std::string changesOf(const std::string& text) const { return inStudy(keptChangesName(reportFile, sha256(text))); }

    Names reports;
};

} // namespace

class KeptCopiesTest : public QObject {
    Q_OBJECT

private slots:
    void keepsLaterReportsAsChangesAndGivesEachBack() {
        const LongStudy study;
        const std::string& last = study.reports.back();
        QVERIFY(!study.has(study.inStudy(keptName(reportFile, sha256(last)))));
        QVERIFY(study.read(study.changesOf(last)).size() < last.size() / 4);
        for (const std::string& report : study.reports) {
            QVERIFY(Study(study.study()).recordedText(reportFile, sha256(report)) == report);
        }
        QCOMPARE(study.verified(), "");

        const FolderContents before = study.contents();
        std::filesystem::remove(study / "study/report.json");
        VERIFY_CONTAINS(study.verified(), "or run again");
        QCOMPARE(runCli({"run", study.study()}).status, 0);
        QVERIFY(study.contents() == before);

        QCOMPARE(runCli({"export", study.study(), "--to", study / "package.zip"}).status, 0);
        QCOMPARE(runCli({"verify", study / "package.zip"}).status, 0);

        const std::string changes = study.read(study.changesOf(last));
        study.write(study.changesOf(last), replacedAll(changes, "\n", "\r\n"));
        QCOMPARE(study.verified(), "");
        for (const std::string& damaged :
             {changes + "+x\n", changes + "=1 99999999999\n", "from " + sha256(last) + "\n", std::string("from ../")}) {
            study.write(study.changesOf(last), damaged);
            VERIFY_CONTAINS(study.verified(), ".changes: this kept copy has changed");
        }
        std::filesystem::remove(study / study.changesOf(last));
        VERIFY_CONTAINS(study.verified(), "this kept copy is absent");

        study.write(study.changesOf(last), changes);
        const std::string ledger = study.read("study/ledger.jsonl");
        study.write("study/ledger.jsonl", ledger.substr(0, ledger.rfind('\n', ledger.size() - 2) + 1));
        VERIFY_CONTAINS(study.verified(), "has lost lines");
    }

    void readsChangesAsTheyWereFirstStored() {
        const Scratch scratch;
        const Names texts{"a\nb\nc\nd\n", "c\nd\n+new\na\n", "\n+new\na\n"};
        scratch.write("plan.json", "{}");
        scratch.write("kept/report-" + sha256(texts[0]).substr(0, 16) + ".json", texts[0]);
        scratch.write("kept/report-" + sha256(texts[1]).substr(0, 16) + ".changes",
                      "from " + sha256(texts[0]) + "\n=2 2\n++new\n=0 1\n");
        scratch.write("kept/report-" + sha256(texts[2]).substr(0, 16) + ".changes",
                      "from " + sha256(texts[1]) + "\n+\n=2 2\n");
        QCOMPARE(Study(scratch.path()).recordedText(reportFile, sha256(texts[2])), texts[2]);
    }
};

GATEHOUSE_TEST(KeptCopiesTest)

} // namespace gatehouse::test

#include "KeptCopiesTest.moc"
