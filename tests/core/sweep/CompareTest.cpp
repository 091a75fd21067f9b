#include "core/sweep/compare/Compare.h"

#include "tests/support/Check.h"
#include "tests/support/ComparedModels.h"
#include "tests/support/EvalLogs.h"
#include "tests/support/HeldBackSweep.h"

namespace gatehouse::test {
namespace {

sweep::CompareRequest comparing(const Scratch& folder, const std::string& old, const std::string& recent,
                                const std::string& key = "") {
    sweep::CompareRequest request{.files = {folder / ("data/" + old), folder / ("data/" + recent)}};
    request.common.key = key.empty() ? Path() : folder / ("data/" + key);
    request.common.bootstrap = {64, 0};
    return request;
}

sweep::ModelComparison comparisonOf(const sweep::CompareRequest& request) {
    Job job;
    return sweep::compareFiles(request, job);
}

/// Has a study work out all that compare shows of these cells.
Json gateOnEveryFigure(const Names& cells) {
    Json gate;
    for (const std::string& cell : cells) {
        for (const char* figure : {"p5", "p95", "luck", "smallest_gain"}) {
            gate["rules"][std::to_string(gate["rules"].size())] = fmt::format("delta.{}.{} <= 100", cell, figure);
        }
    }
    return gate;
}

/// `metrics` are the study's names for the comparison's, in order.
Names departuresFromStudy(const sweep::ModelComparison& comparison, const Report& report, const std::string& population,
                          const Names& metrics) {
    Names found;
    for (std::size_t i = 0; i < comparison.gains.size(); ++i) {
        const sweep::MetricGain& gain = comparison.gains[i];
        const std::string cell =
            fmt::format("{}{}.{}", population, gain.field.empty() ? "" : fmt::format("[{}={}]", gain.field, gain.value),
                        metrics[i % metrics.size()]);
        const std::string delta = "delta." + cell;
        for (const auto& [name, value] : {std::pair{cell, gain.recent},
                                          {delta, gain.gain},
                                          {delta + ".p5", gain.interval.value()[0]},
                                          {delta + ".p95", gain.interval.value()[1]},
                                          {delta + ".luck", gain.luck},
                                          {delta + ".smallest_gain", gain.smallestGain}}) {
            if (valueOf(report, "new", name) != value || valueOf(report, "CURRENT", cell) != gain.old) {
                found.push_back(name);
            }
        }
    }
    return found;
}

/// 40 items, of which old gets the first 20 right and new the first 32. New fails to answer the last `errors`.
void writeInspectPair(const Scratch& folder, int errors = 0, const std::string& place = "data/") {
    Json old = Json::array();
    Json recent = Json::array();
    for (int i = 0; i < 40; ++i) {
        old.push_back(inspectSample(i, i < 20 ? "C" : "I"));
        recent.push_back(inspectSample(i, i >= 40 - errors ? Json() : Json(i < 32 ? "C" : "I")));
    }
    folder.write(place + "old.json", compactJson(inspectLog(old, "mock/small")));
    folder.write(place + "new.json", compactJson(inspectLog(recent, "mock/large")));
}

void planInspectPair(ComparedModels& study) {
    study.writeClassifiers();
    writeInspectPair(study);
    study.plan.erase("fields");
    study.plan.update(parseJson(R"({"metrics": {"m": {"mean": "scores.judge.value", "better": "higher"}},
        "populations": {"test": {"rows": "old.json"}}, "columns": {"old": "old.json", "new": "new.json"},
        "gates": {"better": {"rules": {"gain": "delta.test.m > 0"}}}})",
                                "plan"));
    study.savePlan();
}

} // namespace

class CompareTest : public QObject {
    Q_OBJECT

private slots:
    void givesAStudysNumbersForItems() {
        ComparedModels study;
        study.writeSolvers();
        study.plan["bootstrap"]["seed"] = 5;
        study.plan["gates"]["better"] =
            gateOnEveryFigure({"test.accuracy", "test.latency", "test[topic=*].accuracy", "test[topic=*].latency"});
        sweep::CompareRequest request = comparing(study, "solutions.jsonl", "solutions.jsonl");
        request.variants = {"old", "new"};
        request.metrics = {"{column}.is_correct", "quantile={column}.seconds,0.5"};
        request.common.slices = {"topic"};
        request.common.bootstrap.seed = 5;
        const sweep::ModelComparison comparison = comparisonOf(request);
        QCOMPARE(comparison.gains.size(), 8U);
        QCOMPARE(departuresFromStudy(comparison, study.lock(), "test", {"accuracy", "latency"}), Names{});
    }

    void givesAStudysNumbersForDetectors() {
        SmallSweep study;
        study.set("/candidates", R"({"new": {"column": "c", "gates": ["gain"]}})");
        study.set("/gates/gain", compactJson(gateOnEveryFigure({"hold.brief", "hold[generator=*].brief"})));
        sweep::CompareRequest request = comparing(study, "a.csv", "c.csv", "key.csv");
        request.common.subset = "hold";
        request.common.cost = "0.3,4,1";
        request.common.slices = {"generator"};
        request.common.bootstrap = {40, 3};
        // A study ranks scores among the fit rows', so these are its fit rows too.
        study.remove("/populations/fit");
        study.set("/populations/hold/role", R"("fit")");
        const sweep::ModelComparison comparison = comparisonOf(request);
        QCOMPARE(comparison.resample, "speaker");
        QCOMPARE(comparison.gains.size(), 4U);
        QCOMPARE(departuresFromStudy(comparison, study.lock(), "hold", {"brief"}), Names{});
        QVERIFY(!comparisonOf(comparing(study, "a.csv", "c.csv", "key.csv")).isOfItems);
        request.metrics = {"score"};
        VERIFY_REFUSES(comparisonOf(request), "options of one kind");
    }

    void detectorsMayPointDifferentWays() {
        SmallSweep folder;
        const double gain = comparisonOf(comparing(folder, "a.csv", "c.csv", "key.csv")).gains.front().gain;
        for (SmallSweep::Clip& clip : folder.clips) {
            clip.scores["c"] *= -1;
        }
        folder.writeData();
        sweep::CompareRequest request = comparing(folder, "a.csv", "c.csv", "key.csv");
        VERIFY_REFUSES(comparisonOf(request), "--higher negative");
        request.higher = {"positive", "negative"};
        QCOMPARE(comparisonOf(request).gains.front().gain, gain);
    }

    void neverTakesACopyOfTheTruthForTheAnswer() {
        const Scratch folder;
        folder.write("data/key.csv", "id,label\na,cat\nb,dog\nc,fox\nd,dog\n");
        folder.write("data/old.csv", "id,label\na,cat\nb,dog\nc,cat\nd,dog\n");
        folder.write("data/new.csv", "id,label,prediction\na,cat,cat\nb,dog,cat\nc,fox,cat\nd,dog,cat\n");
        VERIFY_REFUSES(comparisonOf(comparing(folder, "old.csv", "new.csv", "key.csv")),
                       "its answer seems to be \"prediction\"");
        folder.write("data/new.csv", "id,label\na,cat\nb,cat\nc,cat\nd,cat\n");
        QCOMPARE(comparisonOf(comparing(folder, "old.csv", "new.csv", "key.csv")).gains.front().recent, 0.25);
    }

    void neverAdvisesAValueThatRewardsSkipping() {
        const Scratch folder;
        folder.write("data/old.csv", "id,latency,correct\na,1,1\nb,2,0\nc,1,1\nd,3,0\n");
        folder.write("data/new.csv", "id,latency,correct\na,1,1\nb,2,0\nc,1,1\n");
        sweep::CompareRequest request = comparing(folder, "old.csv", "new.csv");
        request.metrics = {"latency"};
        VERIFY_REFUSES(comparisonOf(request), "at least as high as the worst");
        request.metrics = {"correct"};
        VERIFY_REFUSES(comparisonOf(request), "the lowest value");
        request.metrics = {"correct", "latency"};
        VERIFY_REFUSES(comparisonOf(request), "one metric at a time");
    }

    void saysWhatItFoundFirst() {
        const Scratch folder;
        writeInspectPair(folder);
        const CliResult better = runCli({"compare", folder / "data/old.json", folder / "data/new.json"});
        QVERIFY2(better.out.starts_with("mock/large is better than mock/small: judge is 0.8000 against 0.5000 on 40 "
                                        "items, a gain of +0.3000 (+0."),
                 (better.out + better.err).c_str());
        const Json worse = parseJson(runCli({"compare", folder / "data/new.json", folder / "data/old.json", "--json",
                                             "--slice", "metadata.topic", "--replicates", "50"})
                                         .out,
                                     "");
        QCOMPARE(textOf(worse, "finding"), "worse");
        QCOMPARE(worse.at("metrics").at("judge").at("slices").at("metadata.topic").at("odd").at("gain").get<double>(),
                 -0.3);
        QCOMPARE(comparisonOf(comparing(folder, "old.json", "old.json")).finding(),
                 sweep::ModelComparison::Finding::Unclear);
    }

    void neverDropsAnUnansweredItemSilently() {
        const Scratch folder;
        writeInspectPair(folder, 8);
        sweep::CompareRequest request = comparing(folder, "old.json", "new.json");
        VERIFY_REFUSES(comparisonOf(request), "mock/large has no answer to 8 of the 40 items");
        request.common.allowMissing = true;
        VERIFY_CONTAINS(sweep::comparisonText(comparisonOf(request)),
                        "is 1.0000 against 0.6250 on 32 items (8 left out)");
        request.common.allowMissing = false;
        request.missing = 0;
        const sweep::ModelComparison counted = comparisonOf(request);
        QCOMPARE(counted.gains.front().recent, 0.8);
        VERIFY_CONTAINS(textOfProblems(counted.notes), "no answer to 8 of the 40 items. Each counts as 0");

        folder.write("data/few.csv", "id,correct\na,1\nb,1\n");
        folder.write("data/all.csv", "id,correct\na,1\nb,1\nc,0\n");
        VERIFY_REFUSES(comparisonOf(comparing(folder, "few.csv", "all.csv")), "all.csv has 1 item that few.csv lacks");
        folder.write("data/moved.csv", "id,correct\nx/a,1\nx/b,1\n");
        VERIFY_REFUSES(comparisonOf(comparing(folder, "few.csv", "moved.csv")), "--strip-prefix");
    }

    void asksWhatItCannotTell() {
        ComparedModels folder;
        folder.writeTranscribers();
        sweep::CompareRequest request = comparing(folder, "old.csv", "new.csv", "key.csv");
        VERIFY_REFUSES(comparisonOf(request), "--metric accuracy=FIELD");
        for (const char* wrong : {"median=heard", "wer=", "ratio=heard", "quantile=heard,2"}) {
            request.metrics = {wrong};
            VERIFY_REFUSES(comparisonOf(request), "--metric takes");
        }
        request.metrics = {"heard"};
        VERIFY_REFUSES(comparisonOf(request), "--better");
        request.metrics = {"wer=heard"};
        VERIFY_REFUSES(comparisonOf(request), "--label-field");
        request.common.labelField = "said";
        QCOMPARE(comparisonOf(request).gains.front().old, 0.1667);
        request.common.key.clear();
        request.common.labelField = "heard";
        VERIFY_REFUSES(comparisonOf(request), "both its answer and the truth");
        request.variants = {"a", "b", "c"};
        VERIFY_REFUSES(comparisonOf(request), "or twice");
    }

    void pairsByRowOnlyWhereTheTruthBearsItOut() {
        const Scratch folder;
        folder.write("data/a.csv", "true_label,pred_label\n1,1\n2,1\n3,3\n3,1\n");
        folder.write("data/b.csv", "true_label,pred_label\n1,1\n2,2\n3,3\n3,1\n");
        folder.write("data/shuffled.csv", "true_label,pred_label\n2,2\n1,1\n3,3\n3,1\n");
        folder.write("data/bare.csv", "pred_label,n\n1,1\n2,1\n3,1\n3,1\n");
        QCOMPARE(comparisonOf(comparing(folder, "a.csv", "b.csv")).gains.front().gain, 0.25);
        VERIFY_REFUSES(comparisonOf(comparing(folder, "a.csv", "shuffled.csv")), "in the same order");
        sweep::CompareRequest request = comparing(folder, "a.csv", "bare.csv");
        VERIFY_REFUSES(comparisonOf(request), "--by-row");
        request.common.byRow = true;
        QCOMPARE(comparisonOf(request).gains.front().gain, 0.5);
    }

    void leavesALookInTheStudyThatItIsToldOrLiesIn() {
        for (const bool liesInside : {false, true}) {
            ComparedModels study;
            planInspectPair(study);
            sweep::CompareRequest request = comparing(study, "old.json", "new.json");
            comparisonOf(request);
            QVERIFY(!study.has("study/ledger.jsonl"));
            writeInspectPair(study, 0, "study/copies/");
            (liesInside ? request.files[1] : request.study) =
                liesInside ? study / "study/copies/new.json" : study.study();
            comparisonOf(request);
            VERIFY_CONTAINS(textOfProblems(comparisonOf(request).notes), "remembers this look");
            QCOMPARE(Study(study.study()).events().size(), 1U);
            const Report report = study.lock();
            VERIFY_CONTAINS(joined(rowOf(report, "new").postHoc), "a call of compare");
            QCOMPARE(valueOf(report, "new", "test.looks"), 2);
        }
    }

    void refusesHeldBackItems() {
        ComparedModels study;
        planInspectPair(study);
        study.plan["populations"]["test"]["hold_back"] = {{"name", "final"}, {"share", 0.25}};
        study.plan["gates"]["holds"]["rules"]["gain"] = "delta.final.m > 0";
        study.plan["decision"]["confirm"] = {"holds"};
        study.savePlan();
        writeInspectPair(study, 0, "data/copy-");
        sweep::CompareRequest request = comparing(study, "copy-old.json", "copy-new.json");
        request.study = study.study();
        VERIFY_REFUSES(comparisonOf(request), "held back as final");
        request.files[0] = study / "data/old.json";
        request.common.idFields = {"input"};
        VERIFY_REFUSES(comparisonOf(request), "held back as final");
        QVERIFY(!study.has("study/ledger.jsonl"));

        // Another task has the same ids.
        for (const char* file : {"data/copy-old.json", "data/copy-new.json"}) {
            study.write(file, replacedAll(study.read(file), "Say", "Sing"));
        }
        request.files[0] = study / "data/copy-old.json";
        request.common.idFields.clear();
        QCOMPARE(comparisonOf(request).gains.front().gain, 0.3);
    }

    void refusesHeldBackTrialsAndRecordsOthers() {
        const HeldBackSweep study;
        sweep::CompareRequest request = comparing(study, "a.csv", "c.csv", "key.csv");
        request.study = study.study();
        VERIFY_REFUSES(comparisonOf(request), "held back as final");
        request.common.subset = "hold";
        comparisonOf(request);
        VERIFY_CONTAINS(joined(rowOf(study.lock(), "good").postHoc), "a call of compare");
    }
};

GATEHOUSE_TEST(CompareTest)

} // namespace gatehouse::test

#include "CompareTest.moc"
