#include "core/sweep/plan/UsualMetrics.h"
#include "tests/support/Check.h"
#include "tests/support/ComparedModels.h"
#include "tests/support/EvalLogs.h"
#include "tests/support/SmallSweep.h"

#include <tuple>

namespace gatehouse::test {
namespace {

/// The first column is CURRENT, and the others are candidates.
Report sweepOfLogs(ComparedModels& study, const Json& rows, const Json& columns, const Json& metric) {
    study.plan = {{"format", 1}, {"kind", "sweep"}, {"data", "../data"}, {"min_coverage", 0.5}, {"columns", columns}};
    study.plan["bootstrap"]["replicates"] = 20;
    study.plan["metrics"]["m"] = metric;
    study.plan["fields"]["label"] = "target";
    study.plan["populations"]["test"]["rows"] = rows;
    for (const auto& [name, file] : columns.items()) {
        (study.plan.contains("current") ? study.plan["candidates"][name] : study.plan["current"])["column"] = name;
    }
    return study.lock();
}

Json meanOfField(const std::string& field) {
    return {{"mean", field}, {"better", "higher"}};
}

std::string proposalsFor(const std::string& outputs, const std::string& key = "") {
    Job job(1);
    const TableSketch own = sketchTable(QByteArray::fromStdString(outputs), "outputs", job);
    const TableSketch other = key.empty() ? own : sketchTable(QByteArray::fromStdString(key), "key", job);
    Names found = sweep::holdsDetectorScores(own, other) ? Names{"detector"} : Names{};
    for (const sweep::UsualMetric& metric : sweep::usualMetrics(own, other)) {
        std::string json = compactJson(metric.toJson());
        std::erase_if(json, [](char c) { return c == '"' || c == '{' || c == '}'; });
        found.push_back(json + (metric.truth.empty() ? "" : "~" + metric.truth) + (metric.isCost ? "$" : ""));
    }
    return joined(found, " ");
}

} // namespace

class LogsInSweepsTest : public QObject {
    Q_OBJECT

private slots:
    void publishedLogsGiveTheirStatedAccuracies() {
        const Path folder = referenceFolder() / "data/eval-logs";
        if (!std::filesystem::exists(folder)) {
            QSKIP("The reference data are not beside the project.");
        }
        for (const auto& [file, accuracy, items] :
             {std::tuple{"inspect-popularity.eval", 0.8, 10},
              {"inspect-arc.json", 0.3333, 3},
              {"samples_math_perturbed_full_2026-01-21T03-44-18.458309.jsonl", 0.0, 10}}) {
            const QByteArray bytes = readFile(folder / file);
            ComparedModels study;
            study.write("data/log", viewOf(bytes));
            const Json metric = sweep::usualMetrics(summariseLog(bytes, file).value()).at(0).toJson();
            const Report report = sweepOfLogs(study, "log", {{"a", "log"}}, metric);
            QCOMPARE(valueOf(report, "CURRENT", "test.m"), accuracy);
            QCOMPARE(valueOf(report, "CURRENT", "test.rows"), items);
        }
    }

    void aColumnsNameChoosesItsVariant() {
        ComparedModels study;
        study.write("data/p", viewOf(readFile(sourceFolder() / "tests/fuzz/inputs/logs-promptfoo")));
        const Json named = {{"file", "p"}, {"layout", "promptfoo"}, {"variant", "second / loud"}};
        const Report report = sweepOfLogs(
            study, "p",
            {{"first-plain", "p"}, {"first-loud", "p"}, {"second-plain", "p"}, {"mine", named}, {"unknown", "p"}},
            meanOfField("success"));
        QCOMPARE(valueOf(report, "CURRENT", "test.m"), 0.75);
        QCOMPARE(valueOf(report, "first-loud", "test.m"), 0.25);
        QCOMPARE(valueOf(report, "mine", "test.m"), 0.25);
        QCOMPARE(valueOf(report, "second-plain", "test.rows"), 3);
        VERIFY_CONTAINS(rowOf(report, "unknown").reason, "has 4 variants");
    }

    void filtersAreColumnsAndOtherItemsAreRefused() {
        ComparedModels study;
        Json lines = Json::array();
        for (int i = 0; i < 8; ++i) {
            lines.push_back(lmEvalSample(i, i < 2 ? 1 : 0, "strict"));
            lines.push_back(lmEvalSample(i, i < 6 ? 1 : 0, "loose"));
        }
        study.write("data/s", jsonLines(lines));
        study.write("data/other", replacedAll(jsonLines(lines), "hash3", "changed"));
        const auto filtered = [](const char* file, const char* filter) {
            return Json{{"file", file}, {"filter", filter}};
        };
        const Report report = sweepOfLogs(
            study, "s",
            {{"a", filtered("s", "strict")}, {"b", filtered("s", "loose")}, {"c", filtered("other", "loose")}},
            meanOfField("exact_match"));
        QCOMPARE(valueOf(report, "b", "delta.test.m"), 0.5);
        VERIFY_CONTAINS(rowOf(report, "c").reason, "run on different items");
    }

    void anErrorStaysAmongTheRowsAndIsNoWrongAnswer() {
        Json failing = Json::array();
        Json whole = Json::array();
        for (int i = 0; i < 8; ++i) {
            failing.push_back(inspectSample(i / 2, i < 2 ? Json() : Json("C"), 1 + i % 2));
            whole.push_back(inspectSample(i / 2, "C", 1 + i % 2));
        }
        Json counted = meanOfField("scores.judge.value");
        counted["missing"] = 0;
        for (const auto& [metric, value, rows] : {std::tuple{meanOfField("scores.judge.value"), 1.0, 3},
                                                  {counted, 0.75, 4},
                                                  {Json{{"wer", "output"}}, 0.0, 3}}) {
            ComparedModels study;
            study.write("data/failing", prettyJson(inspectLog(failing)));
            study.write("data/whole", prettyJson(inspectLog(whole)));
            const Report report = sweepOfLogs(study, "failing", {{"a", "whole"}, {"b", "failing"}}, metric);
            QCOMPARE(valueOf(report, "CURRENT", "test.rows"), 4);
            QCOMPARE(valueOf(report, "b", "test.m"), value);
            QCOMPARE(valueOf(report, "b", "test.rows"), rows);
        }
    }

    void fieldsSuggestTheirMetrics() {
        QCOMPARE(proposalsFor("true_label,pred_label,confidence\n1,1,0.5\n2,3,0.6\n3,3,0.7\n"),
                 "accuracy:pred_label~true_label macro_f1:pred_label~true_label");
        QCOMPARE(proposalsFor("id,prediction\na,1.5\nb,2\nc,3\n", "id,target\na,1\nb,2\nc,4\n"),
                 "mae:prediction~target rmse:prediction~target");
        QCOMPARE(proposalsFor("id,text\na,the cat sat\nb,a dog\n", "id,text\na,the cat sat\nb,a dog ran\n"),
                 "wer:text~text");
        QCOMPARE(proposalsFor("id,reference,hypothesis\na,the cat sat,the cat\nb,a dog ran,a dog\n"),
                 "wer:hypothesis~reference");
        QCOMPARE(proposalsFor("id,latency_ms,score,is_correct,length\na,5,3,true,4\nb,7,4,false,9\n"),
                 "mean:is_correct,better:higher mean:score mean:latency_ms,better:lower$");
        QCOMPARE(proposalsFor("id,label\na,cat\nb,dog\n"), "");
        QVERIFY(proposalsFor("id,prediction\na,0.1\nb,0.9\n", "id,label\na,real\nb,fake\n") == "detector");
    }
};

GATEHOUSE_TEST(LogsInSweepsTest)

} // namespace gatehouse::test

#include "LogsInSweepsTest.moc"
