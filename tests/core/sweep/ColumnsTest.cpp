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
    return rowOf(report, "bad").verdict == Verdict::Fail ? std::string(nameOf(good.verdict)) + " " + good.reason : "";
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
        VERIFY_CONTAINS(outcomeWithEdit("fit-2,", "fit-2,nan\nx,"), "\"nan\" is not a finite number");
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
        const Json inKeyOrder = toJson(rowOf(sweep.lock(), "good").values);
        const std::string text = sweep.read("data/c.csv");
        for (const std::ptrdiff_t ordered : {1, 600}) {
            const auto views = linesOf(text);
            Names lines(views.begin(), views.end());
            std::reverse(lines.begin() + ordered, lines.end());
            sweep.write("data/c.csv", joined(lines, "\n"));
            QCOMPARE(toJson(rowOf(sweep.lock(), "good").values), inKeyOrder);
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
        QCOMPARE(outcomeAfter([](SmallSweep& sweep) { dropScores(sweep, 130, 6); }), "PASS ");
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
        dropScores(sweep, 116, 9);
        const Report shrunk = sweep.lock();
        VERIFY_CONTAINS(joined(rowOf(shrunk, "good").remarks), "5 rows fewer in hold");

        SmallSweep without;
        without.clips.erase(without.clips.begin() + 116, without.clips.begin() + 125);
        without.writeData();
        const auto inAnyOrder = [](const Report& report) {
            return nlohmann::json(toJson(rowOf(report, "good").values)).dump();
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
