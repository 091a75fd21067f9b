#include "core/intake/assistant/Assistant.h"

#include "core/intake/assistant/AskReading.h"
#include "tests/core/intake/Exports.h"
#include "tests/core/intake/Visit.h"
#include "tests/support/Workbooks.h"

namespace gatehouse::test {
namespace {

struct SweepVisit : Visit {
    SweepVisit() {
        writeScoreExports(*this);
        answers = {{"higher", "negative"}, {"higher:new-model", "positive"}, {"current", "baseline"}};
    }
};

} // namespace

class AssistantTest : public QObject {
    Q_OBJECT

private slots:
    void proposesASweepAndAsksOnlyWhatItCannotKnow() {
        Visit visit;
        writeScoreExports(visit);
        QCOMPARE(visit.obstacle(), "current: Choose one.");
        visit.answers["current"] = "baseline";
        QCOMPARE(visit.obstacle(), "higher: Choose one.");
        VERIFY_REFUSES(visit.propose().create(visit.job), "A higher score means");
        visit.answers["higher"] = "negative";
        QCOMPARE(visit.obstacle(), "higher:new-model: Choose one.");
        visit.answers["higher:new-model"] = "negative";
        VERIFY_REFUSES(visit.propose().create(visit.job), "new-model points the wrong way");
        QVERIFY(!visit.has("exports-study"));
        visit.answers["higher:new-model"] = "positive";
        QCOMPARE(visit.obstacle(), "");
        const Json plan = visit.plan();
        QCOMPARE(plan.at("populations").dump(),
                 R"({"all":{"role":"fit","rows":{"file":"protocol.txt","layout":"asvspoof2019"},)"
                 R"("slices":{"attack":"positive"},"resample":"speaker"}})");
        QCOMPARE(plan.at("ids").dump(), R"({"strip_prefixes":["flac/"],"strip_suffixes":[".flac"]})");
        QVERIFY(plan.at("costs").contains("asvspoof5"));
        const FolderContents before = visit.contents();
        QCOMPARE(namesOf(visit.createAndRun().rows), (Names{"CURRENT", "new-model"}));
        VERIFY_CONTAINS(visit.read("exports-study/plan.json"), "The rule in use today.");
        QVERIFY(std::ranges::includes(visit.contents(), before));
        QCOMPARE(visit.propose().create(visit.job).folder.filename(), "exports-study-2");
    }

    void addsCandidatesByWeightsAndAsAGrid() {
        SweepVisit visit;
        visit.answers.update(Json::parse(R"({"alone": [], "grid": ["baseline", "new-model"], "grid-step": "4",
            "blend-1": {"baseline": "0,9", "new-model": " 0.1"}, "blend-2": {"baseline": "0.5", "new-model": "0.5"},
            "current": "a blend", "current-weights": {"baseline": "0.75", "new-model": "0.25"},
            "cost": "own", "prior": "0.3", "false-alarm": "4"})"));
        const Report report = visit.createAndRun();
        QCOMPARE(namesOf(report.rows), (Names{"CURRENT", "0.5 baseline + 0.5 new-model",
                                              "0.25 baseline + 0.75 new-model", "0.9 baseline + 0.1 new-model"}));
        QCOMPARE(report.rows[1].gates.at(0).rules.at(1).checks.at(0).name, "delta.all.own.luck");
        QCOMPARE(visit.plan().at("costs").dump(), R"({"own":{"prior":0.3,"false_alarm":4.0,"miss":1.0}})");
    }

    void picksABlendOfTwoEqualDetectorsButNeitherAlone() {
        SweepVisit visit;
        visit.answers["blend-1"] = {{"baseline", "0.6"}, {"new-model", "0.4"}};
        const Report report = visit.createAndRun();
        QCOMPARE(report.decision->pick, "0.6 baseline + 0.4 new-model");
        QVERIFY(contains(report.rows.at(1).failed, std::string("standing/not-luck")));
    }

    void namesWhatIsOpen_data() {
        QTest::addColumn<QString>("answers");
        QTest::addColumn<QString>("obstacle");
        const auto add = [](const char* answers, const char* obstacle) {
            QTest::newRow(answers) << answers << obstacle;
        };
        add(R"({"keys": []})", "keys: Tick at least one");
        add(R"({"scores": []})", "scores: Tick at least one");
        add(R"({"positive": ["spoof", "bonafide"]})", "positive: Tick the positive");
        add(R"({"alone": []})", "Add a candidate");
        add(R"({"blend-1": {"baseline": "-1"}})", "blend-1: Give baseline a weight");
        add(R"({"blend-1": {"baseline": "nan"}})", "blend-1: Give baseline a weight");
        add(R"({"current": "a blend"})", "current-weights: Give at least one");
        add(R"({"cost": "own", "prior": "1"})", "prior: Give a number");
        add(R"({"cost": "own", "miss": "1,000"})", "miss: Give a number");
        add(R"({"folder": "exports"})", "folder: Name a folder that is new");
        add(R"({"suffixes": "", "current": "new-model"})", "current: new-model lacks too many rows");
        add(R"({"suffixes": ""})", "none can be judged");
        add(R"({"scores": ["baseline.txt"]})", "detectors: There is only baseline");
        add(R"({"kind": "clusters"})", "items: Choose one");
    }
    void namesWhatIsOpen() {
        QFETCH(QString, answers);
        QFETCH(QString, obstacle);
        SweepVisit visit;
        visit.answers.update(Json::parse(answers.toStdString()));
        VERIFY_CONTAINS(visit.obstacle(), obstacle.toStdString());
    }

    void makesPopulationsOfASplitFieldUnderEachTemplate() {
        Visit visit;
        runCli({"example", "sweep", visit / "example"});
        visit.brought = "example/data";
        visit.write("example/data/scores/speech.csv", "id,is_speech\nclip-100000,1\nclip-100001,0\n");
        visit.answers = {{"higher", "positive"}, {"current", "spectral"}};
        QCOMPARE(visit.obstacle(), "main: Choose one.");
        visit.answers["main"] = "wild";
        QCOMPARE(visit.obstacle(), "");
        QCOMPARE(visit.plan().at("gates"), Json::parse(R"({"standing": {"rules": {
            "gain": "delta.wild.even >= 0.01", "not-luck": "delta.wild.even.luck <= 0.05",
            "on-dev": "delta.dev.even >= -0.03", "on-holdout": "delta.holdout.even >= -0.05",
            "ships-holdout": ["holdout.even.actual < 1", "holdout.even.actual <= current.holdout.even.actual + 0.05"],
            "ships-wild": ["wild.even.actual < 1", "wild.even.actual <= current.wild.even.actual + 0.05"]}}})"));
        visit.answers["gate"] = "strict";
        const Json rules = visit.plan().at("gates").at("strict").at("rules");
        QCOMPARE(textOf(rules, "on-dev"), "delta.dev.even >= 0.01");
        QCOMPARE(textOf(rules, "on-holdout"), "delta.holdout.even >= -0.01");
        visit.answers["leave-out"] = {"dev"};
        QCOMPARE(visit.obstacle(), "fit: Choose one.");
    }

    void takesAWideTableAsKeyAndScores() {
        Visit visit;
        visit.write("exports/all.csv",
                    "id,label,one,two\na,AI,0.9,0.8\nb,human,0.1,0.3\nc,ai,0.6,0.7\nd,human,0.7,0.2\n");
        visit.answers = {{"higher", "positive"}, {"current", "one"}};
        QCOMPARE(visit.createAndRun().rows.at(1).values.find("all.auc"), 1.0);
        visit.edit("exports/all.csv", "d,human", "d,unsure");
        VERIFY_CONTAINS(visit.obstacle(), R"("unsure" is neither)");
    }

    void ticksNoLabelIndexOrFoldAsADetector() {
        Visit visit;
        visit.write("exports/all.csv", "id,index,outcome,copy,smooth,cv_fold,duration,one,two\n"
                                       "a,0,1,0,0.9,1,3.5,0.9,NA\nb,1,0,1,0.1,2,1.5,0.1,NA\nc,2,1,0,0.9,3,2.5,0.6,0.7\n"
                                       "d,3,0,1,0.1,1,0.5,0.7,NA\ne,4,0,1,0.1,2,0.25,0.2,0.2\n");
        visit.answers = {{"higher", "positive"}, {"kind", "sweep"}, {"holds", "detectors"}, {"keys", {"all.csv"}}};
        QCOMPARE(visit.obstacle(), "all.csv:label: Choose one.");
        visit.answers["all.csv:label"] = "outcome";
        QCOMPARE(namesOf(visit.propose().matches().systems), (Names{"one", "two"}));
    }

    void leavesOpenWhatMoreThanOneFieldCouldBe() {
        const auto obstacle = [](const std::string& header) {
            Visit visit;
            visit.write("exports/all.csv", header + "\na,1,1,0.9\nb,0,0,0.8\nc,1,0,0.6\nd,0,1,0.7\ne,0,0,0.95\n");
            visit.answers = {{"higher", "positive"}, {"holds", "detectors"}};
            return visit.obstacle();
        };
        QCOMPARE(obstacle("id,target,Label,score"), "all.csv:label: Choose one.");
        for (const char* header : {"id,target,pred,confidence", "id,label,flag,other"}) {
            QCOMPARE(obstacle(header), "all.csv:fields: Tick the fields that hold scores.");
        }
    }

    void asksForTheLabelOnceWhereKeysCallItAlike() {
        Visit visit;
        visit.write("exports/dev.csv", "id,target,Label\na,1,1\nb,0,0\nc,1,0\nd,0,1\n");
        visit.write("exports/eval.csv", "id,target,Label\ne,1,1\nf,0,0\ng,1,0\nh,0,1\n");
        visit.answers = {{"dev.csv:label", "target"}};
        QCOMPARE(visit.propose().question("eval.csv:label")->answerInWords(), "target");
    }

    void proposesNoCopyOfTheLabelAsAFeature() {
        Visit visit;
        visit.write("exports/features.csv",
                    "id,index,label,outcome,voiced,f1,f2\na,0,fake,1,1,0.5,NA\nb,1,real,0,1,0.1,NA\n"
                    "c,2,fake,1,0,0.7,NA\nd,3,real,0,1,0.2,3\n");
        QCOMPARE(visit.plan().at("ignore").dump(), R"(["index","outcome"])");
        visit.write("exports/twins.csv", "n,f1,f2\n1,0.5,1.5\n2,0.1,2.5\n");
        QCOMPARE(visit.obstacle(), "twins.csv:id: Choose one.");
    }

    void asksWhichOfTwoTextsIsClustered() {
        Visit visit;
        writeTextExports(visit);
        visit.edit("exports/scenes.csv", "Book", "Text");
        QCOMPARE(visit.obstacle(), "text: Choose one.");
    }

    void neverJoinsAcrossDifferentFoldersUnasked() {
        Visit visit;
        visit.write("exports/key.csv", "id,label\nmonday/1.wav,real\nmonday/2.wav,fake\n");
        visit.write("exports/a/scores.csv", "id,score\nfriday/1.wav,0.1\nfriday/2.wav,0.9\n");
        visit.write("exports/b/scores.csv", "id,score\n/home/monday/1.wav,0.1\n/home/monday/2.wav,0.9\n");
        visit.answers = {{"higher", "positive"}, {"current", "b"}};
        QCOMPARE(visit.obstacle(), "same-folder:all: Choose one.");
        visit.answers["same-folder:all"] = "no";
        QCOMPARE(visit.plan().at("ids").dump(), R"({"strip_prefixes":["/home/"]})");
        VERIFY_REFUSES(visit.propose().create(visit.job), "none can be judged");
        visit.answers["same-folder:all"] = "yes";
        QCOMPARE(visit.obstacle(), "");
    }

    void keepsALabelWithALineBreakInsideItsComment() {
        Visit visit;
        visit.write("exports/all.csv", "id,label,one,two\na,\"made\nup\",0.9,0.8\nb,real,0.1,0.3\n");
        visit.answers = {{"higher", "positive"}, {"current", "one"}};
        QCOMPARE(visit.obstacle(), "");
    }

    void proposesAFeatureScreen() {
        Visit visit;
        runCli({"example", "features", visit / "example"});
        visit.brought = "example/data";
        visit.answers = {{"blind", {"codec-lm", "diffusion"}}, {"sample", "300"}};
        const Json own = visit.json("example/plan.json");
        const Json proposed = visit.plan();
        for (const char* key :
             {"kind", "rows", "classes", "generator", "source", "ignore", "sample", "twins", "unlabelled", "flags"}) {
            QCOMPARE(proposed.at(key).dump(), own.at(key).dump());
        }
        VERIFY_CONTAINS(visit.createAndRun().headline, "7 of 18");
        visit.answers = {{"generator", ""}, {"source", ""}, {"twins", ""}, {"unlabelled", ""}};
        QCOMPARE(visit.obstacle(), "");
        visit.answers["sample"] = "1,000";
        VERIFY_CONTAINS(visit.obstacle(), "Give a whole number");
    }

    void proposesAClusterStudy() {
        Visit visit;
        writeTextExports(visit);
        QCOMPARE(visit.plan().at("items").dump(),
                 R"({"file":"scenes.csv","id":"Item ID","text":"Summary","story":"Book"})");
        QCOMPARE(textOf(visit.plan().at("gates").at("situation").at("rules"), "word"), "W < 0.60");
        visit.answers["k"] = "3";
        const Report report = visit.createAndRun();
        QCOMPARE(std::ranges::count(report.rows, Verdict::Pass, &Row::verdict), 3);
        visit.answers["readers"] = "1";
        QVERIFY(visit.plan().contains("rounds"));
        QVERIFY(!hasErrors(visit.propose().check(visit.job)));
        visit.write("exports/embeddings.npy", "[[1, 0], [0, 1]]");
        VERIFY_CONTAINS(visit.obstacle(), "2 vectors for 60 items");
    }

    void proposesAPlanThatChecksForEachReferenceFolder() {
        for (const auto& [study, folder, kind] : {std::tuple{"strict-gate", "data/fusion", "sweep"},
                                                  {"text-detectors", "data/gpt-detectors", "sweep"},
                                                  {"feature-screen", "data/features", "features"}}) {
            Visit visit;
            if (!visit.copyReferenceStudy(study)) {
                QSKIP("The reference data is not beside the project.");
            }
            visit.answers = {{"higher", "positive"},
                             {"current", folder == std::string("data/fusion") ? "resnet" : "GPTZero"},
                             {"main", "wild"}};
            visit.brought = folder;
            const Proposal proposal = visit.propose();
            QVERIFY2(proposal.firstFault() == nullptr && !hasErrors(proposal.check(visit.job)),
                     visit.obstacle().c_str());
            QCOMPARE(textOf(parseJson(proposal.planText(), planFile), "kind"), kind);
        }
    }

    void saysWhyAFileIsOfNoUse() {
        Visit visit;
        std::filesystem::create_directory(visit / "exports");
        VERIFY_REFUSES(visit.propose(), "no tables or vectors");
        visit.write("exports/book.xlsx", "PK\x03\x04");
        visit.write("exports/ragged.csv", "id,score\na,1\nb,2\nc\n");
        visit.write("exports/old-study/plan.json", "{}");
        const Survey survey = surveyFiles({visit / "exports"}, visit.job);
        QCOMPARE(namesOf(survey.files), (Names{"book.xlsx", "ragged.csv"}));
        QVERIFY(!survey.files[0].table && !survey.files[0].summary().empty());
        QCOMPARE(visit.obstacle(), "kind: Choose one.");
        VERIFY_CONTAINS(survey.files[1].summary(), "line 4: this row has 1 cell");
        for (const Kind* kind : allKinds()) {
            visit.answers["kind"] = kind->name();
            QVERIFY(visit.propose().firstFault() != nullptr);
        }
        for (int i = 0; i < 1000; ++i) {
            visit.write("exports/" + std::to_string(i) + ".csv", "");
        }
        VERIFY_REFUSES(visit.propose(), "limit of 1,000 files");
    }

    void asksOnceForTheEncodingOfTheFilesThatNeedIt() {
        Visit visit;
        visit.write("exports/key.csv", "id,label\nM\xFCller,real\nb,fake\n");
        visit.write("exports/one.csv", "id,score\nM\xFCller,0.1\nb,0.9\n");
        visit.write("exports/two.csv", "id,score\nMüller,0.2\nb,0.8\n");
        visit.answers = {{"higher", "positive"}, {"current", "one"}};
        QCOMPARE(visit.obstacle(), "encoding: Choose one.");
        VERIFY_CONTAINS(visit.propose().question("encoding")->offers.at(0).label, "Müller");
        visit.answers["encoding"] = "windows-1252";
        QCOMPARE(visit.createAndRun().rows.at(1).values.find("all.auc"), 1.0);
    }

    void takesNestedJsonAndWorkbooks() {
        Visit visit;
        visit.write("exports/key.xlsx", viewOf(workbookOf({sheetOf({{"note", "by"}, {"x", "y"}}),
                                                           sheetOf({{"id", "label"}, {"a", "real"}, {"b", "fake"}})})));
        visit.write("exports/one.json",
                    R"({"run": 1, "items": [{"id": "a", "out": {"score": 0.1}}, {"id": "b", "out": {"score": 0.9}}]})");
        visit.write("exports/two.json", R"([{"id": "a", "score": 0.2}, {"id": "b", "score": 0.8}])");
        visit.answers = {{"higher", "positive"}, {"current", "one"}};
        QCOMPARE(visit.obstacle(), "key.xlsx:sheet: Choose one.");
        visit.answers["key.xlsx:sheet"] = "S2";
        QCOMPARE(visit.obstacle(), "");
        QCOMPARE(visit.createAndRun().rows.at(1).values.find("all.auc"), 1.0);
    }

    void takesTrialsOfPairs() {
        Visit visit;
        visit.write("exports/trials.txt",
                    "1 a/1.wav a/2.wav\n0 a/1.wav b/1.wav\n1 b/1.wav b/2.wav\n0 b/1.wav a/2.wav\n0 a/1.wav b/2.wav\n");
        visit.write("exports/one.txt", "a/1.wav a/2.wav 0.9\na/1.wav b/1.wav 0.1\nb/1.wav b/2.wav 0.3\nb/1.wav a/2.wav "
                                       "0.4\na/1.wav b/2.wav 0.2\n");
        visit.write("exports/two.txt", "0.1 /v/a/1.wav /v/b/1.wav\n0.9 /v/a/1.wav /v/a/2.wav\n0.7 /v/b/1.wav "
                                       "/v/b/2.wav\n0.4 /v/b/1.wav /v/a/2.wav\n0.2 /v/a/1.wav /v/b/2.wav\n");
        visit.answers = {{"higher", "positive"}, {"current", "one"}, {"trials.txt:resample", "none"}};
        QCOMPARE(visit.obstacle(), "");
        QCOMPARE(visit.createAndRun().rows.at(1).values.find("all.auc"), 1.0);
    }

    void numbersALoneTableButPairsByRowOnlyWhenTold() {
        Visit wide;
        wide.write("exports/all.csv", "label,one,two\nfake,0.9,0.8\nreal,0.1,0.3\nfake,0.6,0.7\nreal,0.7,0.2\n");
        wide.answers = {{"higher", "positive"}, {"current", "one"}};
        QCOMPARE(wide.createAndRun().rows.at(1).values.find("all.auc"), 1.0);

        Visit visit;
        visit.write("exports/key.csv", "id,label\na,fake\nb,real\nc,fake\nd,real\n");
        visit.write("exports/one.csv", "score\n0.9\n0.1\n0.6\n0.7\n");
        visit.write("exports/two.csv", "score\n0.8\n0.3\n0.7\n0.2\n");
        visit.answers = wide.answers;
        QCOMPARE(visit.obstacle(), "one.csv:id: Choose one.");
        visit.answers["one.csv:id"] = rowNumberField;
        QCOMPARE(visit.createAndRun().rows.at(1).values.find("all.auc"), 1.0);
    }

    void clustersTextsThatHaveNoIds() {
        Visit visit;
        std::string table = "Document,Topic\n";
        Json vectors = Json::array();
        for (int row = 0; row < 18; ++row) {
            table += fmt::format("note {},{}\n", std::min(row, 10), row % 3);
            vectors.push_back({1, row % 3, row % 5});
        }
        visit.write("exports/topics.csv", table);
        visit.write("exports/vectors.json", vectors.dump());
        visit.answers = {{"clusters", "topics.csv"}};
        QCOMPARE(visit.obstacle(), "");
        QCOMPARE(visit.createAndRun().rows.at(0).values.find("size"), 6.0);
    }

    void keepsAnswersWhenFilesAreAddedFromFurtherUp() {
        SweepVisit visit;
        visit.write("later/third.txt", visit.read("exports/baseline.txt"));
        const Survey before = surveyFiles({visit / "exports"}, visit.job);
        const Survey after = surveyFiles({visit / "exports", visit / "later"}, visit.job);
        const Answers answers{{"scores", SeenTicks{{"baseline.txt", true}, {"new.model.csv", false}}},
                              {"protocol.txt:resample", ""}};
        const Proposal proposal(allAssistants(), after, carriedOver(answers, before, after), visit.job);
        QCOMPARE(namesOf(proposal.matches().systems), (Names{"baseline", "third"}));
        QCOMPARE(proposal.question("exports/protocol.txt:resample")->answerInWords(), "Nothing");
    }

    void survivesAnyAnswersOnOffer() {
        SweepVisit visit;
        writeTextExports(visit);
        const Survey survey = surveyFiles({visit / "exports"}, visit.job);
        Random random(1);
        for (int change = 0; change < 600; ++change) {
            const Proposal proposal(allAssistants(), survey, answersIn(visit.answers), visit.job);
            QCOMPARE(textOf(parseJson(proposal.planText(), planFile), "kind"),
                     answerAs<std::string>(proposal.questions()[0].answer));
            const Question& question =
                proposal.questions()[random.below(static_cast<std::uint32_t>(proposal.questions().size()))];
            if (!question.offers.empty() && question.key != "contact") { // that answer would call a server
                const std::string& value =
                    question.offers[random.below(static_cast<std::uint32_t>(question.offers.size()))].value;
                visit.answers[question.key] =
                    question.type == Question::Type::Choice
                        ? Json(value)
                        : (question.type == Question::Type::Ticks ? Json(Names{value}) : Json{{value, "1"}});
            }
        }
    }
};

GATEHOUSE_TEST(AssistantTest)

} // namespace gatehouse::test

#include "AssistantTest.moc"
