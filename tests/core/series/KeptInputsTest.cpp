#include "core/study/KeptInputs.h"

#include "core/exports/Export.h"
#include "core/review/ReviewPass.h"
#include "core/sweep/readouts/LockedSweep.h"
#include "tests/core/features/SmallScreen.h"
#include "tests/core/series/Series.h"

namespace gatehouse::test {
namespace {

Path copyOfInput(const Path& study, const std::string& input) {
    return keptInputPath(study, Study(study).lockedReport().inputs.at(input));
}

} // namespace

class KeptInputsTest : public QObject {
    Q_OBJECT

private slots:
    void leavesARulingWholeWhenItsInputsChangeOrGo() {
        for (const bool ratifies : {true, false}) {
            SmallSweep sweep;
            sweep.write("data/model/weights.bin", "1");
            sweep.set("/columns/c", R"({"file": "c.csv", "model": "model"})");
            sweep.lock();
            ratifies ? sweep.ratify(sweep.request()) : sweep::keep(sweep.study(), sweep.request());
            QCOMPARE(textOfProblems(sweep.verified()), "");
            QCOMPARE(sweep.read("study/kept-inputs/.gitignore"), "*\n");

            sweep.exportColumn("c", 1, 7);
            sweep.write("data/model/weights.bin", "2");
            std::filesystem::remove(sweep / "data/key.csv");
            const Problems found = sweep.verified();
            QCOMPARE(std::ranges::count(found, Severity::Note, &Problem::severity), 3);
            QCOMPARE(found.size(), 3U);
            VERIFY_CONTAINS(textOfProblems(found), "c.csv: has changed since the ruling");
            VERIFY_CONTAINS(textOfProblems(found), "key.csv: has gone since the ruling");
            QVERIFY2(sweep.problems().find("absent") == std::string::npos, sweep.problems().c_str());
            Job job;
            QVERIFY(!sweep::LockedSweep(Study(sweep.study()), job).pairOf("good").scores.empty());
            QCOMPARE(runCli({"export", sweep.study(), "--to", sweep / "p.zip"}).status, 0);
            const CliResult packaged = runCli({"verify", sweep / "p.zip"});
            QCOMPARE(packaged.status, 0);
            QCOMPARE(packaged.err, "");
        }
    }

    void believesNoCopyThatHasChanged() {
        SmallSweep sweep;
        sweep.lock();
        keepIn(sweep.study());
        writeFile(copyOfInput(sweep.study(), "c.csv"), "id,score\n");
        QVERIFY(!hasErrors(sweep.verified())); // the file itself still serves
        sweep.exportColumn("c", 1, 7);
        QVERIFY(hasErrors(sweep.verified()));
        VERIFY_CONTAINS(runCli({"export", sweep.study(), "--to", sweep / "p.zip"}).err,
                        "c.csv: this input has changed");
    }

    void copiesNothingThatChangedBeforeTheRuling() {
        SmallSweep sweep;
        sweep.lock();
        sweep.exportColumn("c", 1, 7);
        keepIn(sweep.study());
        QVERIFY(!std::filesystem::exists(copyOfInput(sweep.study(), "c.csv")));
        VERIFY_CONTAINS(textOfProblems(sweep.verified()), "c.csv: this input has changed");
    }

    void rulesThoughACopyCannotBeWrittenAndSaysSo() {
        const SmallSweep sweep;
        sweep.lock();
        std::filesystem::create_directories(copyOfInput(sweep.study(), "b.csv"));
        sweep.ratify(sweep.request());
        QVERIFY(!hasErrors(sweep.verified()) && std::filesystem::exists(copyOfInput(sweep.study(), "c.csv")));
        VERIFY_CONTAINS(textOfProblems(sweep.verified()), "has no copy of b.csv");
        std::filesystem::remove(copyOfInput(sweep.study(), "b.csv"));
        draftAfter(sweep.study());
        QCOMPARE(textOfProblems(sweep.verified()), "");
    }

    void copiesForAnEarlierRulingWhenTheNextStudyStarts() {
        SmallSweep sweep;
        sweep.lock();
        draftAfter(sweep.study());
        QVERIFY(!sweep.has("study/kept-inputs"));
        keepIn(sweep.study());
        std::filesystem::remove_all(sweep / "study/kept-inputs");
        QCOMPARE(textOfProblems(sweep.verified()), "");
        const Path next = draftAfter(sweep.study());
        freezeAndRun(next);
        keepIn(next);
        QVERIFY(std::filesystem::equivalent(copyOfInput(next, "a.csv"), copyOfInput(sweep.study(), "a.csv")));
        sweep.exportColumn("a", 1, 7);
        QVERIFY(!hasErrors(sweep.verified()) && !hasErrors(verifiedAt(next)));
    }

    void keepsWhatAnAppliedReviewRestsOn() {
        SmallScreen study;
        study.screen();
        writeReviewPackage(features::kind(), study.path(), study.job);
        Json review = study.json("review.json");
        review["reviewer"] = "Reviewer";
        study.write("review.json", prettyJson(review));
        applyReview(features::kind(), study.path(), study.job);
        study.edit("rows.csv", "a,real,,s1,1,", "a,real,,s1,0,");
        const Problems found = verifiedAt(study.path());
        QVERIFY(!hasErrors(found) && callsFor(found, Remedy::RunAgain));
        QCOMPARE(runCli({"export", study.path(), "--to", study / "p.zip"}).status, 0);
        VERIFY_REFUSES(applyReview(features::kind(), study.path(), study.job), "has changed since the review");
    }
};

GATEHOUSE_TEST(KeptInputsTest)

} // namespace gatehouse::test

#include "KeptInputsTest.moc"
