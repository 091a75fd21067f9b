#include "core/sweep/Ruling.h"
#include "tests/core/intake/Visit.h"
#include "tests/support/EvalLogs.h"
#include "tests/support/Simulation.h"

namespace gatehouse::test {
namespace {

struct ModelVisit : Visit {
    void table(const std::string& name, const std::string& header, int rows,
               const std::function<std::string(int)>& row) const {
        std::string text = header.empty() ? "" : header + "\n";
        for (int i = 0; i < rows; ++i) {
            text += row(i) + "\n";
        }
        write("exports/" + name, text);
    }
    /// Of 200 items in two topics, it gets wrong those that `isWrong` says.
    void graded(const std::string& model, double price, const std::function<bool(int)>& isWrong, int rows = 200) const {
        table(model + ".csv", "id,topic,correct,price", rows, [&](int i) {
            return fmt::format("q{},{},{},{:.8f}", i, i < 40 ? "law" : "maths", !isWrong(i), price * (1 + i % 2));
        });
    }
    std::string openKey() {
        const Proposal proposal = propose();
        return proposal.firstFault() == nullptr ? "" : proposal.firstFault()->key;
    }
};

double cellOfModel(const Report& report, const std::string& row, const std::string& name) {
    return findNamed(report.rows, row)->values.find(name).value_or(-99);
}

std::string animalOf(int i) {
    return Names{"cat", "dog", "fox"}.at(static_cast<std::size_t>(i % 3));
}

} // namespace

class ModelFoldersTest : public QObject {
    Q_OBJECT

private slots:
    void joinsTablesToAKeyAndCountsAnUnansweredItemAsWrong() {
        ModelVisit visit;
        visit.table("key.csv", "id,label", 90, [](int i) { return fmt::format("p{},{}", i, animalOf(i)); });
        visit.table("old.csv", "id,prediction", 90,
                    [](int i) { return fmt::format("p{}.jpg,{}", i, animalOf(i < 30 ? i + 1 : i)); });
        visit.table("new.csv", "id,prediction", 81, [](int i) { return fmt::format("p{}.jpg,{}", i, animalOf(i)); });
        QCOMPARE(visit.openKey(), "current");
        visit.answers["current"] = "old";
        const Report report = visit.createAndRun();
        QCOMPARE(cellOfModel(report, "new", "all.accuracy"), 0.9);
        QCOMPARE(report.decision->pick, "new");
    }

    void pairsByRowUnaskedOnlyWhereTheTruthShowsTheOrder() {
        ModelVisit visit;
        visit.answers["current"] = "old";
        visit.table("old.csv", "y_true,y_pred", 90, [](int i) { return animalOf(i) + ",cat"; });
        visit.table("new.csv", "y_true,y_pred", 90, [](int i) { return animalOf(i) + "," + animalOf(i); });
        QCOMPARE(visit.createAndRun().decision->pick, "new");
        visit.table("new.csv", "y_true,y_pred", 90, [](int i) { return animalOf(i + 1) + ",cat"; });
        QVERIFY(visit.propose().matches().headline().find("lack") != std::string::npos);
        visit.table("old.csv", "correct,topic", 90, [](int i) { return fmt::format("{},a", i % 2); });
        visit.table("new.csv", "correct,topic", 90, [](int) { return "1,a"; });
        QCOMPARE(visit.openKey(), "output-id");
    }

    void asksForTheTruthOfAWideTableAndReadsNamesWithDots() {
        ModelVisit visit;
        visit.table("predictions.csv", "id,strength,fold,forest,net-1.5", 100,
                    [](int i) { return fmt::format("s{},{}.5,f{},{}.5,{}.75", i, 7 * i, i % 5, 7 * i + 2, 7 * i); });
        QCOMPARE(visit.openKey(), "truth");
        visit.answers = {{"truth", "strength"}, {"current", "forest"}};
        const Report report = visit.createAndRun();
        QCOMPARE(cellOfModel(report, "net-1-5", "all.mae"), 0.25);
        QCOMPARE(cellOfModel(report, "CURRENT", "all[fold=f3].rmse"), 2.0);
    }

    void findsTheModelsOfNestedRecords() {
        ModelVisit visit;
        visit.table("runs.jsonl", "", 60, [](int i) {
            return compactJson({{"id", i},
                                {"gpt_4", {{"is_correct", i % 2 == 0}, {"latency", 0.5}}},
                                {"gpt_5", {{"is_correct", true}, {"latency", 1.5}}}});
        });
        visit.answers["current"] = "gpt_4";
        const Report report = visit.createAndRun();
        QCOMPARE(cellOfModel(report, "gpt_5", "delta.all.is_correct"), 0.5);
        QCOMPARE(cellOfModel(report, "gpt_5", "delta.all.latency"), -1.0);
    }

    void judgesTranscriptsByTheirWordErrors() {
        ModelVisit visit;
        for (const auto& [file, ending] :
             {std::pair{"ref", "sat on it"}, {"small", "sad in it"}, {"large", "sat in it"}}) {
            visit.table(std::string(file) + ".tsv", "utt\ttext", 40,
                        [own = ending](int i) { return fmt::format("u{0}\tcat {0} {1}", i, own); });
        }
        visit.answers["current"] = "small";
        const Report report = visit.createAndRun();
        QCOMPARE(cellOfModel(report, "CURRENT", "all.wer"), 0.4);
        QCOMPARE(cellOfModel(report, "large", "all.wer"), 0.2);
    }

    void laysOutLogsByModelAndTaskAndAsksForTheFilter() {
        ModelVisit visit;
        const auto log = [&](const std::string& model, const std::string& task, int day, int wrong) {
            Json samples = Json::array();
            for (int item = 0; item < 50; ++item) {
                samples.push_back(lmEvalSample(item, item < wrong ? 0 : 1, "strict"));
                samples.push_back(lmEvalSample(item, 1, "loose"));
            }
            visit.write(fmt::format("exports/{}/samples_{}_2026-01-0{}T03-44-18.458309.jsonl", model, task, day),
                        jsonLines(samples));
        };
        log("old", "sums", 1, 20);
        log("old", "word_sums", 1, 10);
        log("new", "sums", 2, 50);
        log("new", "sums", 3, 5);
        log("new", "word_sums", 3, 10);
        visit.write("exports/new/results.json", R"({"a": [{"x": 1}, {"x": 2}], "b": [{"y": 1}, {"y": 2}]})");
        QCOMPARE(visit.openKey(), "filter");
        visit.answers = {{"filter", "strict"}, {"current", "old"}, {"main", "sums"}};
        const Report report = visit.createAndRun();
        QCOMPARE(cellOfModel(report, "new", "sums.exact_match"), 0.9);
        QCOMPARE(cellOfModel(report, "new", "word_sums.exact_match"), 0.8);
        QCOMPARE(report.decision->pick, "new");
    }

    void namesInspectsRunsByTheirFoldersIfTheModelIsTheSame() {
        ModelVisit visit;
        for (const std::string prompt : {"long", "short"}) {
            Json samples = Json::array();
            for (int item = 0; item < 40; ++item) {
                samples.push_back(inspectSample(item, prompt == "short" && item < 10 ? Json() : Json("C")));
            }
            visit.write("exports/" + prompt + "/log.json", compactJson(inspectLog(samples)));
        }
        visit.answers["current"] = "long";
        QCOMPARE(cellOfModel(visit.createAndRun(), "short", "sums.judge"), 0.75);
    }

    void takesEachOfPromptfoosVariantsWithoutGradesThatFewItemsHave() {
        ModelVisit visit;
        visit.write("exports/out.json", viewOf(readFile(sourceFolder() / "tests/fuzz/inputs/logs-promptfoo")));
        visit.answers["current"] = "first-plain";
        const Report report = visit.createAndRun();
        QCOMPARE(cellOfModel(report, "CURRENT", "tests.success"), 0.75);
        QCOMPARE(cellOfModel(report, "first-loud", "tests.success"), 0.25);
        QCOMPARE(cellOfModel(report, "second-plain", "tests.rows"), 4.0);
    }

    void stopsAGainThatBreaksASlice() {
        ModelVisit visit;
        visit.graded("old", 1, [](int i) { return i >= 100; });
        visit.graded("new", 1, [](int i) { return i < 15; });
        visit.answers["current"] = "old";
        const Report report = visit.createAndRun();
        QCOMPARE(findNamed(report.rows, "new")->failed, Names{"better/on-any-topic"});
    }

    void takesACheaperModelOnlyIfItsIntervalClearsTheMargin() {
        ModelVisit visit;
        visit.graded("old", 0.00004, [](int i) { return i % 10 == 0; });
        visit.graded("small", 0.00001, [](int i) { return i % 10 == 0; }, 199);
        visit.graded("tiny", 0.000001, [](int i) { return i % 10 == 0 || i % 26 == 1; });
        visit.graded("dear", 0.00005, [](int) { return false; });
        visit.answers = {{"current", "old"}, {"gate", "no-worse"}};
        QCOMPARE(visit.openKey(), "margin");
        visit.answers["margin"] = "0.02";
        VERIFY_CONTAINS(visit.obstacle(), "Allow 0.05");
        visit.answers["margin"] = "0.05";
        const Report report = visit.createAndRun();
        QCOMPARE(report.decision->pick, "small");
        QCOMPARE(cellOfModel(report, "small", "all.correct"), 0.895);
        QCOMPARE(cellOfModel(report, "tiny", "all.price"), 0.0000015);
        QCOMPARE(findNamed(report.rows, "tiny")->failed, Names{"no-worse/no-worse"});
        QVERIFY(contains(findNamed(report.rows, "dear")->failed, "no-worse/cheaper"));
        visit.answers["hold-back"] = "a share";
        QCOMPARE(visit.plan().at("gates").at("confirmation").at("rules").at("no-worse"),
                 "delta.final.correct.p5 > -0.05");
    }

    void asksWhatTheFilesHoldOnlyWhereThatIsUnclear() {
        ModelVisit visit;
        for (const std::string model : {"a", "b"}) {
            visit.table(model + ".csv", "id,label,prediction,score", 60,
                        [](int i) { return fmt::format("c{},{},{},0.{}1", i, i % 2, i % 10 / 5, i % 10); });
        }
        QCOMPARE(visit.propose().question("holds")->answer, Answer("detectors"));
        for (const std::string model : {"a", "b"}) {
            visit.table(model + ".csv", "id,label,prediction,confidence", 60,
                        [](int i) { return fmt::format("c{},{},{},0.9{}", i, i % 2, i % 10 / 5, i % 7); });
        }
        QCOMPARE(visit.openKey(), "holds");
    }

    void findsALargeGainAndSeldomPicksAmongEqualModels() {
        QCOMPARE(picksAmongModels({.models = 3, .items = 400, .gain = 0.2}, 4), 4U);
        QVERIFY(picksAmongModels({.items = 50}, 12) <= 2);
        QVERIFY(picksAmongModels({.models = 2, .items = 200, .gain = -0.1, .margin = 0.1}, 12) <= 2);
    }

    void reachesAndRatifiesTheReferenceComparisons() {
        struct Reference {
            std::string data;
            std::string comparison;
            Json answers;
            std::string theirCell;
            std::string ourCell;
        };
        for (const Reference& one : std::vector<Reference>{
                 {"gsm8k", "llm-accuracy", {{"current", "175b_finetuning"}}, "test.accuracy", "all.is_correct"},
                 {"imagenet",
                  "image-classes",
                  {{"current", "efficientnet_b1"}, {"further", "none"}},
                  "val.top1",
                  "all.accuracy"},
                 {"steels",
                  "steel-strength",
                  {{"current", "RFLR"}, {"truth", "yield_strength"}},
                  "steels.mae",
                  "all.mae"}}) {
            const Path expected = referenceFolder() / "comparisons" / one.comparison / "expected.json";
            if (!std::filesystem::exists(expected)) {
                QSKIP("The reference material is not beside the project.");
            }
            Visit visit;
            visit.brought = (referenceFolder() / "data" / one.data).string();
            visit.answers = one.answers;
            visit.answers["folder"] = (visit / "study").string();
            const Report report = visit.createAndRun();
            const Json rows = parseJson(readFile(expected).toStdString(), "expected.json").at("rows");
            for (const auto& [name, row] : rows.items()) {
                QCOMPARE(cellOfModel(report, name == "resnext50" ? "resnext50_32x4d" : name, one.ourCell),
                         row.at("values").at(one.theirCell).get<double>());
            }
            const std::string hash = run(kindNamed("sweep"), visit / "study", visit.job).reportSha256;
            sweep::ratify(visit / "study", {.by = "Owner", .reportSha256 = hash, .candidate = report.decision->pick},
                          visit.job);
            QCOMPARE(visit.json("study/constants.json").at("model").at("name"), report.decision->pick);
        }
    }
};

GATEHOUSE_TEST(ModelFoldersTest)

} // namespace gatehouse::test

#include "ModelFoldersTest.moc"
