#include "core/clusters/ClusterKind.h"
#include "core/clusters/models/Embed.h"
#include "core/clusters/results/ReportDetails.h"
#include "core/clusters/rounds/LoadedStudy.h"
#include "tests/core/intake/Visit.h"
#include "tests/support/FakeOllama.h"
#include "tests/support/PlainTexts.h"

#include <QRegularExpression>

namespace gatehouse::test {
namespace {

Proposal proposalFor(const Path& brought, const Json& answers) {
    Job job;
    return {allAssistants(), surveyFiles({brought}, job), answersIn(answers), job};
}

Json planFor(const Path& brought, const Json& answers) {
    return parseJson(proposalFor(brought, answers).planText(), planFile);
}

/// Of the set's candidates, as the plan's first gate judges them. A pure one has 70% of one intent.
clusters::GateCounts countsAgainstTruth(clusters::LoadedStudy& loaded, const std::string& set,
                                        const IntentStudy& truth) {
    const Gate& gate = loaded.plan.gates.front();
    const auto candidates = loaded.sets.candidatesOf(loaded.sets.require(set));
    const auto values = loaded.measurer.measureAll(candidates, clusters::signalsOf(gate, loaded.measurer.names()));
    clusters::GateCounts counts;
    counts.items = candidates.size();
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        Names texts;
        std::ranges::transform(candidates[i]->members, std::back_inserter(texts),
                               [&](std::uint32_t item) { return loaded.corpus.items.texts[item]; });
        counts.count(*truth.truthOf(texts).value, evaluate(gate, loaded.measurer.names(), values[i]).passed());
    }
    return counts;
}

} // namespace

class NewClusterStudyTest : public QObject {
    Q_OBJECT

private slots:
    void takesOneFieldOfSentences_data() {
        QTest::addColumn<QString>("header");
        QTest::addColumn<bool>("quoted");
        QTest::newRow("a usual name") << "text\n" << true;
        QTest::newRow("any name") << "Customer said\n" << true;
        QTest::newRow("no header") << "" << true;
        QTest::newRow("one to a line") << "" << false;
    }
    void takesOneFieldOfSentences() {
        QFETCH(QString, header);
        QFETCH(bool, quoted);
        const Names texts{"I am still waiting on my card?",
                          "Can I track the text you sent?",
                          "My card, the new one, has not come",
                          "Where is it?",
                          "How long does a transfer take to get here?",
                          "Why was I charged twice today?",
                          "Please close my account",
                          "What is the rate for euros, and for dollars?"};
        std::string table = header.toStdString();
        for (const std::string& text : texts) {
            table += quoted ? delimitedLine({text}, ',') : text + "\n";
        }
        Visit visit;
        visit.write("exports/texts.csv", table);
        const Path study = visit.propose().create(visit.job).folder;
        freeze(clusters::kind(), study, "Owner", "", visit.job);
        const Study frozen(study);
        QCOMPARE(clusters::FrozenStudy(frozen, visit.job)->corpus.items.texts, texts);
    }

    void takesTextsAsPeopleSaveThem_data() {
        QTest::addColumn<QString>("top");
        QTest::addColumn<QString>("line"); // %1 is a number, and %2 the text
        QTest::addColumn<QString>("stem");
        const QString english = "where is my card number ";
        QTest::newRow("title") << "Questions of March this year\n\ntext\n" << "%2\n" << english;
        QTest::newRow("short title") << "Export\n\nFrage\n" << "%2\n" << english;
        QTest::newRow("empty answers") << "Respondent;Comment\n" << "%1;%2\n9%1;\n" << english;
        QTest::newRow("a form") << "Timestamp,What did you ask?,Rating\n"
                                << "2026/01/02 10:00:%1 AM GMT,%2,3\n"
                                << english;
        QTest::newRow("no spaces") << "日期,内容\n" << "2026-01-02,%2\n" << "我的卡还没有到";
    }
    void takesTextsAsPeopleSaveThem() {
        QFETCH(QString, top);
        QFETCH(QString, line);
        QFETCH(QString, stem);
        Names texts;
        for (int row = 10; row < 40; ++row) {
            const QString text =
                stem + QString(3, QChar('a' + row % 5)) + QString(" now").repeated(row % 3) + QString::number(row);
            texts.push_back(text.toStdString());
            top += QString(line).replace("%1", QString::number(row)).replace("%2", text);
        }
        Visit visit;
        visit.write("exports/answers.csv", top.toStdString());
        QCOMPARE(visit.obstacle(), "");
        QCOMPARE(textOf(visit.plan(), "title"), "answers");
        QVERIFY(visit.plan()["items"]["id"].is_null());
        const Path study = visit.propose().create(visit.job).folder;
        freeze(clusters::kind(), study, "Owner", "", visit.job);
        const Study frozen(study);
        QCOMPARE(clusters::FrozenStudy(frozen, visit.job)->corpus.items.texts, texts);
        run(clusters::kind(), study, visit.job);
        QVERIFY(Study(study).lockedReport().rows.size() >= 4); // thirty texts are not one cluster
    }

    void saysWhatIsLeftOutAndWhatRepeats() {
        std::string table = "date,text\n1,\n2,\n";
        for (int row = 0; row < 40; ++row) {
            table += fmt::format("3,where is card {}\n", row % 19);
        }
        Visit visit;
        visit.write("exports/texts.csv", table);
        const auto entries = visit.propose().planInWords().front().entries;
        const std::map<std::string, std::string> inShort(entries.begin(), entries.end());
        QCOMPARE(inShort.at("left out"), "2 rows without a text.");
        VERIFY_CONTAINS(inShort.at("repeats"), "About 50% of the texts repeat");
    }

    void stillRefusesARaggedTable() {
        Visit visit;
        visit.write("exports/a.csv", "id,text\na,one two\nb,one, two, three\nc,a, b c\nd,a b, c\ne,a, b, c, d\n");
        visit.write("exports/b.txt", "Scores\na 0.125\nb 0.25\nc 0.5 0.75\nd 0.5 0.75\ne 0.5 0.125\nf 0.5\n");
        QVERIFY(surveyFiles({visit / "exports"}, visit.job).tables().empty());
    }

    void embedsByItselfAndSaysHow() {
        const PlainTexts texts(5);
        const Proposal proposal = proposalFor(texts / "texts", Json::object());
        QCOMPARE(proposal.nextQuestion()->key, "vectors");
        VERIFY_CONTAINS(proposal.nextQuestion()->help, "wording, not meaning");
        Job job;
        const FolderContents before = texts.contents();
        QCOMPARE(textOfProblems(proposal.check(job)), "");
        Job stopped;
        stopped.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, proposal.create(stopped));
        QVERIFY(texts.contents() == before);

        proposal.create(job);
        QCOMPARE(texts.lock().detailsAs<clusters::ReportDetails<>>().sets.front().clusters, 10U);
        std::filesystem::rename(texts.study(), texts / "renamed");
        QVERIFY(!run(clusters::kind(), texts / "renamed", job).recorded);
    }

    void refusesTextsThatChangedBeforeTheFirstRun() {
        const PlainTexts texts(5);
        Job job;
        proposalFor(texts / "texts", Json::object()).create(job);
        const std::string table = texts.read("texts/texts.csv");
        auto lines = linesOf(table);
        std::ranges::sort(lines.begin() + 1, lines.end());
        texts.write("texts/texts.csv", joined(Names(lines.begin(), lines.end()), "\n"));
        VERIFY_CONTAINS(texts.problems(), "was sorted or edited. Delete it, and embed again");
        std::filesystem::remove(texts.study() / "vectors.npy");
        clusters::embedItems(texts.study(), job);
        QCOMPARE(texts.problems(), "");
        texts.write("texts/texts.csv", table + "One more text\n");
        VERIFY_CONTAINS(texts.problems(), "If the texts have changed, delete it");
    }

    void contactsAServerOnlyOnceItIsChosen() {
        const PlainTexts texts(2);
        FakeOllama server;
        server.answer = [](const FakeOllama::Request& request) {
            Json vectors = Json::array();
            for (const Json& text : request.body.at("input")) {
                vectors.push_back({1, text.get<std::string>().size()});
            }
            return FakeOllama::Answer{200, Json{{"embeddings", vectors}}.dump()};
        };
        Json answers = {{"vectors", "ollama"}, {"server", server.endpoint()}};
        QCOMPARE(proposalFor(texts / "texts", answers).question("model"), nullptr);
        answers["contact"] = server.endpoint() + "/"; // chosen before the address was edited
        QCOMPARE(proposalFor(texts / "texts", answers).firstFault()->key, "contact");

        answers["contact"] = server.endpoint();
        const Proposal proposal = proposalFor(texts / "texts", answers);
        QVERIFY(proposal.question("model")->offers == offersOf({"embedder:latest"}));
        Job job;
        QCOMPARE(textOfProblems(proposal.check(job)), "");
        QVERIFY(server.requests.empty());
        const auto answer = std::exchange(server.answer, [](const auto&) { return FakeOllama::Answer{400, "{}"}; });
        VERIFY_REFUSES(proposal.create(job), "400");
        QVERIFY(!texts.has("texts-study"));
        server.answer = answer;
        proposal.create(job);
        QCOMPARE(texts.problems(), "");

        server.models.pop_back();
        VERIFY_CONTAINS(proposalFor(texts / "texts", answers).firstFault()->fault, "no embedding model");
    }

    void wordsTheRulesForWhatIsSought() {
        const PlainTexts texts(60);
        const Json topics = planFor(texts / "texts", {{"readers", "2"}});
        const Json situations = planFor(texts / "texts", {{"seek", "situations"}});
        VERIFY_CONTAINS(textOf(topics.at("scale"), "2"), "topic or intent");
        QVERIFY(!situations.contains("scale"));
        QCOMPARE(topics["sets"]["first"]["kmeans"], 60);
        QCOMPARE(situations["sets"]["first"]["kmeans"], 100);
        QCOMPARE(topics["rounds"]["first"].dump(),
                 R"({"sets":["blind"],"readers":2,"success":{"rules":{"enough":"blind.topic.accepted >= 10",)"
                 R"("precise":"blind.topic.precision2.low >= 0.5",)"
                 R"("helps":"blind.topic.luck2 <= 0.05"}}})");
        VERIFY_CONTAINS(situations["rounds"].dump(), "blind.situation.precision1.low >= 0.7");
        QVERIFY(!situations["gates"]["situation"]["rules"].contains("word")); // the vectors go by words
        const QRegularExpression cosine(R"(\b(S1|MMIN|coherence) [<>])");
        for (const Json& plan : {topics, situations}) {
            QVERIFY(!cosine.match(QString::fromStdString(plan.at("gates").dump())).hasMatch());
        }
        QVERIFY(!planFor(texts / "texts", {{"readers", "0"}}).contains("rounds"));
        VERIFY_CONTAINS(proposalFor(texts / "texts", {{"sample", "12"}}).firstFault()->fault, "it needs 10");
    }

    void defaultGateBeatsAcceptingEverythingOnIntents_data() {
        QTest::addColumn<QString>("vectors");
        QTest::newRow("stored") << "vectors.npy";
        QTest::newRow("built in") << "built-in";
    }
    void defaultGateBeatsAcceptingEverythingOnIntents() {
        QFETCH(QString, vectors);
        const IntentStudy truth;
        if (!truth.isPresent()) {
            QSKIP("The reference data is not beside the project.");
        }
        Job job;
        const Path folder = proposalFor(truth / "data/intents", {{"vectors", vectors.toStdString()}, {"readers", "0"}})
                                .create(job)
                                .folder;
        Json plan = parseJson(viewOf(readFile(folder / planFile)), planFile);
        for (const int seed : {2, 3}) {
            plan["sets"]["seed" + std::to_string(seed)] = {{"kmeans", plan["sets"]["first"]["kmeans"]}, {"seed", seed}};
        }
        writeFile(folder / planFile, prettyJson(plan));
        freeze(clusters::kind(), folder, "Owner", "", job);
        const Study study(folder);
        clusters::FrozenStudy loaded(study, job);
        for (const clusters::SetSpec& set : loaded->plan.sets) {
            const clusters::GateCounts counts = countsAgainstTruth(*loaded, set.name, truth);
            const auto pure = static_cast<double>(counts.available[1]);
            const auto kept = static_cast<double>(counts.positives[1]);
            const double precision = kept / static_cast<double>(counts.accepted);
            const double baseline = pure / static_cast<double>(counts.items);
            qInfo("%s: precision %.2f against %.2f, keeping %.2f", set.name.c_str(), precision, baseline, kept / pure);
            QVERIFY(precision > baseline + 0.05);
            QVERIFY(kept / pure >= 0.5);
        }
    }
};

GATEHOUSE_TEST(NewClusterStudyTest)

} // namespace gatehouse::test

#include "NewClusterStudyTest.moc"
