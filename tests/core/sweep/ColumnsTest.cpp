#include "tests/support/Check.h"
#include "tests/support/SmallSweep.h"

namespace gatehouse::test {
namespace {

/// The verdict and reason of "good" after `spoil`, provided that "bad" is still judged.
std::string outcomeAfter(const std::function<void(SmallSweep&)>& spoil) {
    SmallSweep sweep;
    spoil(sweep);
    const Report report = sweep.lock();
    const Row& good = rowOf(report, "good");
    return rowOf(report, "bad").verdict == Verdict::Fail ? std::string(spellingOf(good.verdict)) + " " + good.reason
                                                         : "";
}

std::string outcomeWithEdit(const char* from, const char* to) {
    return outcomeAfter([&](SmallSweep& sweep) { sweep.edit("data/c.csv", from, to); });
}

std::string outcomeWithColumn(const char* json) {
    return outcomeAfter([&](SmallSweep& sweep) { sweep.set("/columns/c", json); });
}

void dropScores(SmallSweep& sweep, std::size_t first, std::size_t count) {
    for (std::size_t i = first; i < first + count; ++i) {
        sweep.clips[i].scores.erase("c");
    }
    sweep.writeData();
}

/// A cohort on which only "good" is gated.
void addCohort(SmallSweep& sweep, const std::string& rows) {
    sweep.write("data/cohort.csv", "id,label,kind,a,c,fused\n" + rows);
    sweep.set("/populations/noisy", R"({"rows": "cohort.csv", "inline": true, "tripwire": "fused",
                                        "by": {"field": "kind", "values": ["x", "y"], "rows_per_class": 1}})");
    sweep.set("/gates/robust", R"({"rules": {"each": "delta.noisy[kind=*].even >= 0"}})");
    sweep.set("/candidates/good/gates", R"(["gain", "robust"])");
}

} // namespace

class ColumnsTest : public QObject {
    Q_OBJECT

private slots:
    void marksALateExportNotRun() { QCOMPARE(outcomeWithColumn("\"late.csv\""), "NOT RUN late.csv is absent"); }

    void invalidatesOnlyTheCandidateWithABrokenColumn() {
        QCOMPARE(outcomeWithEdit("id,", "ID,"), "PASS ");
        VERIFY_CONTAINS(outcomeWithEdit("score", "logit"), "INVALID c.csv: has no field \"score\"");
        VERIFY_CONTAINS(outcomeWithEdit("fit-2,", "fit-1,"), "INVALID c.csv:4: the id \"fit-1\" appears twice");
        VERIFY_CONTAINS(outcomeWithEdit("fit-2,", "fit-2,inf\nx,"), "\"inf\" is not a finite number");
        for (const char* gap : {"fit-2,NA\nx,", "fit-2,nan\nx,", "fit-2,#N/A\nx,"}) {
            QCOMPARE(outcomeWithEdit("fit-2,", gap), outcomeWithEdit("fit-2,", "fit-2,\nx,"));
        }
        VERIFY_CONTAINS(outcomeWithEdit("fit-2,", "fit-2,high\nx,"), "\"high\" is not a finite number");
        VERIFY_CONTAINS(outcomeWithColumn(R"({"file": "c.csv", "higher": "negative"})"), "points the wrong way");
        VERIFY_CONTAINS(outcomeWithColumn(R"({"file": "c.csv", "for": {"hold": "gone.csv"}})"), "INVALID gone.csv");
        VERIFY_CONTAINS(outcomeWithColumn(R"({"file": "c.csv", "model": "gone.pt"})"), "INVALID gone.pt");
        VERIFY_CONTAINS(
            outcomeAfter([](SmallSweep& sweep) { sweep.write("data/c.csv", "id,score,split\nfit-0,1,hold\n"); }),
            "split is \"hold\"");
    }

    void joinsTheSameInAnyOrder() {
        SmallSweep sweep(2, 300);
        const Json inKeyOrder = Json(rowOf(sweep.lock(), "good").values);
        const std::string text = sweep.read("data/c.csv");
        for (const std::ptrdiff_t ordered : {1, 600}) {
            const auto views = linesOf(text);
            Names lines(views.begin(), views.end());
            std::reverse(lines.begin() + ordered, lines.end());
            sweep.write("data/c.csv", joined(lines, "\n"));
            QCOMPARE(Json(rowOf(sweep.lock(), "good").values), inKeyOrder);
        }
    }

    void neverNamesAnUnlabelledRow() {
        const std::string outcome = outcomeWithEdit("test-2,", "test-1,");
        VERIFY_CONTAINS(outcome, "appears twice");
        QVERIFY(outcome.find("test-1") == std::string::npos);
        const std::string shared = outcomeAfter([](SmallSweep& sweep) {
            sweep.write("data/also.csv", "id,label\ntest-1,real\n");
            sweep.set("/populations/also", R"({"rows": "also.csv"})");
            sweep.edit("data/c.csv", "test-2,", "test-1,");
        });
        VERIFY_CONTAINS(shared, "this row's id appears twice");
    }

    void showsAnIdFromEachSideWhenFewJoin() {
        const std::string outcome =
            outcomeAfter([](SmallSweep& sweep) { sweep.write("data/c.csv", "id,score\nfit-0.wav,1\nfit-1.wav,2\n"); });
        VERIFY_CONTAINS(outcome, "\"fit-0.wav\"");
        VERIFY_CONTAINS(outcome, "\"fit-0\"");
        VERIFY_CONTAINS(outcome, "strip_suffixes");
    }

    void holdsRowSetsToTheirCoverage() {
        QCOMPARE(outcomeAfter([](SmallSweep& sweep) { dropScores(sweep, 130, 2); }), "PASS ");
        // Enough of all the rows, but not of one class.
        VERIFY_CONTAINS(outcomeAfter([](SmallSweep& sweep) { dropScores(sweep, 130, 6); }), "tives of hold");
        VERIFY_CONTAINS(outcomeAfter([](SmallSweep& sweep) { dropScores(sweep, 130, 7); }),
                        "113 of the 120 rows of hold");
        VERIFY_CONTAINS(outcomeAfter([](SmallSweep& sweep) {
                            sweep.set("/populations/hold/complete", "true");
                            dropScores(sweep, 130, 1);
                        }),
                        "lacks 1 row of hold");
    }

    void rebuildsCurrentOnTheCandidatesRows() {
        SmallSweep sweep;
        sweep.set("/min_coverage", "0.9");
        dropScores(sweep, 116, 9);
        const Report shrunk = sweep.lock();
        VERIFY_CONTAINS(joined(rowOf(shrunk, "good").remarks), "5 rows fewer in hold");

        SmallSweep without;
        without.clips.erase(without.clips.begin() + 116, without.clips.begin() + 125);
        without.writeData();
        const auto inAnyOrder = [](const Report& report) {
            return nlohmann::json(Json(rowOf(report, "good").values)).dump();
        };
        QCOMPARE(inAnyOrder(shrunk), inAnyOrder(without.lock()));
    }

    void letsNoPartialCohortPass() {
        const std::string three = "1,real,x,0,0,0\n2,fake,x,1,3,1\n1,real,y,0,0,0\n";
        const auto outcome = [](const std::string& rows) {
            return outcomeAfter([&](SmallSweep& sweep) { addCohort(sweep, rows); });
        };
        QCOMPARE(outcome(three + "2,fake,y,1,3,1\n"), "PASS ");
        for (const char* last : {"", "2,fake,y,1,3,1.1\n", "2,fake,y,1,,1\n", "2,fake,y,1,3,1\n3,fake,z,1,3,1\n"}) {
            VERIFY_CONTAINS(outcome(three + last), "INVALID gate robust needs");
        }
    }

    void refusesACohortOfFitRows() {
        const auto problemsWith = [](std::size_t first, std::size_t count, const std::string& prefix, double noise) {
            SmallSweep sweep;
            std::string cohort = "id,label,a,b,c\n";
            for (const SmallSweep::Clip& clip : std::span(sweep.clips).subspan(first, count)) {
                cohort += joined(Names{prefix + clip.id, clip.positive ? "fake" : "real", exact(clip.scores.at("a")),
                                       exact(clip.scores.at("b")), exact(clip.scores.at("c") + noise)},
                                 ",") +
                          "\n";
            }
            sweep.write("data/cohort.csv", cohort);
            sweep.set("/ids", R"({"strip_prefixes": ["mp3/"]})");
            sweep.set("/populations/noisy", R"({"rows": "cohort.csv", "inline": true})");
            return refusalOf([&] { sweep.freezePlan(); });
        };
        VERIFY_CONTAINS(problemsWith(119, 60, "", 0), "noisy shares 1 id with fit, such as \"fit-119\"");
        VERIFY_CONTAINS(problemsWith(0, 120, "mp3/", 0.01), "shares 120 ids");
        VERIFY_CONTAINS(problemsWith(60, 120, "copy of ", 0), "repeats the labels and scores of 60 rows");
        QCOMPARE(problemsWith(120, 120, "", 0), "(no refusal)");
    }

    void takesCoarseScoresThatRepeatForChance() {
        for (std::uint64_t seed = 0; seed < 10; ++seed) {
            SmallSweep sweep(seed);
            std::string cohort = "id,label,a\n";
            for (const SmallSweep::Clip& clip : std::span(sweep.clips).last(240)) {
                cohort += clip.id + (clip.positive ? ",fake," : ",real,") + exact(clip.scores.at("a")) + "\n";
            }
            sweep.write("data/cohort.csv", cohort);
            sweep.set("/populations/noisy", R"({"rows": "cohort.csv", "inline": true})");
            QCOMPARE(refusalOf([&] { sweep.freezePlan(); }), "(no refusal)");
        }
    }

    void runsNoCohortThatArrivesLateWithFitRows() {
        SmallSweep sweep;
        sweep.set("/populations/noisy", R"({"rows": "cohort.csv", "inline": true})");
        sweep.freezePlan();
        sweep.write("data/cohort.csv", "id,label,a,c\nfit-1,real,0,0\n2,fake,1,3\n");
        VERIFY_REFUSES(sweep.lock(), "shares 1 id");
    }

    void blamesTheFileThatHoldsThePopulation() {
        const auto outcomeWithOwnFile = [](const std::string& population, double sign, std::size_t dropped) {
            return outcomeAfter([&](SmallSweep& sweep) {
                std::string own = "id,score\n";
                for (const SmallSweep::Clip& clip : std::span(sweep.clips).subspan(dropped)) {
                    own += clip.id + "," + exact(sign * clip.scores.at("c")) + "\n";
                }
                sweep.write("data/own.csv", own);
                sweep.set("/populations/hold/complete", "true");
                sweep.set("/columns/c", R"({"file": "c.csv", "for": {")" + population + R"(": "own.csv"}})");
            });
        };
        VERIFY_CONTAINS(outcomeWithOwnFile("fit", -1, 0), "INVALID own.csv: c points the wrong way");
        VERIFY_CONTAINS(outcomeWithOwnFile("hold", 1, 121), "INVALID own.csv: c lacks 1 row of hold");
    }

    void takesNoMisspelledFlagForAMissingOne() {
        const auto outcomeWithFlags = [](const char* flags) {
            return outcomeAfter([&](SmallSweep& sweep) {
                sweep.write("data/ok.csv", flags);
                sweep.set("/candidates/good/steps", R"(["floor"])");
            });
        };
        QCOMPARE(outcomeWithFlags("id,score\nfit-3,0\nelsewhere,0\n"), "PASS ");
        VERIFY_CONTAINS(outcomeWithFlags("id,score\nfit-3,0\ntest-4.wav,0\n"),
                        "none of its ids joins the rows of test");
    }

    void foreseesThatNothingCanBeJudged() {
        SmallSweep sweep;
        VERIFY_CONTAINS(runCli({"check", sweep.study()}).out, "in order");
        sweep.write("data/a.csv", replacedAll(sweep.read("data/a.csv"), "hold-1", "clips/hold-1"));
        const CliResult checked = runCli({"check", sweep.study()});
        QVERIFY(checked.out.find("in order") == std::string::npos);
        VERIFY_CONTAINS(checked.err, "every candidate will be INVALID");
        VERIFY_CONTAINS(checked.err, "a.csv lacks 31 rows of hold, such as \"hold-1\"");
        VERIFY_CONTAINS(checked.err, "\"clips/hold-1\"");

        sweep.writeData();
        sweep.write("data/a.csv", replacedAll(sweep.read("data/a.csv"), "test-1", "clips/test-1"));
        VERIFY_CONTAINS(sweep.problems(), "lacks 31 rows of test.");
        QVERIFY(sweep.problems().find("test-1") == std::string::npos);

        sweep.writeData();
        addCohort(sweep, "1,real,x,0,0,0\n2,fake,x,1,3,1\n1,real,y,0,0,0\n2,fake,y,1,3,9\n");
        VERIFY_CONTAINS(sweep.problems(), "good: will be INVALID: its gates need noisy, but its tripwire");
        QVERIFY(sweep.problems().find("none can be judged") == std::string::npos);
        sweep.remove("/candidates/bad");
        VERIFY_CONTAINS(sweep.problems(), "none can be judged");
    }

    void readsACohortsFlagsAsAFilesAreRead() {
        const auto pinnedWith = [](const std::string& low, const std::string& high) {
            SmallSweep sweep;
            sweep.set("/candidates/good/steps", R"(["floor"])");
            sweep.set("/populations/noisy", R"({"rows": "cohort.csv", "inline": true})");
            sweep.write("data/cohort.csv", "id,label,a,c,ok\n1,real,0,0," + low + "\n2,fake,1,3," + high + "\n");
            const Row row = rowOf(sweep.lock(), "good");
            return compact(row.values.find("noisy.floor.fired").value_or(-1)) + " " + joined(row.remarks);
        };
        QCOMPARE(pinnedWith("0", ""), "1 ");
        QCOMPARE(pinnedWith("False", "TRUE"), "1 ");
        VERIFY_CONTAINS(pinnedWith("0", "maybe"), "-1 No values for noisy: cohort.csv has a flag under ok");
    }

    void failsRulesWhoseEvidenceIsAbsent() {
        SmallSweep sweep;
        sweep.set("/candidates/good/evidence", "\"noise.json\"");
        sweep.set("/gates/lane", R"({"rules": {"noise": "evidence.auc >= 0.9"}})");
        sweep.set("/candidates/good/gates", R"(["lane"])");
        QCOMPARE(rowOf(sweep.lock(), "good").failed, Names{"lane/noise"});
        sweep.write("data/noise.json", R"({"auc": 0.95})");
        QCOMPARE(rowOf(sweep.lock(), "good").verdict, Verdict::Pass);
    }

    void judgesNothingWhenCurrentDoesNotCheckOut() {
        for (const auto& [pointer, json] :
             {std::pair{"/current/self_check", R"(["hold.even == 0"])"}, {"/columns/a", "\"gone.csv\""}}) {
            SmallSweep sweep;
            sweep.set(pointer, json);
            const Report report = sweep.lock();
            QVERIFY(!report.sound && sweep.has("study/report.json"));
            QCOMPARE(rowOf(report, "good").verdict, Verdict::Invalid);
            QVERIFY(rowOf(report, "good").values.empty());
        }
    }
};

GATEHOUSE_TEST(ColumnsTest)

} // namespace gatehouse::test

#include "ColumnsTest.moc"
