// Sweeps over per-item metrics, on tables small enough to check by eye.
#include "core/study/Verify.h"
#include "core/sweep/SweepKind.h"
#include "tests/support/Check.h"
#include "tests/support/SmallSweep.h"

#include <cmath>

namespace gatehouse::test {
namespace {

struct TwoTables : Scratch {
    Json plan = Json::parse(R"({"format": 1, "kind": "sweep", "title": "Two", "data": "..",
        "metrics": {"m": {"accuracy": "out"}}, "populations": {"test": {"rows": "key.csv", "slices": ["topic"]}},
        "columns": {"old": "old.csv", "new": "new.csv"}, "current": {"column": "old"},
        "candidates": {"new": {"column": "new", "gates": ["g"]}}, "gates": {"g": {"rules": {"gain": "delta.test.m > 0"}}},
        "bootstrap": {"replicates": 200}, "min_coverage": 0.7})");
    Job job;
    std::string folder = "study";

    /// Items 1, 2 and so on, of which the first two have the topic a.
    void table(const std::string& name, const std::string& header, const Names& rows) const {
        std::string text = "id,topic," + header + "\n";
        for (std::size_t i = 0; i < rows.size(); ++i) {
            text += fmt::format("{},{},{}\n", i + 1, i < 2 ? "a" : "b", rows[i]);
        }
        write(name + ".csv", text);
    }
    void fill(const Names& truths, const Names& old, const Names& better, const std::string& header = "out") const {
        table("key", "label", truths);
        table("old", header, old);
        table("new", header, better);
    }
    void patch(const std::string& json) { plan.merge_patch(Json::parse(json)); }
    void metric(const std::string& json) { plan["metrics"]["m"] = Json::parse(json); }
    std::string problems() {
        write(folder + "/plan.json", prettyJson(plan));
        return textOfProblems(checkPlan(sweep::kind(), Study(path() / folder), prettyJson(plan), job).problems);
    }
    Report lock() {
        write(folder + "/plan.json", prettyJson(plan));
        freeze(sweep::kind(), path() / folder, "Owner", "again", job);
        return run(sweep::kind(), path() / folder, job).report;
    }
    double cell() { return valueOf(lock(), "new", "test.m"); }
};

Names repeated(std::size_t count, const std::function<std::string(std::size_t)>& cell) {
    Names cells(count);
    for (std::size_t i = 0; i < count; ++i) {
        cells[i] = cell(i);
    }
    return cells;
}

} // namespace

class ItemSweepTest : public QObject {
    Q_OBJECT

private slots:
    void classesAreEqualAsTextOrAsNumbers() {
        TwoTables study;
        study.fill({"cat", "7", "true", "A", "None"}, {"dog", "8", "0", "A", "x"}, {"cat", "7.0", "1", "a", "None"});
        const Report report = study.lock();
        QCOMPARE(valueOf(report, "new", "test.m"), 0.8);
        QCOMPARE(valueOf(report, "new", "delta.test.m"), 0.6);
        QCOMPARE(valueOf(report, "new", "test[topic=b].m"), 0.6667);
        QCOMPARE(valueOf(report, "new", "test[topic=a].rows"), 2);
        QVERIFY(!rowOf(report, "new").values.find("test.p_fa"));
        QCOMPARE(report.decision->pick, "new");
        study.metric(R"({"macro_f1": "out"})");
        QCOMPARE(study.cell(), 0.6667); // four classes are right; A and a are wrong
        QCOMPARE(textOfProblems(verify(sweep::kind(), Study(study / "study"), study.job)), "");
    }

    void errorsAreBetterLower() {
        TwoTables study;
        study.fill({"1", "2", "3", "4"}, {"3", "4", "5", "6"}, {"1", "2", "0", "8"});
        study.metric(R"({"mae": "out"})");
        QCOMPARE(valueOf(study.lock(), "new", "delta.test.m"), 0.25);
        study.metric(R"({"rmse": "out"})");
        QCOMPARE(valueOf(study.lock(), "new", "delta.test.m"), -0.5);
        study.metric(R"({"quantile": "out", "q": 0.9, "better": "lower"})");
        QCOMPARE(study.cell(), 6.2);
        study.metric(R"({"mean": "out", "better": "higher"})");
        QCOMPARE(valueOf(study.lock(), "new", "delta.test.m"), -1.75);
    }

    void ratiosAndWordErrorsDivideSums() {
        TwoTables study;
        study.fill({"the cat sat", "on a mat today", "no", ""}, Names(4, "x,1,1"),
                   {"the  cat sat,TRUE,1", "on mat to day,false,3", ",2,4", "um,1,0"}, "out,hits,tries");
        study.metric(R"({"wer": "out"})");
        QCOMPARE(study.cell(), 0.625);
        study.metric(R"({"ratio": ["hits", "tries"], "better": "higher"})");
        QCOMPARE(study.cell(), 0.5);
    }

    void everyComparisonFollowsTheMetricsDirection() {
        for (const bool higher : {true, false}) {
            TwoTables study;
            const auto scores = [&](std::size_t every) {
                return repeated(60, [&](std::size_t i) { return (i % every != 0) == higher ? "1" : "0"; });
            };
            study.fill(Names(60, ""), scores(2), scores(6));
            study.table("best", "out", scores(30));
            study.metric(fmt::format(R"({{"mean": "out", "better": "{}"}})", higher ? "higher" : "lower"));
            study.patch(R"({"columns": {"best": "best.csv"}, "candidates": {"best": {"column": "best", "gates": ["g"]}},
                "gates": {"g": {"rules": {"sure": ["delta.test.m.p5 > 0.2", "delta.test.m.luck <= 0.05",
                                                   "delta.test.m.p_better == 1", "test.m.p5 < test.m.p95"]}}}})");
            const Report dominant = study.lock();
            QCOMPARE(rowOf(dominant, "new").verdict, Verdict::Pass);
            QCOMPARE(valueOf(dominant, "new", "gap.test.m"), 0.1334);
            QCOMPARE(valueOf(dominant, "best", "gap.test.m"), 0);
            QCOMPARE(dominant.decision->pick, "best");
            study.patch(R"({"decision": {"best": "test.m"}})");
            QCOMPARE(study.lock().decision->pick, "best");
            study.patch(R"({"current": {"column": "best"}})");
            QVERIFY(valueOf(study.lock(), "new", "delta.test.m.luck") > 0.9);
            study.patch(R"({"decision": {"best": null, "lowest": "test.m"}})");
            QCOMPARE(study.problems().find("decision.lowest") != std::string::npos, higher);
        }
    }

    void twoGroupsGiveNoInterval() {
        TwoTables study;
        study.fill(Names(4, "x"), Names(4, "y"), Names(4, "x"));
        study.patch(
            R"({"populations": {"test": {"resample": "topic"}}, "gates": {"g": {"rules": {"gain": "delta.test.m.p5 > 0"}}}})");
        VERIFY_CONTAINS(study.problems(), "its items lie in only 2 groups");
        QCOMPARE(rowOf(study.lock(), "new").verdict, Verdict::Invalid);
    }

    void anUnansweredItemIsNeverDroppedInAModelsFavour() {
        TwoTables study;
        study.fill(Names(8, "x"), Names(8, "x"), {"x", "x", "x", "x", "x", "y", ""});
        const Report fewer = study.lock();
        QCOMPARE(valueOf(fewer, "new", "test.rows"), 6);
        VERIFY_CONTAINS(joined(rowOf(fewer, "new").remarks), "2 rows fewer");
        study.patch(R"({"min_coverage": null})");
        QCOMPARE(rowOf(study.lock(), "new").verdict, Verdict::Invalid);
        study.metric(R"({"accuracy": "out", "missing": 0})");
        const Report counted = study.lock();
        QCOMPARE(valueOf(counted, "new", "test.m"), 0.625);
        VERIFY_CONTAINS(joined(rowOf(counted, "new").remarks), "No answer to 2 items of test");
        study.metric(R"({"macro_f1": "out", "missing": 0})");
        QCOMPARE(study.cell(), 0.3846); // x has 10/13 and y has 0; no answer is no class
    }

    void missingCountsInTheMetricsOwnUnit() {
        TwoTables study;
        study.fill({"1", "1", "1", "1 2 3"}, Names(4, "1"), Names(3, "1"));
        study.metric(R"({"wer": "out", "missing": 1})");
        QCOMPARE(study.cell(), 0.5);
        study.table("key", "label", Names(4, "1"));
        study.metric(R"({"rmse": "out", "missing": 6})");
        QCOMPARE(study.cell(), 3);
    }

    void idsThatDoNotJoinAreNotWrongAnswers() {
        TwoTables study;
        study.fill(Names(8, "x"), Names(3, "x"), Names(8, "x"));
        study.metric(R"({"accuracy": "out", "missing": 0})");
        QVERIFY(!study.lock().sound);
    }

    void misspeltIdsAreNotWrongAnswers() {
        TwoTables study;
        study.fill(Names(8, "x"), Names(8, "x"), Names(8, "x"));
        study.metric(R"({"accuracy": "out", "missing": 0})");
        study.edit("old.csv", "\n3,", "\n03,");
        const Report report = study.lock();
        QCOMPARE(valueOf(report, "CURRENT", "test.m"), 1);
        VERIFY_CONTAINS(joined(rowOf(report, "CURRENT").remarks), "ids that seem not to join");
    }

    void answersAreReadAsPeopleSaveThem() {
        TwoTables study;
        study.fill({"caf\u00e9", "1", "x", "x"}, Names(4, "x"), {"cafe\u0301", "\"1,0\"", "NA", "x"});
        QCOMPARE(study.cell(), 1);
        QCOMPARE(valueOf(study.lock(), "new", "test.rows"), 3);
    }

    void aRatioKeepsItsUnansweredItems() {
        TwoTables study;
        study.fill(Names(4, ""), Names(4, "1,1"), Names(3, "1,1"), "hits,tries");
        study.metric(R"({"ratio": ["hits", "tries"], "better": "higher", "missing": 0})");
        QCOMPARE(study.cell(), 0.75);
    }

    void aGateNeverReadsAPriceThatRoundsToNothing() {
        TwoTables study;
        study.fill(Names(4, ""), Names(4, "0.00001"), Names(4, "0.00004"));
        study.metric(R"({"mean": "out", "better": "lower"})");
        VERIFY_REFUSES(study.lock(), "rounds to 0 at 4 decimals");
        study.plan["decimals"] = 5;
        VERIFY_CONTAINS(study.problems(), "a single digit");
        study.plan["decimals"] = 7;
        QCOMPARE(study.problems(), "");
    }

    void tablesOfOtherItemsAreInvalid() {
        TwoTables study;
        study.fill({"x", "y", "z"}, {"x,x", "x,y", "x,z"}, {"x,x", "y,z", "z,y"}, "out,label");
        VERIFY_CONTAINS(rowOf(study.lock(), "new").reason, "do not list the same items");
        study.metric(R"({"accuracy": "label"})");
        QCOMPARE(study.cell(), 0.3333);
        study.table("key", "label,doc_hash", {"x,1", "y,2", "z,3"});
        study.table("new", "label,doc_hash", {"x,1", "y,2", "z,4"});
        VERIFY_CONTAINS(rowOf(study.lock(), "new").reason, "were run on different items");
    }

    void aBadCellSpoilsOnlyItsModel() {
        TwoTables study;
        study.fill({"1", "2"}, {"1", "2"}, {"1", "two"});
        study.metric(R"({"mae": "out"})");
        const Report report = study.lock();
        QVERIFY(report.sound);
        VERIFY_CONTAINS(rowOf(report, "new").reason, R"(new.csv:3: "two" under "out" is neither)");
        study.table("key", "label", {"1", "NA"});
        VERIFY_CONTAINS(study.problems(), R"(key.csv:3: this item has no "label")");
    }

    void aModelWithoutFilesIsNotRun() {
        TwoTables study;
        study.fill({"x", "y"}, {"x", "y"}, {"x", "y"});
        study.patch(R"({"columns": {"new": "late/{population}.csv"}})");
        QCOMPARE(rowOf(study.lock(), "new").verdict, Verdict::NotRun);
    }

    void refusesWhatAPlanOfMetricsCannotMean() {
        const std::vector<std::pair<std::string, std::string>> cases{
            {R"({"metrics": {"m": {"mae": "out"}}})", "give one of"},
            {R"({"metrics": {"n": {"mean": "out"}}})", R"(say which way is "better")"},
            {R"({"metrics": {"m": {"better": "lower"}}})", "always better higher"},
            {R"({"metrics": {"m": {"q": 0.5}}})", R"(goes with "quantile")"},
            {R"({"metrics": {"m": {"missing": 2}}})", "metrics.m.missing"},
            {R"({"metrics": {"n": {"ratio": "out", "better": "lower"}}})", "list two fields"},
            {R"({"metrics": {"n": {"quantile": "out", "better": "lower"}}})", R"("q" is missing)"},
            {R"({"metrics": {"rows": {"accuracy": "out"}}})", "would collide"},
            {R"({"metrics": {"m": null}})", "declare a metric"},
            {R"({"classes": {"positive": "x", "negative": "y"}})", "for detectors' scores"},
            {R"({"candidates": {"mix": {"blend": {"old": 1, "new": 1}}}})", "for detectors' scores"},
            {R"({"candidates": {"new": {"threshold": 1}}})", "for detectors' scores"},
            {R"({"columns": {"new": {"file": "new.csv", "higher": "negative"}}})", "for detectors' scores"},
            {R"({"populations": {"test": {"inline": true}}})", "for detectors' scores"},
            {R"({"populations": {"test": {"role": "fit"}}})", "nothing is fitted"},
            {R"({"populations": {"test": null}})", "declare a population"},
            {R"({"fields": {"label": "truth"}})", R"("truth")"}};
        for (const auto& [patch, message] : cases) {
            TwoTables study;
            study.fill({"x", "y"}, {"x", "y"}, {"x", "y"});
            study.patch(patch);
            VERIFY_CONTAINS(study.problems(), message);
            VERIFY_REFUSES(study.lock(), message);
        }
    }

    void modelsAreRememberedOnTheirOwnItemsOnly() {
        TwoTables study;
        const auto classes = [](const std::string& salt) {
            return repeated(80,
                            [&](std::size_t i) { return std::to_string(hashOfText(salt + std::to_string(i)) % 2); });
        };
        const auto lockAs = [&](const std::string& title) {
            study.plan["title"] = study.folder = title;
            return study.lock();
        };
        study.fill(classes("truth"), classes("old"), classes("new"));
        study.patch(R"({"fields": {"id": null}, "metrics": {"level": {"mean": "out", "better": "higher"}}})");
        lockAs("first");
        std::filesystem::rename(study / "key.csv", study / "renamed.csv");
        study.patch(R"({"populations": {"test": {"rows": "renamed.csv"}}, "metrics": {"m": null}})");
        study.metric(R"({"accuracy": "out"})");
        VERIFY_CONTAINS(joined(rowOf(lockAs("second"), "new").postHoc), R"(had been seen on test, in "first")");
        study.table("renamed", "label", classes("another task"));
        QCOMPARE(valueOf(lockAs("third"), "new", "test.looks"), 0);
    }

    void aModelIsKnownByItsQuality() {
        TwoTables study;
        const auto answers = [](std::size_t every) {
            return repeated(40, [&](std::size_t i) {
                return fmt::format("{},{}", i % every == 0 ? "x" : (i % 2 == 0 ? "Cat" : "Dog"), i);
            });
        };
        study.fill(repeated(40, [](std::size_t i) { return i % 2 == 0 ? "Cat" : "Dog"; }), answers(3), answers(5),
                   "out,price");
        study.plan["metrics"] =
            Json::parse(R"({"price": {"mean": "price", "better": "lower"}, "m": {"accuracy": "out"}})");
        study.lock();
        study.table("new", "out,price", answers(7));
        study.plan["title"] = study.folder = "another model";
        QCOMPARE(rowOf(study.lock(), "new").postHoc, Names{});
        for (const char* file : {"key.csv", "old.csv", "new.csv"}) {
            study.write(file, replacedAll(replacedAll(study.read(file), "Cat", "cat"), "Dog", "dog"));
        }
        study.metric(R"({"macro_f1": "out"})");
        study.plan["title"] = study.folder = "another metric";
        VERIFY_CONTAINS(joined(rowOf(study.lock(), "new").postHoc), "another model");
    }

    void aChangeInAnyMetricsFieldIsANewExport() {
        TwoTables study;
        study.fill({"x", "y"}, {"x,1", "x,1"}, {"x,1", "y,1"}, "out,price");
        study.patch(R"({"metrics": {"price": {"mean": "price", "better": "lower"}}})");
        study.lock();
        study.write("new.csv", study.read("new.csv") + "\n");
        QCOMPARE(rowOf(study.lock(), "new").postHoc, Names{});
        study.table("new", "out,price", {"x,1", "y,0"});
        VERIFY_CONTAINS(joined(rowOf(study.lock(), "new").postHoc), "re-exported");
    }
};

GATEHOUSE_TEST(ItemSweepTest)

} // namespace gatehouse::test

#include "ItemSweepTest.moc"
