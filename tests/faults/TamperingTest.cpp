#include "core/clusters/history/StudyFiles.h"
#include "core/exports/Export.h"
#include "core/study/Package.h"
#include "tests/driver/Driver.h"
#include "tests/support/Check.h"
#include "tests/support/FakeOllama.h"
#include "tests/support/SmallClusters.h"
#include "tests/support/SmallSweep.h"

namespace gatehouse::test {
namespace {

namespace fs = std::filesystem;
using Tampering = std::function<void(const SmallSweep&)>;

void cutLedger(const SmallSweep& sweep, std::size_t linesKept) {
    const std::string ledger = sweep.read("study/ledger.jsonl");
    std::size_t end = 0;
    for (; linesKept > 0; --linesKept) {
        end = ledger.find('\n', end) + 1;
    }
    sweep.write("study/ledger.jsonl", ledger.substr(0, end));
}

void removeKeptReviews(const SmallSweep& sweep) {
    for (const auto& [name, text] : sweep.contents()) {
        if (name.starts_with("study/kept/review")) {
            fs::remove(sweep / name);
        }
    }
}

/// Ways to make a ruled study with a post hoc pick look open or clean.
const std::vector<Tampering> tamperings{
    [](const SmallSweep& sweep) { fs::remove(sweep / "study/ledger.jsonl"); },
    [](const SmallSweep& sweep) {
        fs::remove(sweep / "study/ledger.jsonl");
        fs::remove_all(sweep / "study/kept");
    },
    [](const SmallSweep& sweep) { cutLedger(sweep, 2); },
    [](const SmallSweep& sweep) { cutLedger(sweep, 4); },
    [](const SmallSweep& sweep) {
        cutLedger(sweep, 4);
        removeKeptReviews(sweep);
    },
    [](const SmallSweep& sweep) {
        const std::string ledger = sweep.read("study/ledger.jsonl");
        sweep.edit("study/ledger.jsonl", std::string(linesOf(ledger)[1]) + "\n", "");
    },
    [](const SmallSweep& sweep) { sweep.edit("study/ledger.jsonl", "\"final\":true", "\"final\":false"); },
    [](const SmallSweep& sweep) { sweep.edit("study/report.json", "\"post_hoc\"", "\"remarks\""); },
    [](const SmallSweep& sweep) { fs::remove(sweep / "study/report.json"); },
    [](const SmallSweep& sweep) { fs::remove(sweep / "study/review.json"); },
};

std::string findingsInTheWindow(const Path& study) {
    Driver driver;
    driver.open(study);
    driver.settle();
    return textOfProblems(driver.session().locks().value());
}

/// Puts the study back as it was, except for the files whose names hold `spared`.
void rollBack(const SmallClusters& small, const FolderContents& earlier, const std::string& spared) {
    for (const auto& [name, text] : small.contents()) {
        if (name.find(spared) == std::string::npos) {
            fs::remove(small / name);
        }
    }
    for (const auto& [name, text] : earlier) {
        small.write(name, text);
    }
}

} // namespace

class TamperingTest : public QObject {
    Q_OBJECT

private slots:
    void isNamedByVerifyAndTheWindowAndAllowsNoSecondRuling() {
        for (const Tampering& tamper : tamperings) {
            SmallSweep sweep;
            sweep.lock();
            sweep.set("/candidates/good/blend/a", "0.2");
            sweep.lock();
            const sweep::RulingRequest request = sweep.request();
            sweep::keep(sweep.study(), request);
            tamper(sweep);
            QCOMPARE(runCli({"verify", sweep.study()}).status, 2);
            QVERIFY_THROWS_EXCEPTION(Refusal, sweep::keep(sweep.study(), request));
            QVERIFY_THROWS_EXCEPTION(Refusal, sweep.ratify(request));
            Driver driver;
            driver.open(sweep.study());
            QCOMPARE(driver.text("lockState"), "✗ lock broken");
        }
    }

    void resealsNoRoundWhileAnyOfItsFilesIsLeft() {
        const SmallClusters small;
        small.addRound();
        small.lock();
        const FolderContents declared = small.contents();
        small.handIn("first", "Ann", small.trueLabels("first"));
        const FolderContents labelled = small.contents();
        small.unblind("first");
        const FolderContents unblinded = small.contents();
        for (const auto& [earlier, spared] : {std::pair{&labelled, "first/map.json"},
                                              {&labelled, "first/labels.json"},
                                              {&labelled, "kept/"},
                                              {&declared, "first/sheet.json"},
                                              {&declared, "first/map.json"}}) {
            rollBack(small, unblinded, "nothing");
            rollBack(small, *earlier, spared);
            QCOMPARE(runCli({"verify", small.study()}).status, 2);
            VERIFY_CONTAINS(findingsInTheWindow(small.study()), "Restore the ledger");
            VERIFY_REFUSES(small.sheet("first"); small.unblind("first"), "Restore the ledger");
            QCOMPARE(small.read("study/ledger.jsonl"), earlier->at("study/ledger.jsonl"));
        }
    }

    void namesEachLostOrEditedFileOfARound() {
        const SmallClusters small;
        small.addRound();
        small.lock();
        const std::string map = clusters::sealedFileOf(small.sheet("first").mapSha256);
        const auto tamperWith = [&](const Names& files) {
            for (const std::string& file : files) {
                const std::string text = small.read(small.inStudy(file));
                small.write(small.inStudy(file), "x" + text);
                QCOMPARE(runCli({"verify", small.study()}).status, 2);
                VERIFY_CONTAINS(findingsInTheWindow(small.study()), file);
                fs::remove(small.study() / file);
                VERIFY_CONTAINS(small.verified(), file);
                VERIFY_CONTAINS(findingsInTheWindow(small.study()), file);
                small.write(small.inStudy(file), text);
            }
        };
        tamperWith({map, clusters::sheetFileOf("first")});
        small.labelRound("first");
        tamperWith({clusters::mapFileOf("first"), clusters::fixedLabelsFileOf("first"), reportFile, ledgerFile});
    }

    void cannotShedWhatTheNextStudyInherited() {
        const SmallSweep sweep;
        sweep.lock();
        QCOMPARE(runCli({"new", sweep / "next", "--from", sweep.study()}).status, 0);
        fs::remove(sweep / "next/ledger.jsonl");
        VERIFY_CONTAINS(runCli({"freeze", sweep / "next", "--by", "Owner"}).err, "has lost lines");
    }

    void carriesARoundsJournalsAndContactsNoServer() {
        FakeOllama server;
        server.answer = [](const FakeOllama::Request&) { return FakeOllama::chat("{}"); };
        const SmallClusters small;
        small.addRound();
        small.amend(replacedAll(R"({"judges": {"j": {"endpoint": "@", "model": "m"}},
            "vectors": {"file": "vectors.npy", "endpoint": "@", "model": "m"},
            "gates": {"fit": {"rules": {"fit": "FIT.j >= 0.7"}}}})",
                                "@", server.endpoint()));
        small.lock();
        small.labelRound("first");
        QCOMPARE(runCli({"export", small.study(), "--to", small / "p.zip"}).status, 0);
        QCOMPARE(runCli({"verify", small / "p.zip"}).status, 0);
        Job job;
        unpackPackage(small / "p.zip", small / "copy", job);
        QVERIFY(small.has("copy/rounds/first/labels/ann.jsonl") && !small.has("copy/sealed"));
        QCOMPARE(runCli({"run", small / "copy"}).status, 0);
        Driver driver;
        driver.open(small / "copy");
        for (const QString& page : driver.window().study()->pageTitles()) {
            driver.goTo(page);
        }
        driver.settle();
        QVERIFY(server.requests.empty());
    }
};

GATEHOUSE_TEST(TamperingTest)

} // namespace gatehouse::test

#include "TamperingTest.moc"
