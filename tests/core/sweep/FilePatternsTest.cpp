#include "core/stats/Random.h"
#include "core/sweep/readouts/SubsetRows.h"
#include "core/sweep/readouts/Uncertainty.h"
#include "tests/support/Check.h"
#include "tests/support/SmallSweep.h"

namespace gatehouse::test {
namespace {

/// Its scores lie in COLUMN/SET.csv. Half of hold becomes the population "extra", which no gate reads.
struct BenchmarkSweep : SmallSweep {
    explicit BenchmarkSweep(std::uint64_t seed = 1) : SmallSweep(seed, 240) {
        for (Clip& clip : std::span(clips).subspan(360, 120)) {
            clip.set = "extra";
        }
        set("/populations/extra", R"({"rows": "key.csv", "where": {"set": "extra"}})");
        set("/columns", R"({"a": "a/{population}.csv", "b": "b/{population}.csv", "c": {"file": "c/{population}.csv"},
                            "ok": {"file": "ok/{population}.csv", "flag": true}})");
        writeFolders();
    }

    void writeFolders() const {
        writeData();
        FolderContents files;
        for (const Clip& clip : clips) {
            for (const auto& [column, score] : clip.scores) {
                files.try_emplace(fmt::format("data/{}/{}.csv", column, clip.set), "id,score\n").first->second +=
                    clip.id + "," + exact(score) + "\n";
            }
        }
        for (const auto& [name, text] : files) {
            write(name, text);
        }
    }

    /// As in datasets that each count their rows from 0.
    void numberEachSet() {
        std::map<std::string, int> next;
        for (Clip& clip : clips) {
            clip.id = std::to_string(next[clip.set]++);
        }
        writeFolders();
    }

    void lose(const std::string& file) const { std::filesystem::remove(path() / "data" / file); }
    std::string refusal() const {
        writeFolders();
        return refusalOf([&] { freezePlan(); });
    }
};

std::string verdictOf(const Report& report, const std::string& name) {
    return std::string(spellingOf(rowOf(report, name).verdict)) + " " + rowOf(report, name).reason;
}

} // namespace

class FilePatternsTest : public QObject {
    Q_OBJECT

private slots:
    void givesWhatOneFileGives() {
        BenchmarkSweep sweep;
        QCOMPARE(sweep.problems(), "");
        const Report byPattern = sweep.lock();
        QVERIFY(byPattern.inputs.contains("c/hold.csv") && byPattern.absentInputs.empty());
        QCOMPARE(textOfProblems(sweep.verified()), "");
        sweep.set("/columns/c", R"({"file": "c/{population}.csv", "for": {"hold": "b/hold.csv"}})");
        QVERIFY(valueOf(sweep.lock(), "good", "hold.even") > valueOf(byPattern, "good", "hold.even"));
        sweep.set("/columns/c", R"("c.csv")");
        QCOMPARE(Json(rowOf(sweep.lock(), "good").values), Json(rowOf(byPattern, "good").values));
    }

    void spoilsOnlyTheRulesThatNeedALackedPopulation() {
        BenchmarkSweep sweep;
        const double whole = valueOf(sweep.lock(), "good", "hold.even");
        sweep.lose("c/extra.csv");
        VERIFY_CONTAINS(sweep.problems(), "gives no values on extra: c/extra.csv is absent");
        const Report report = sweep.lock();
        QCOMPARE(report.decision->pick, "good");
        QCOMPARE(valueOf(report, "good", "hold.even"), whole);
        QCOMPARE(rowOf(report, "good").remarks, Names{"No values for extra: c/extra.csv is absent."});
        QVERIFY(!rowOf(report, "good").values.find("extra.rows") && rowOf(report, "bad").values.find("extra.rows"));

        sweep.set("/decision", R"({"lowest": "extra.even"})");
        VERIFY_CONTAINS(verdictOf(sweep.lock(), "good"), "INVALID c/extra.csv is absent. It is judged on extra.even");
        sweep.remove("/decision");
        sweep.set("/gates/gain/rules/each", R"("delta.*.even > -1")");
        VERIFY_CONTAINS(verdictOf(sweep.lock(), "good"), "INVALID c/extra.csv is absent");
        sweep.lose("c/fit.csv");
        QCOMPARE(verdictOf(sweep.lock(), "good"), "NOT RUN c/fit.csv is absent");
    }

    void takesAFileWithoutThePopulationForTheSame() {
        BenchmarkSweep sweep;
        sweep.write("data/c/extra.csv", replacedAll(sweep.read("data/c/extra.csv"), "hold-", "clips/hold-"));
        const Report report = sweep.lock();
        QCOMPARE(verdictOf(report, "good"), "PASS ");
        VERIFY_CONTAINS(joined(rowOf(report, "good").remarks), "strip_prefixes");
        sweep.set("/populations/extra/complete", "true");
        VERIFY_CONTAINS(verdictOf(sweep.lock(), "good"), "must be complete");
    }

    void saysWhenItIsCurrentThatLacksOne() {
        BenchmarkSweep sweep;
        sweep.set("/gates/more", R"({"rules": {"extra": "extra.even < 1"}})");
        sweep.set("/candidates/other", R"({"column": "c", "gates": ["more"]})");
        sweep.lose("a/extra.csv");
        const Report report = sweep.lock();
        QCOMPARE(report.decision->pick, "good");
        VERIFY_CONTAINS(verdictOf(report, "other"),
                        "INVALID a/extra.csv is absent. It is judged on extra.even, beside a rule that needs a");
        sweep.lose("a/hold.csv");
        sweep.remove("/candidates/other");
        VERIFY_CONTAINS(sweep.lock().headline, "CURRENT cannot be scored: a/hold.csv is absent");
    }

    void weighsGapsAndLuckAmongThoseThatHaveTheRows() {
        BenchmarkSweep sweep;
        sweep.set("/gates/more", R"({"rules": {"r": ["gap.extra.even <= 0", "delta.extra.even.luck <= 0.05"]}})");
        sweep.set("/candidates/good/gates", R"(["more"])");
        sweep.lose("b/extra.csv");
        const Report report = sweep.lock();
        QCOMPARE(verdictOf(report, "good"), "PASS ");
        QVERIFY(valueOf(report, "bad", "gap.hold.even") > 0);
        sweep.remove("/candidates/bad");
        QCOMPARE(valueOf(report, "good", "delta.extra.even.luck"),
                 valueOf(sweep.lock(), "good", "delta.extra.even.luck"));
    }

    void picksNoPasserForLackingThePopulationThatWouldLose() {
        BenchmarkSweep sweep;
        sweep.set("/candidates/mixed", R"({"blend": {"b": 0.4, "c": 0.6}, "gates": ["gain"]})");
        sweep.lose("b/extra.csv");
        VERIFY_CONTAINS(sweep.lock().headline, "KEEP · the passers cannot be compared");
    }

    void takesEqualNumbersForOtherRows() {
        for (std::uint64_t seed = 1; seed <= 6; ++seed) {
            BenchmarkSweep sweep(seed);
            if (seed % 2 == 0) { // both datasets list their negatives first
                std::ranges::stable_sort(sweep.clips, {}, &SmallSweep::Clip::positive);
            }
            sweep.numberEachSet();
            QCOMPARE(sweep.refusal(), "(no refusal)");
        }
        BenchmarkSweep sweep;
        const Json apart = Json(rowOf(BenchmarkSweep().lock(), "good").values);
        sweep.numberEachSet();
        QCOMPARE(Json(rowOf(sweep.lock(), "good").values), apart);
        Job job;
        QCOMPARE(sweep::rowsOfSubset(sweep::LockedSweep(Study(sweep.study()), job), "good", {"hold"}).withheld, 0U);
        sweep.set("/columns/b", R"("b/fit.csv")");
        VERIFY_CONTAINS(sweep.refusal(), "hold and fit share rows");
        VERIFY_CONTAINS(sweep.refusal(), "give every column a file for each");
    }

    void stillRefusesFitRowsInAnotherPopulation() {
        const auto refusalWith = [](std::size_t copies, std::size_t shift, double noise, bool numbered) {
            BenchmarkSweep sweep;
            if (numbered) {
                sweep.numberEachSet();
            }
            Random random(5);
            for (std::size_t i = 0; i < copies; ++i) {
                SmallSweep::Clip& clip = sweep.clips[240 + i];
                const SmallSweep::Clip& original = sweep.clips[i + shift];
                clip.id = shift == 0 ? original.id : clip.id;
                clip.positive = original.positive;
                for (const char* column : {"a", "b", "c"}) {
                    clip.scores[column] = original.scores.at(column) + noise * random.bell();
                }
            }
            return sweep.refusal();
        };
        VERIFY_CONTAINS(refusalWith(1, 0, 1, false), "hold and fit share rows, such as \"fit-0\"");
        VERIFY_CONTAINS(refusalWith(120, 0, 0.2, true), "hold and fit share rows");
        VERIFY_CONTAINS(refusalWith(8, 0, 0, true), "hold and fit share rows");
        VERIFY_CONTAINS(refusalWith(60, 7, 0, true), "hold repeats the labels and scores of");
    }

    void takesACohortsColumnsFromTheirOwnFiles() {
        BenchmarkSweep sweep;
        sweep.set("/populations/noisy",
                  R"({"rows": "cohort.csv", "inline": true, "by": {"field": "kind", "values": ["x", "y"]}})");
        sweep.set("/gates/gain/rules/noisy", R"("noisy[kind=*].even <= 1")");
        sweep.write("data/cohort.csv", "id,label,kind,a\n1,real,x,0\n2,fake,x,0\n1,real,y,0\n2,fake,y,0\n");
        VERIFY_CONTAINS(verdictOf(sweep.lock(), "good"), "No values for noisy: c/noisy.csv is absent");
        sweep.write("data/c/noisy.csv", "id,score\n1,0\n2,3\n");
        VERIFY_CONTAINS(verdictOf(sweep.lock(), "good"), "has no field \"kind\"");
        sweep.write("data/c/noisy.csv", "id,kind,score\n2,y,0\n1,x,0\n2,x,3\n");
        VERIFY_CONTAINS(verdictOf(sweep.lock(), "good"), "c/noisy.csv lacks 1 row");
        sweep.write("data/own.csv", sweep.read("data/c/noisy.csv") + "1,y,3\n");
        sweep.set("/columns/c/for", R"({"noisy": "own.csv"})");
        const Report report = sweep.lock();
        QCOMPARE(valueOf(report, "good", "noisy[kind=x].auc"), 1);
        QCOMPARE(valueOf(report, "good", "noisy[kind=y].auc"), 0);
    }

    void judgesACohortOfOneClassOnItsErrorRate() {
        SmallSweep sweep;
        sweep.set("/populations/noisy", R"({"rows": "cohort.csv", "inline": true})");
        sweep.write("data/cohort.csv", "id,label,a,c\n1,real,-3,-3\n2,real,-3,-3\n3,real,-3,-3\n4,real,9,9\n");
        sweep.set("/gates/gain/rules/noisy", R"("noisy.p_fa <= 0.3")");
        const Report report = sweep.lock();
        QCOMPARE(verdictOf(report, "good"), "PASS ");
        QCOMPARE(valueOf(report, "good", "noisy.p_fa"), 0.25);
        Job job;
        const sweep::LockedSweep locked(Study(sweep.study()), job);
        QVERIFY(sweep::uncertaintyOf(locked, "good", job).cells.contains(ValueKey::parse("hold.even")));
        QCOMPARE(sweep::briefOf(locked, "", job).shipped.size(), 3U);

        sweep.set("/gates/gain/rules/noisy", R"("delta.*.even > -1")");
        VERIFY_CONTAINS(sweep.problems(), "noisy has a single class");
        VERIFY_CONTAINS(verdictOf(sweep.lock(), "good"), "INVALID gate gain needs delta.noisy.even");
    }
};

GATEHOUSE_TEST(FilePatternsTest)

} // namespace gatehouse::test

#include "FilePatternsTest.moc"
