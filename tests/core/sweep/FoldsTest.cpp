#include "tests/support/Check.h"
#include "tests/support/Naive.h"
#include "tests/support/SmallSweep.h"

namespace gatehouse::test {
namespace {

/// The fit rows' blend of a and c, with each row ranked among the other speakers' rows alone.
NaiveScores blendOutOfFold(const SmallSweep& sweep, const std::string& onlyFold = "") {
    NaiveScores scores;
    for (const SmallSweep::Clip& clip : sweep.clips) {
        const auto rank = [&](const char* column) {
            double below = 0;
            double all = 0;
            for (const SmallSweep::Clip& other : sweep.clips) {
                const bool counts = other.set == "fit" && other.speaker != clip.speaker;
                all += counts;
                below += counts && other.scores.at(column) < clip.scores.at(column);
            }
            return below / all;
        };
        if (clip.set == "fit" && (onlyFold.empty() || clip.speaker == onlyFold)) {
            (clip.positive ? scores.positives : scores.negatives).push_back(0.3 * rank("a") + 0.7 * rank("c"));
        }
    }
    return scores;
}

} // namespace

class FoldsTest : public QObject {
    Q_OBJECT

private slots:
    void scoresEachFoldAsFittedOnTheOthers() {
        const Cost even;
        for (std::uint64_t seed = 1; seed <= 5; ++seed) {
            SmallSweep sweep(seed, 200);
            const double fittedOnAll = valueOf(sweep.lock(), "good", "hold.even");
            sweep.set("/populations/fit/folds", R"("speaker")");
            const Report report = sweep.lock();
            VERIFY_NEAR(valueOf(report, "good", "fit.even"), blendOutOfFold(sweep).minCost(even), 5.1e-5);
            QCOMPARE(valueOf(report, "good", "hold.even"), fittedOnAll);
            double sum = 0;
            for (int fold = 0; fold < 9; ++fold) {
                const double cell = valueOf(report, "good", fmt::format("fit[speaker=p{}].even", fold));
                VERIFY_NEAR(cell, blendOutOfFold(sweep, fmt::format("p{}", fold)).minCost(even), 5.1e-5);
                sum += cell;
            }
            VERIFY_NEAR(valueOf(report, "good", "fit.even.macro"), sum / 9, 5.1e-5);
        }
    }

    void marksAStackInSampleOnlyWithoutFolds() {
        SmallSweep sweep;
        sweep.set("/candidates/stack", R"({"stack": ["a", "c"]})");
        QCOMPARE(rowOf(sweep.lock(), "stack").inSample, "fit");
        QCOMPARE(rowOf(sweep.lock(), "good").inSample, "");
        sweep.set("/populations/fit/folds", R"("speaker")");
        QCOMPARE(rowOf(sweep.lock(), "stack").inSample, "");
    }

    void spoilsAColumnThatWasExportedWithOtherFolds() {
        for (const bool agrees : {true, false}) {
            SmallSweep sweep;
            sweep.set("/populations/fit/folds", R"("speaker")");
            std::string table = "id,score,speaker\n";
            for (const SmallSweep::Clip& clip : sweep.clips) {
                const bool differs = clip.set != "fit" || (!agrees && clip.id == "fit-7");
                table += fmt::format("{},{},{}\n", clip.id, clip.scores.at("c"), differs ? "other" : clip.speaker);
            }
            sweep.write("data/c.csv", table);
            QCOMPARE(rowOf(sweep.lock(), "good").verdict, agrees ? Verdict::Pass : Verdict::Invalid);
        }
    }

    void refusesFoldsAndStrataThatCannotBeUsed() {
        const auto problemsWith = [](const char* pointer, const char* json) {
            SmallSweep sweep;
            sweep.set(pointer, json);
            return sweep.problems();
        };
        VERIFY_CONTAINS(problemsWith("/populations/hold/folds", R"("speaker")"), "scored out of fold");
        VERIFY_CONTAINS(problemsWith("/populations/fit/folds", R"("set")"), "a single fold");
        VERIFY_CONTAINS(problemsWith("/populations/fit/folds", R"("generator")"), "has no \"generator\"");
        VERIFY_CONTAINS(problemsWith("/populations/fit/folds", R"("id")"), "limit of 100 folds");
        VERIFY_CONTAINS(problemsWith("/populations/hold/resample", R"({"fixed": ["s0"]})"), "Name that field");
        VERIFY_CONTAINS(problemsWith("/populations/hold/resample", R"({"strata": "source", "fixed": ["s9"]})"),
                        "\"s9\" is not");
        VERIFY_CONTAINS(problemsWith("/populations/hold/resample", R"({"strata": "source", "fixed": ["s0", "s1"]})"),
                        "every stratum is fixed");
        QCOMPARE(problemsWith("/populations/hold/resample", R"({"groups": "speaker", "strata": "source"})"), "");
    }

    void warnsOfAFoldFieldThatThePlanIgnores() {
        SmallSweep sweep;
        sweep.edit("data/key.csv", "source,speaker", "source,Fold");
        sweep.remove("/populations/hold/resample");
        VERIFY_CONTAINS(sweep.problems(), R"("folds": "Fold")");
        sweep.set("/populations/fit/folds", R"("fold")");
        QCOMPARE(sweep.problems(), "");
    }
};

GATEHOUSE_TEST(FoldsTest)

} // namespace gatehouse::test

#include "FoldsTest.moc"
