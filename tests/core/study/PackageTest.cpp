#include "core/study/Package.h"

#include "core/exports/Export.h"
#include "core/io/TableReader.h"
#include "core/io/Zip.h"
#include "core/study/Verify.h"
#include "core/sweep/SweepKind.h"
#include "core/sweep/ruling/SpotChecks.h"
#include "tests/support/Check.h"
#include "tests/support/FakeOllama.h"
#include "tests/support/NextStudy.h"
#include "tests/support/SmallClusters.h"
#include "tests/support/SmallSweep.h"

namespace gatehouse::test {
namespace {

void exportSweep(const SmallSweep& sweep, const Path& file) {
    Job job;
    exportStudy(sweep::kind(), Study(sweep.study()), file, job);
}

/// The package again with some entries replaced or added, unpacked into `scratch`/study.
void unpackEdited(const Path& package, FolderContents entries, const Scratch& scratch) {
    ZipReader original(package);
    for (const std::string& name : original.names()) {
        entries.try_emplace(name, original.read(name).toStdString());
    }
    scratch.write("edited.zip", viewOf(zipOf([&](const AddZipEntry& add) {
                      for (const auto& [name, bytes] : entries) {
                          add(name, bytes);
                      }
                  })));
    Job job;
    unpackPackage(scratch / "edited.zip", scratch / "study", job);
}

} // namespace

class PackageTest : public QObject {
    Q_OBJECT

private slots:
    void carriesTheWholeStudyToAnotherMachine() {
        const Scratch elsewhere;
        std::string plan;
        {
            const SmallSweep sweep;
            sweep.lock();
            sweep::addSpotCheck(Study(sweep.study()), {"hold", "hold-1", "unsure", "", "Checker"});
            sweep.write("study/diary.txt", "private");
            plan = sweep.read("study/plan.json");
            QCOMPARE(runCli({"export", sweep.study(), "--to", elsewhere / "p.zip"}).status, 0);
        }
        QCOMPARE(runCli({"verify", elsewhere / "p.zip"}).status, 0);
        Job job;
        unpackPackage(elsewhere / "p.zip", elsewhere / "study", job);
        QCOMPARE(elsewhere.read("study/plan.json"), plan);
        QVERIFY(!elsewhere.has("study/diary.txt"));
        QCOMPARE(sweep::spotChecksOf(Study(elsewhere / "study")).size(), 1U);
        const RunOutcome again = run(sweep::kind(), elsewhere / "study", job);
        QVERIFY(!again.recorded);
        sweep::ratify(elsewhere / "study", {"Owner", again.reportSha256, "few rows", "good"}, job);
        newStudyFrom(sweep::kind(), Study(elsewhere / "study"), elsewhere / "next", job);
        QVERIFY(freeze(sweep::kind(), elsewhere / "next", "Owner", "", job).recorded);
    }

    void exportsEveryValueExactly() {
        const SmallSweep sweep;
        const Report report = sweep.lock();
        exportSweep(sweep, sweep / "all.CSV");
        TableReader table(readFile(sweep / "all.CSV"), "all.csv", {});
        QVERIFY(table.next() && table.next());
        QCOMPARE(table.number(table.require("delta.hold.even.p5")), valueOf(report, "good", "delta.hold.even.p5"));
    }

    void refusesToOverwriteTheStudyOrToPackABrokenLock() {
        const SmallSweep sweep;
        sweep.lock();
        VERIFY_REFUSES(exportSweep(sweep, sweep / "data/key.csv"), "own files or inputs");
        VERIFY_REFUSES(exportSweep(sweep, sweep / "study/REPORT.md"), "own files or inputs");
        VERIFY_REFUSES(exportSweep(sweep, sweep / "table.xlsx"), "must end in");
        sweep.edit("study/plan.json", "0.7", "0.8");
        VERIFY_REFUSES(exportSweep(sweep, sweep / "p.zip"), "has changed since it was frozen");
        exportSweep(sweep, sweep / "table.md");
        VERIFY_CONTAINS(sweep.read("table.md"), "Broken lock: plan.json");
    }

    void refusesToPackAChangedInput() {
        const SmallSweep sweep;
        sweep.lock();
        sweep.edit("data/key.csv", "hold", "Hold");
        VERIFY_REFUSES(exportSweep(sweep, sweep / "p.zip"), "key.csv: this input has changed");
        QVERIFY(!sweep.has("p.zip"));
    }

    void replacesNoPageThatAPersonMayHaveWrittenIn() {
        const SmallClusters small;
        const SmallClusters another;
        small.lock();
        another.lock();
        small.write("study/REVIEW.md", "my notes");
        for (const Path& page : {small / "study/REVIEW.md", small / "study/RESULTS.md", another / "study/REPORT.md"}) {
            VERIFY_CONTAINS(runCli({"export", small.study(), "--to", page}).err, "own files or inputs");
        }
        QCOMPARE(runCli({"export", small.study(), "--to", small / "REVIEW.md"}).status, 0);
        for (int twice = 0; twice < 2; ++twice) {
            QCOMPARE(runCli({"review", small.study()}).status, 0);
        }
        const std::vector<Path> backups(std::filesystem::directory_iterator(small / "study/review-backups"), {});
        QCOMPARE(backups.size(), 1U);
        QCOMPARE(readFile(backups[0]), "my notes");
    }

    void writesNothingOutsideItsFolder() {
        const SmallSweep sweep;
        sweep.lock();
        exportSweep(sweep, sweep / "p.zip");
        const Scratch scratch;
        for (const std::string& name :
             {std::string("../out.txt"), (scratch / "out.txt").string(), std::string(R"(a\..\..\out.txt)")}) {
            VERIFY_REFUSES(unpackEdited(sweep / "p.zip", {{name, "x"}}, scratch), "leads outside");
            QCOMPARE(scratch.contents().size(), 1U);
        }
        unpackEdited(sweep / "p.zip", {{".git/config", "x"}, {".pending/files.json", "x"}}, scratch);
        QVERIFY(!scratch.has("study/.git") && !scratch.has("study/.pending"));
    }

    void readsNothingOutsideItsFolder() {
        const SmallSweep sweep;
        sweep.lock();
        exportSweep(sweep, sweep / "p.zip");
        for (const std::string& entry :
             {std::string("../data/key.csv"), (sweep / "data/key.csv").string(), std::string()}) {
            const Scratch scratch;
            scratch.write("data/key.csv", sweep.read("data/key.csv"));
            unpackEdited(sweep / "p.zip", {{manifestFile, compactJson({{"inputs", {{"key.csv", entry}}}})}}, scratch);
            Job job;
            VERIFY_REFUSES(run(sweep::kind(), scratch / "study", job), "key.csv: is absent");
        }
    }

    void refusesADamagedArchiveWhole() {
        const SmallSweep sweep;
        sweep.lock();
        exportSweep(sweep, sweep / "p.zip");
        std::string bytes = sweep.read("p.zip");
        sweep.write("short.zip", bytes.substr(0, bytes.size() / 2));
        VERIFY_CONTAINS(runCli({"verify", sweep / "short.zip"}).err, "cut short");
        bytes[300] ^= 1;
        sweep.write("flipped.zip", bytes);
        Job job;
        VERIFY_REFUSES(unpackPackage(sweep / "flipped.zip", sweep / "copy", job), "is damaged");
        QVERIFY(!sweep.has("copy"));
    }
};

GATEHOUSE_TEST(PackageTest)

} // namespace gatehouse::test

#include "PackageTest.moc"
