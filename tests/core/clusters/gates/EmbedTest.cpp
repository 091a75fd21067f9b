#include "core/clusters/models/Embed.h"

#include "core/clusters/models/Ollama.h"
#include "tests/support/Check.h"
#include "tests/support/FakeOllama.h"
#include "tests/support/SmallClusters.h"

namespace gatehouse::test {
namespace {

struct Unembedded : SmallClusters {
    Unembedded() {
        amend(R"({"vectors": {"file": "new.npy", "model": "embedder", "batch": 50, "endpoint": ")" + server.endpoint() +
              R"("}})");
        server.answer = [this](const FakeOllama::Request& request) { return vectorsFor(request); };
    }

    FakeOllama::Answer vectorsFor(const FakeOllama::Request& request) const {
        Json vectors = Json::array();
        for (const Json& text : request.body.at("input")) {
            const auto scene = std::ranges::find(scenes, text.get<std::string>(), &Scene::text);
            vectors.push_back(scene == scenes.end() ? scenes[0].vector : scene->vector);
        }
        return {200, compactJson({{"embeddings", vectors}})};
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

    FakeOllama server;
};

} // namespace

class EmbedTest : public QObject {
    Q_OBJECT

private slots:
    void writesTheMissingFileOnce() {
        const Unembedded small;
        VERIFY_CONTAINS(small.problems(), "new.npy: is absent. Use embed");
        QVERIFY(small.server.requests.empty());
        VERIFY_CONTAINS(small.embed(), "134 vectors");
        QCOMPARE(small.read("study/new.npy"), small.read("study/vectors.npy"));
        QCOMPARE(small.server.requests.size(), 3U);
        QCOMPARE(small.server.requests[0].path, "/api/embed");
        QCOMPARE(small.server.requests[0].body["truncate"], false);
        small.write("study/new.npy", "mine");
        VERIFY_CONTAINS(small.embed(), "was left as it is");
        QCOMPARE(small.read("study/new.npy"), "mine");
    }

    void goesOnFromTheBatchThatFailed() {
        for (const FakeOllama::Answer& bad :
             {FakeOllama::Answer{400, R"({"error": "the input length exceeds the context length"})"},
              {200, R"({"embeddings": []})"},
              {200, R"({"embeddings": [[0, 0]]})"},
              {200, R"({"embeddings": [[1, 2]]})"}}) {
            Unembedded small;
            small.server.answer = [&](const FakeOllama::Request& request) {
                return small.server.requests.size() > 1 ? bad : small.vectorsFor(request);
            };
            const std::string refusal = refusalOf([&] { small.embed(); });
            VERIFY_CONTAINS(refusal, "What was done is saved");
            QVERIFY2(refusal.find("item1") == std::string::npos, "No text is to blame when all fail.");
            QVERIFY(!small.has("study/new.npy"));
            small.server.answer = [&](const FakeOllama::Request& request) { return small.vectorsFor(request); };
            VERIFY_CONTAINS(small.embed(), "84 were asked for now");
            QCOMPARE(small.read("study/new.npy"), small.read("study/vectors.npy"));
        }
    }

    void blamesTheTextsThatFailAndEmbedsTheRest() {
        Unembedded small;
        small.scenes[57].text = std::string(5000, 'x');
        small.scenes[120].text = std::string(3000, 'y');
        small.writeCorpus();
        small.server.answer = [&](const FakeOllama::Request& request) {
            return std::ranges::any_of(request.body.at("input"),
                                       [](const Json& text) { return text.dump().size() > 1000; })
                       ? FakeOllama::Answer{400, R"({"error": "the input length exceeds the context length"})"}
                       : small.vectorsFor(request);
        };
        const std::string refusal = refusalOf([&] { small.embed(); });
        VERIFY_CONTAINS(refusal, "item \"item1057\", of 5,000 bytes");
        VERIFY_CONTAINS(refusal, "item \"item1120\"");
        QCOMPARE(QString::fromStdString(refusal).count("will not take"), 2);
        QCOMPARE(small.server.requests[0].body["options"]["num_ctx"], 8192);
        small.scenes[57].text = "Short.";
        small.scenes[120].text = "Brief.";
        small.writeCorpus();
        VERIFY_CONTAINS(small.embed(), "2 were asked for now");
    }

    void keepsNothingOfOtherWeights() {
        Unembedded small;
        small.server.answer = [&](const FakeOllama::Request& request) {
            small.server.models[1].digest[0] = small.server.requests.size() == 1 ? 'e' : 'f';
            return small.vectorsFor(request);
        };
        VERIFY_REFUSES(small.embed(), "changed from eeeeeeee to feeeeeee during this run");
        VERIFY_CONTAINS(small.embed(), "134 were asked for now");
        QCOMPARE(small.json("study/new.model.json")["digest"], small.server.models[1].digest);

        std::filesystem::remove(small / "study/new.npy");
        small.server.models[1].digest[0] = 'e';
        small.server.answer = [&](const FakeOllama::Request& request) { return small.vectorsFor(request); };
        small.amend(R"({"vectors": {"digest": "feeeeeeeeeee"}})");
        VERIFY_REFUSES(small.embed(), "the plan asks for feeeeeee");
        small.amend(R"({"vectors": {"digest": null}})");
        VERIFY_CONTAINS(small.embed(), "84 were asked for now. The earlier vectors were from other weights");
    }

    void embedsFurtherTextsInTheSameSpaceOnly() {
        Unembedded small;
        small.embed();
        const Matrix stored = parseUnitVectors(readFile(small / "study/new.npy"), "");
        QVERIFY(std::ranges::equal(small.further({"new", small.scenes[9].text}).row(1), stored.row(9)));
        small.server.models[1].digest[0] = 'f';
        VERIFY_REFUSES(small.further({"new"}), "was made by other weights (eeeeeeee)");
        // Earlier versions noted no digest, so some of the items are embedded again and compared.
        std::filesystem::remove(small / "study/new.model.json");
        QCOMPARE(small.further({"new"}).rows(), 1U);
        std::ranges::reverse(small.scenes.back().vector);
        VERIFY_REFUSES(small.further({"new"}), "was made by other weights than");
    }

    void sendsNothingToACloudModelUnlessThePlanAllows() {
        for (const std::string model : {"big:cloud", "big:120B-Cloud", "copied"}) {
            Unembedded small;
            small.server.models.push_back({"copied:latest", std::string(64, 'c'), true, "https://remote.invalid"});
            small.amend(compactJson({{"vectors", {{"model", model}}}}));
            VERIFY_REFUSES(small.embed(), "is a cloud model");
            VERIFY_REFUSES(small.further({"new"}), "is a cloud model");
            QVERIFY(small.server.requests.empty());
            small.amend(R"({"vectors": {"allow_cloud": true}})");
            VERIFY_CONTAINS(small.embed(), "134 vectors");
        }
    }

    void listsOnlyLocalModels() {
        FakeOllama server;
        server.models.push_back({"big:cloud", "c"});
        server.models.push_back({"copied:latest", "c", false, "https://remote.invalid"});
        const auto models = clusters::localModels(server.endpoint(), Job());
        QCOMPARE(joined(namesOf(models)), "embedder:latest, small:latest");
        QVERIFY(models[0].embeds && !models[0].chats && models[1].chats && !models[1].embeds);
    }

    void writesOnlyInsideTheStudy() {
        const Unembedded small;
        small.amend(R"({"data": "..", "items": "study/scenes.jsonl"})");
        VERIFY_REFUSES(small.embed(), "Name the file \"study/new.npy\"");
        QVERIFY(small.server.requests.empty());
        Job job;
        VERIFY_REFUSES(clusters::embedItems(SmallClusters().study(), job), "names no embedding model");
    }
};

GATEHOUSE_TEST(EmbedTest)

} // namespace gatehouse::test

#include "EmbedTest.moc"
