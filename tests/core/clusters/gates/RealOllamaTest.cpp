// Against a real server with the models of tests/ollama, which "packaging/dev ollama" sets up.
#include "core/clusters/models/Embed.h"
#include "core/clusters/models/Judge.h"
#include "core/clusters/models/Ollama.h"
#include "tests/support/Check.h"
#include "tests/support/SmallClusters.h"
#include "tests/support/SmallSweep.h"

#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>

namespace gatehouse::test {
namespace {

std::string realEndpoint() {
    return qgetenv("GATEHOUSE_OLLAMA").toStdString();
}

/// As "ollama cp" does.
bool pointTag(const std::string& tag, const std::string& model) {
    QNetworkAccessManager network;
    network.setProxy(QNetworkProxy::NoProxy);
    QNetworkRequest request(QUrl(QString::fromStdString(realEndpoint() + "/api/copy")));
    request.setHeader(QNetworkRequest::ContentTypeHeader, "application/json");
    const std::unique_ptr<QNetworkReply> reply(
        network.post(request, QByteArray::fromStdString(compactJson({{"source", model}, {"destination", tag}}))));
    return QTest::qWaitFor([&] { return reply->isFinished(); }, 30'000) && reply->error() == QNetworkReply::NoError;
}

struct ServedStudy : SmallClusters {
    void useJudge(const std::string& model, const std::string& more = "{}") const {
        Json judge = parseJson(more, "");
        judge.update({{"endpoint", realEndpoint()}, {"model", model}, {"sets", "made"}});
        amend(compactJson({{"judges", {{"j", judge}}}}));
        lock();
    }
    void useEmbedder(const std::string& model) const {
        amend(compactJson({{"vectors", {{"file", "new.npy"}, {"endpoint", realEndpoint()}, {"model", model}}}}));
    }
    clusters::Judged judge(bool pilot = false) const {
        Job job;
        return clusters::judgeClusters(study(), {"", pilot}, job);
    }
    std::string embed() const {
        Job job;
        return joined(clusters::embedItems(study(), job));
    }
    Matrix further(const Names& texts) const {
        Job job;
        const Study opened(study());
        return clusters::embedTexts(opened, clusters::parsePlan(opened.planOnDisk()), texts, job);
    }
};

} // namespace

class RealOllamaTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        if (realEndpoint().empty()) {
            QSKIP("This needs a real server: packaging/dev ollama");
        }
    }

    void listsTheModels() {
        const auto models = clusters::localModels(realEndpoint(), Job());
        const auto* judge = findNamed(models, "judge:latest");
        const auto* embedder = findNamed(models, "embedder:latest");
        QVERIFY(judge != nullptr && judge->chats && !judge->embeds);
        QVERIFY(embedder != nullptr && embedder->embeds && !embedder->chats);
        QCOMPARE(embedder->digest.size(), 64U);
    }

    void embedsAndJudgesFromTheCommandLine() {
        const ServedStudy small;
        small.useEmbedder("Embedder");
        VERIFY_CONTAINS(runCli({"embed", small.study()}).out, "134 vectors");
        small.useJudge("library/judge:latest");
        VERIFY_CONTAINS(runCli({"judge", small.study(), "--pilot"}).out, "\"a favour is asked\"");
        VERIFY_CONTAINS(runCli({"judge", small.study()}).out, "Answered now: 9. Answered before: 5.");
        const Report report = small.report();
        VERIFY_NEAR(valueOf(report, "made/1", "FIT.j"), 3 / valueOf(report, "made/1", "size"), 1e-6);
        const auto models = clusters::localModels(realEndpoint(), Job());
        QCOMPARE(textOf(report.details.at("judges").at("j"), "digest"), findNamed(models, "judge:latest")->digest);
        QCOMPARE(small.verified(), "");
    }

    void theSchemaGetsAnAnswerFromAModelThatWouldSayNothing() {
        const Job job;
        clusters::Ollama ollama({realEndpoint(), "lazy-judge", 60}, job);
        std::string unforced;
        ollama.ask("/api/chat",
                   parseJson(R"({"messages": [{"role": "user", "content": "Well?"}], "format": "json",
                                              "stream": false, "options": {"temperature": 0}})",
                             ""),
                   [&](const Json& answer) { unforced = textOf(answer.at("message"), "content"); });
        QCOMPARE(unforced, "{ }");
        const ServedStudy small;
        small.useJudge("lazy-judge", R"({"prompt": {"system": "Be brief.", "user": "Name these:\n{members}"}})");
        QCOMPARE(small.judge().answered, 14U);
        QVERIFY(valueOf(small.report(), "made/1", "FIT.j") > 0);
    }

    void getsPastClustersThatTheModelCannotHold() {
        const ServedStudy small;
        small.useJudge("narrow-judge", R"({"prompt": {"user": "{members}"}, "members": 100})");
        const clusters::Judged judged = small.judge();
        VERIFY_CONTAINS(textOfProblems(judged.failures), "exceeds the context length");
        QVERIFY(judged.answered >= 8 && judged.unanswered > 0);
        QCOMPARE(small.judge().unanswered, judged.unanswered);
    }

    void saysWhatIsWrongWithAModel() {
        const ServedStudy small;
        small.useJudge("absent");
        VERIFY_CONTAINS(textOfProblems(small.judge().failures), "The model \"absent\" is not at");
        small.useJudge("embedder");
        VERIFY_CONTAINS(textOfProblems(small.judge().failures), "does not support chat");
    }

    void noticesAJudgesTagThatMoved() {
        const ServedStudy small;
        QVERIFY(pointTag("moving-judge", "judge"));
        small.useJudge("moving-judge");
        QCOMPARE(small.judge(true).answered, 5U);
        QVERIFY(pointTag("moving-judge", "lazy-judge"));
        const clusters::Judged judged = small.judge();
        QCOMPARE(judged.answered, 0U);
        VERIFY_CONTAINS(textOfProblems(judged.failures), "the replies so far are from");
    }

    void neverMixesTwoSpaces() {
        const ServedStudy small;
        QVERIFY(pointTag("moving-embedder", "embedder"));
        small.useEmbedder("moving-embedder");
        small.embed();
        const Matrix stored = parseUnitVectors(readFile(small / "study/new.npy"), "");
        VERIFY_NEAR(small.further({small.scenes[7].text}).row(0)[0], stored.row(7)[0], 1e-4);
        QVERIFY(pointTag("moving-embedder", "other-embedder"));
        VERIFY_REFUSES(small.further({"more"}), "was made by other weights");
        std::filesystem::remove(small / "study/new.model.json");
        VERIFY_REFUSES(small.further({"more"}), "was made by other weights");
        std::filesystem::remove(small / "study/new.npy");
        VERIFY_CONTAINS(small.embed(), "134 were asked for now");
    }

    void embedsALongTextOrBlamesIt() {
        ServedStudy small;
        // More tokens than the 4,096 that the server allows unless it is told.
        small.scenes[40].text = joined(Names(4500, "a"), " ");
        small.writeCorpus();
        small.useEmbedder("embedder");
        VERIFY_REFUSES(small.embed(), "will not take item \"item1040\"");
        small.useEmbedder("wide-embedder");
        VERIFY_CONTAINS(small.embed(), "134 vectors");
    }
};

GATEHOUSE_TEST(RealOllamaTest)

} // namespace gatehouse::test

#include "RealOllamaTest.moc"
