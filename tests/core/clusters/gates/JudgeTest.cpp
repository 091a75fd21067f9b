#include "core/clusters/models/Judge.h"

#include "core/clusters/ClusterKind.h"
#include "core/clusters/tuning/Tune.h"
#include "core/ledger/Journal.h"
#include "tests/support/Check.h"
#include "tests/support/FakeOllama.h"
#include "tests/support/SmallClusters.h"
#include "tests/support/SmallSweep.h"

#include <QProcess>

#include <set>

namespace gatehouse::test {
namespace {

struct JudgedStudy : SmallClusters {
    explicit JudgedStudy(const std::string& patch = "{}") {
        server.answer = [this](const FakeOllama::Request& request) { return truthfulReply(*this, request); };
        amend(R"({"judges": {"j": {"endpoint": ")" + server.endpoint() + R"(/", "model": "small", "sets": ["made"]}},
                  "gates": {"fit": {"rules": {"fit": "FIT.j >= 0.7"}}, "both": {"rules": {"fit": "FIT.j >= 0.7", "word": "W < 0.6"}}}, "gate": "fit"})");
        amend(patch);
        lock();
    }

    clusters::Judged judge(bool pilot = false) const {
        Job job;
        return clusters::judgeClusters(study(), {"", pilot}, job);
    }
    /// The request with that number, counting from 1, and the next `times` − 1 get `bad`.
    void spoil(std::size_t number, std::size_t times, const FakeOllama::Answer& bad) {
        server.answer = [=, this](const FakeOllama::Request& request) {
            return server.requests.size() - number < times ? bad : truthfulReply(*this, request);
        };
    }

    FakeOllama server;
};

} // namespace

class JudgeTest : public QObject {
    Q_OBJECT

private slots:
    void refusesAPlanWithoutAJudge() {
        const SmallClusters small;
        small.lock();
        Job job;
        VERIFY_REFUSES(clusters::judgeClusters(small.study(), {}, job), "has no judge. Declare one");
    }

    void countsDistinctValidNumbers() {
        const auto fitOf = [](const char* text) { return clusters::parseReply(text, 10).fit(); };
        QCOMPARE(fitOf(R"({"situation": "a", "fits": [1, 1, "2", 3.0, 0, 11, -1, 4.5, null, [5]]})"), 0.3);
        QCOMPARE(fitOf(R"({"situation": " None ", "fits": [1, 2, 3]})"), 0);
        QVERIFY(!clusters::parseReply(R"({"situation": "NONE"})", 10).unparseable);
        for (const char* text : {"It is a debt.", "[1, 2]", R"({"situation": "a", "fits": "1"})", R"({"fits": [1]})"}) {
            QVERIFY(clusters::parseReply(text, 10).unparseable && fitOf(text) == 0);
        }
    }

    void asksOnceForEachDistinctClusterAndOnlyWhenTold() {
        const JudgedStudy small(
            R"({"sets": {"copy": {"union": ["made"]}}, "judges": {"j": {"sets": ["made", "copy"]}}})");
        QCOMPARE(rowOf(small.report(), "made/1").verdict, Verdict::Invalid);
        QCOMPARE(small.verified(), "");
        QVERIFY(small.server.requests.empty());
        const clusters::Judged pilot = small.judge(true);
        QCOMPARE(pilot.samples.size(), 5U);
        VERIFY_CONTAINS(pilot.samples[0], "Model-labelled");
        QCOMPARE(small.judge().answered, 9U);
        const std::size_t events = Study(small.study()).events().size();
        QCOMPARE(small.judge().answeredBefore, 14U);
        QCOMPARE(Study(small.study()).events().size(), events);
        QCOMPARE(small.server.requests.size(), 14U);

        Json request = small.server.requests[0].body;
        QCOMPARE(request["format"]["required"].dump(), R"(["situation","fits"])");
        QCOMPARE(request["format"]["properties"]["fits"]["items"]["maximum"],
                 small.server.requests[0].members().size());
        request.erase("messages");
        request.erase("format");
        QCOMPARE(small.server.requests[0].path, "/api/chat");
        QCOMPARE(request.dump(),
                 R"({"stream":false,"think":false,"truncate":false,"shift":false,)"
                 R"("options":{"temperature":0.0,"seed":0,"num_ctx":2048,"num_predict":300},"model":"small"})");
        QCOMPARE(std::ranges::max(small.server.requests, {}, [](const auto& sent) { return sent.members().size(); })
                     .members()
                     .size(),
                 15U);
        const Report report = small.report();
        QCOMPARE(valueOf(report, "made/1", "FIT.j"), 1);
        QCOMPARE(valueOf(report, "made/30", "FIT.j"), 0);
        QVERIFY(findNamed(rowOf(report, "made/0").gates, "fit")->passed() &&
                !findNamed(rowOf(report, "made/0").gates, "both")->passed());
        VERIFY_CONTAINS(joined(rowOf(report, "made/1").remarks), "Model-labelled by j: \"model says want 2\"");
        QCOMPARE(small.verified(), "");
    }

    void asksAgainAfterWhatIsNoReply_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("message");
        QTest::newRow("empty") << 200 << FakeOllama::chat(" ").body.c_str() << "empty or unfinished";
        QTest::newRow("cut off") << 200 << FakeOllama::chat("{", "length").body.c_str() << "cut off for length";
        QTest::newRow("no keys") << 200 << FakeOllama::chat("{ }").body.c_str() << "was no answer";
        QTest::newRow("prose") << 200 << FakeOllama::chat("It is about debts.").body.c_str() << "was no answer";
        QTest::newRow("only thinks") << 200 << FakeOllama::chat(R"(<think>{"situation": "NONE"}</think>)").body.c_str()
                                     << "empty or unfinished";
        QTest::newRow("malformed") << 200 << "<html>" << "not Ollama's JSON";
        QTest::newRow("failed") << 500 << R"({"error": "out of memory"})" << "status 500: \"out of memory\"";
    }

    void asksAgainAfterWhatIsNoReply() {
        QFETCH(const int, status);
        QFETCH(const QString, body);
        QFETCH(const QString, message);
        JudgedStudy small;
        small.spoil(4, 4, {status, body.toStdString()}); // three tries of one cluster, and the first of the next
        const clusters::Judged first = small.judge();
        QCOMPARE(first.answered, 13U);
        VERIFY_CONTAINS(textOfProblems(first.failures), message.toStdString());
        QCOMPARE(small.report().details["judges"]["j"]["replies"], 13);
        const clusters::Judged second = small.judge();
        QCOMPARE(second.answered, 1U);
        QCOMPARE(second.unanswered, 0U);
        QCOMPARE(small.server.requests.size(), 14U + 4U);
    }

    void stopsWhenTheServerIsOfNoUse() {
        for (const auto& [bad, message] : std::vector<std::pair<FakeOllama::Answer, std::string>>{
                 {{404, R"({"error": "model not found"})"}, "model not found"},
                 {{307, ""}, "status 307"},
                 {{-1, ""}, "cannot be reached"}}) {
            JudgedStudy small;
            small.spoil(3, 100, bad);
            const clusters::Judged judged = small.judge();
            QCOMPARE(judged.unanswered, 12U);
            VERIFY_CONTAINS(textOfProblems(judged.failures), message);
            QVERIFY(
                std::ranges::all_of(small.server.requests, [](const auto& sent) { return sent.path == "/api/chat"; }));
            QCOMPARE(small.server.requests.back().body, small.server.requests[2].body);
        }
        JudgedStudy slow(R"({"judges": {"j": {"timeout": 0.05}}})");
        slow.spoil(1, 100, {0, ""});
        VERIFY_CONTAINS(textOfProblems(slow.judge().failures), "did not answer within 0.05 s");
    }

    void takesTheAnswerAfterTheThinking() {
        for (const std::string thinking :
             {"<think></think>", "<think>\nPerhaps {}.\n</think>\n\n", "Hm.</think>", ""}) {
            JudgedStudy small;
            small.spoil(1, 100, FakeOllama::chat(thinking + R"({"situation": "a </think> b", "fits": [1, 2]})"));
            QCOMPARE(small.judge().answered, 14U);
            QCOMPARE(valueOf(small.report(), "made/30", "FIT.j"), 0.25);
        }
    }

    void mendsWhatAnEarlierVersionStored() {
        const JudgedStudy small;
        Job job;
        const Study study(small.study());
        clusters::FrozenStudy loaded(study, job);
        const std::string file = clusters::repliesFileOf(loaded->plan.judges[0]);
        const Json released = Json::array({"small", loaded->plan.judges[0].prompt, 15, 0, 0.0, false});
        QCOMPARE(file, "judges/replies" + fingerprintOfBytes(compactJson(released)) + ".json");
        const auto& made = loaded->sets.require("made").clusters;
        const std::string good = R"({"situation": "old", "fits": [1, 2, 3]})";
        const clusters::RepliesFile old{
            "small", {{made[0].key, 6, good}, {made[1].key, 6, "<think></think>" + good}, {made[2].key, 6, "{ }"}}};
        appendToJournal(small.study() / Path(file).replace_extension(".jsonl"),
                        {old.replies.begin(), old.replies.end()});
        StudyWriter(small.study()).commit({.type = clusters::judgeEvent}, {{file, prettyJson(old)}});
        {
            // As its own report is recomputed, so that it still verifies.
            const Study earlier(small.study());
            Document plan = planDocument(earlier.frozenPlan());
            Inputs inputs(earlier.locatorOf(plan));
            const Report then = clusters::kind().compute({plan, inputs, earlier.events(), earlier}, job).report;
            QCOMPARE(valueOf(then, "made/1", "FIT.j"), 0);
        }
        run(clusters::kind(), small.study(), job);
        QVERIFY(!rowOf(small.report(), "made/1").values.find("FIT.j"));
        QCOMPARE(rowOf(small.report(), "made/2").verdict, Verdict::Invalid);
        VERIFY_CONTAINS(joined(small.report().warnings), "gave 2 of 3 answers in a form that cannot be parsed");
        QCOMPARE(small.verified(), "");

        QCOMPARE(small.judge().answeredBefore, 2U);
        const Report report = small.report();
        QCOMPARE(valueOf(report, "made/1", "FIT.j"), 0.5);
        QCOMPARE(valueOf(report, "made/2", "FIT.j"), 1);
        VERIFY_CONTAINS(joined(report.warnings), "has 2 answers from before digests were recorded");
        QCOMPARE(small.verified(), "");
    }

    void sendsAVerbatimPromptAsItStands() {
        const JudgedStudy small(
            R"({"judges": {"j": {"prompt": {"system": "Be {brief}.", "user": "Look:\n{members}\nWell?"}}}})");
        small.judge();
        const Json messages = small.server.requests[0].body["messages"];
        QCOMPARE(messages[0].dump(), R"({"role":"system","content":"Be {brief}."})");
        std::string question = "Look:\n";
        for (std::size_t number = 0; const std::string& text : small.server.requests[0].members()) {
            question += fmt::format("{}. {}\n", ++number, text);
        }
        QCOMPARE(textOf(messages[1], "content"), question + "Well?");
        small.amend(R"({"judges": {"j": {"prompt": {"system": "Be long."}}}})");
        small.lock();
        QCOMPARE(small.judge().answered, 14U);
        small.amend(R"({"judges": {"j": {"prompt": {"user": "Well?"}, "digest": "abc"}}})");
        VERIFY_CONTAINS(small.problems(), "write {members} where");
        VERIFY_CONTAINS(small.problems(), "at least the 12 characters");
    }

    void recordsAPilotOnce() {
        JudgedStudy small;
        small.spoil(1, 3, FakeOllama::chat("{ }"));
        VERIFY_CONTAINS(textOfProblems(small.judge(true).failures), "A reply, \"{ }\", was no answer");
        small.judge(true);
        small.judge(true);
        const Study study(small.study());
        QCOMPARE(std::ranges::count(study.events(), "pilot", &Event::type), 2);
        const Event& pilot = study.events().back();
        QCOMPARE(pilot.summary, "Piloted judge j on 5 clusters, with small (aaaaaaaa).");
        QCOMPARE(pilot.files.size(), 1U);
        QCOMPARE(small.json(small.inStudy(pilot.files.begin()->first))["replies"].size(), 5U);
        QCOMPARE(small.verified(), "");
    }

    void quotesNoReplyAboutASealedCluster() {
        JudgedStudy small(R"({"rounds": {"first": {"sets": ["made"]}}})");
        small.spoil(1, 3, FakeOllama::chat("They are all about debts."));
        VERIFY_CONTAINS(textOfProblems(small.judge(true).failures), "A reply was no answer");
        for (const auto& [name, text] : small.contents()) {
            QVERIFY2(text.find("model says") == std::string::npos, name.c_str());
        }
    }

    void getsPastClustersThatAlwaysFail() {
        for (const auto& [bad, hopeless] : {std::pair{FakeOllama::chat("{ }"), 10U}, {FakeOllama::Answer{-1}, 1U}}) {
            JudgedStudy small;
            std::set<Names> cursed;
            small.server.answer = [&, bad = bad, hopeless = hopeless](const FakeOllama::Request& request) {
                if (cursed.size() < hopeless) {
                    cursed.insert(request.members());
                }
                return cursed.contains(request.members()) ? bad : truthfulReply(small, request);
            };
            QCOMPARE(small.judge().answered, 0U);
            QCOMPARE(small.judge().answered, 14U - hopeless);
        }
    }

    void neverMixesTheRepliesOfTwoModels() {
        JudgedStudy small;
        small.judge(true);
        small.server.models[0].digest = std::string(64, 'b');
        VERIFY_CONTAINS(textOfProblems(small.judge().failures), R"(give judge j "digest": "bbbbbbbbbbbb")");
        QCOMPARE(small.server.requests.size(), 5U);
        small.amend(R"({"judges": {"j": {"digest": "bbbbbbbbbbbb"}}})");
        small.lock();
        QCOMPARE(small.judge().answered, 14U);
        QCOMPARE(small.report().details["judges"]["j"]["digest"], small.server.models[0].digest);
    }

    void sendsNothingToACloudModelUnlessThePlanAllows() {
        JudgedStudy small;
        small.server.models[0].remoteHost = "https://remote.invalid";
        VERIFY_CONTAINS(textOfProblems(small.judge(true).failures), "is a cloud model");
        QVERIFY(small.server.requests.empty());
        small.amend(R"({"judges": {"j": {"allow_cloud": true}}})");
        QCOMPARE(small.judge().answered, 0U); // until it is frozen
        small.lock();
        QCOMPARE(small.judge().answered, 14U);
    }

    void refusesInputThatOllamaWouldCut() {
        const JudgedStudy small(R"({"judges": {"j": {"context": 512}}})");
        VERIFY_CONTAINS(textOfProblems(small.judge().failures), "do not fit a context of 512 tokens");
        QVERIFY(small.server.requests.empty());
        JudgedStudy old;
        old.spoil(1, 1, {200, R"({"message": {"content": "{}"}, "prompt_eval_count": 2048})"});
        QCOMPARE(old.judge().unanswered, 1U);
    }

    void goesOnAfterACancelOrAKill() {
        JudgedStudy small;
        Job job;
        QProcess process;
        small.server.answer = [&](const FakeOllama::Request& request) {
            const std::size_t number = small.server.requests.size();
            if (number != 4 && number != 9) {
                return truthfulReply(small, request);
            }
            number == 4 ? job.cancel() : process.kill();
            return FakeOllama::Answer{0};
        };
        QCOMPARE(Study(small.study()).events().size(), 2U);
        QVERIFY_THROWS_EXCEPTION(Cancelled, clusters::judgeClusters(small.study(), {}, job));
        process.start(programPath("gatehouse-cli").c_str(), {"judge", small.study().c_str()});
        QVERIFY(QTest::qWaitFor([&] { return process.state() == QProcess::NotRunning; }, 60'000));
        QCOMPARE(process.exitStatus(), QProcess::CrashExit);
        const clusters::Judged judged = small.judge();
        QCOMPARE(judged.answeredBefore, 7U);
        QCOMPARE(judged.answered, 7U);
    }

    void completesSetsThatWaitForIt() {
        const JudgedStudy small(R"({"sets": {"again": {"from": "made", "recluster": "fit", "mean_size": 7}}})");
        VERIFY_CONTAINS(joined(small.report().warnings), "The set again is made with a gate that uses FIT");
        QVERIFY(small.judge().answered > 14);
        QVERIFY(small.stored("again").size() > 8);
        QCOMPARE(small.verified(), "");
    }

    void keepsRepliesFromBlindReadersAndCanBeTuned() {
        const JudgedStudy small(R"({"rounds": {"first": {"sets": ["made"]}, "second": {"sets": ["other"]}},
            "tuning": {"cut": {"rounds": ["first"], "terms": [{"signal": "FIT.j", "direction": ">="}], "objective": {"maximise": "precision2", "recall2": 1}}}})");
        VERIFY_CONTAINS(small.judge(true).samples.at(0), "the reply is withheld");
        small.labelRound("first");
        QVERIFY(!small.result("first").row.values.find("made.fit.accepted"));
        Job job;
        VERIFY_REFUSES(clusters::tune(small.study(), "cut", job), "has not answered for every labelled cluster");
        for (const auto& [name, text] : small.contents()) {
            QVERIFY2(!name.ends_with(".jsonl") || text.find("model says") == std::string::npos, name.c_str());
        }
        small.judge();
        QCOMPARE(small.value("first", "made.fit.precision2"), 1);
        QCOMPARE(sheetText(small.sheet("second")).find("model says"), std::string::npos);
        QCOMPARE(clusters::tune(small.study(), "cut", job).leaders.at(0).values.find("accepted"), 8);
        small.amend(R"({"gates": {"renamed": {"rules": {"a": "FIT.j > 0.6"}}}})");
        small.write("study/plan.json",
                    replacedAll(replacedAll(small.read("study/plan.json"), "FIT.j", "FIT.k"), "\"j\"", "\"k\""));
        small.lock();
        QCOMPARE(small.value("first", "made.renamed.spent"), 14);
    }
};

GATEHOUSE_TEST(JudgeTest)

} // namespace gatehouse::test

#include "JudgeTest.moc"
