#include "core/clusters/models/Assign.h"

#include "core/clusters/ClusterKind.h"
#include "core/clusters/models/Embed.h"
#include "core/io/Records.h"
#include "core/review/ReviewPass.h"
#include "tests/support/Check.h"
#include "tests/support/FakeOllama.h"
#include "tests/support/SmallClusters.h"

#include <numeric>

namespace gatehouse::test {
namespace {

/// Keeps every candidate that passes, under its own id as a name.
void applyAllPassing(const ClusterStudy& files) {
    Job job;
    files.lock();
    writeReviewPackage(clusters::kind(), files.study(), job);
    Json form = files.json(files.inStudy("review.json"));
    form["reviewer"] = "Rae";
    const Json candidates = files.json(files.inStudy("candidates.json")).at("candidates");
    for (Json& decision : form["decisions"]) {
        const auto found =
            std::ranges::find_if(candidates, [&](const Json& c) { return c.at("id") == decision.at("id"); });
        if (found->at("verdict") != "FAIL") {
            decision.update({{"action", "keep"}, {"name", decision["id"]}});
        }
    }
    files.write(files.inStudy("review.json"), form.dump());
    applyReview(clusters::kind(), files.study(), job);
}

Names fieldOfFile(const Path& file, const std::string& field) {
    TableReader table(readFile(file), "", {});
    Names cells;
    for (const std::size_t at = table.require(field); table.next();) {
        cells.emplace_back(table.cell(at));
    }
    return cells;
}

/// The names of the situations that the texts get.
Names assignedNames(const ClusterStudy& files, const std::string& texts, const std::string& vectors = "",
                    const std::string& to = "out.csv") {
    Job job;
    clusters::assignTexts(clusters::kind(), Study(files.study()),
                          {files / texts, files / to, vectors.empty() ? Path() : files / vectors}, job);
    return fieldOfFile(files / to, "name");
}

/// A study of texts alone, whose set "true" has the given groups.
struct WordedStudy : ClusterStudy {
    WordedStudy(const Names& texts, const Names& groups) : ClusterStudy("study") {
        std::string rows = "id,text,group\n";
        for (std::size_t i = 0; i < texts.size(); ++i) {
            rows += delimitedLine(Names{"t" + std::to_string(i), texts[i], groups[i]}, ',');
        }
        write("study/texts.csv", rows);
        write("study/plan.json", R"({"format": 1, "kind": "clusters", "items": "texts.csv", "null": {"draws": 20},
            "vectors": {"file": "vectors.npy", "model": "built-in"}, "candidate": ["size >= 1"],
            "sets": {"true": {"file": "texts.csv", "field": "group"}}, "review": {"set": "true"}})");
        Job job;
        clusters::embedItems(study(), job);
        applyAllPassing(*this);
    }
};

const Names complaints{"my parcel never arrived",    "the parcel has not arrived yet",
                       "when will my parcel arrive", "parcel is late and never arrived",
                       "I forgot my password",       "please reset my password",
                       "the password does not work", "how do I change a forgotten password"};
const Names complaintKinds{"post", "post", "post", "post", "login", "login", "login", "login"};

/// Three new texts: one like a member of made/2, one like nothing, and one like a member of made/5.
struct ReviewedScenes : SmallClusters {
    ReviewedScenes() {
        write("new.csv", "id,text\na,first\nb,second\nc,third\n");
        write("new.json", compactJson(vectors));
    }

    std::vector<double> vectorIn(const std::string& situation) const {
        return std::ranges::find_if(scenes, [&](const Scene& s) { return situationOfText.at(s.text) == situation; })
            ->vector;
    }

    Json vectors = Json::array({vectorIn("want 3"), vectorIn(""), vectorIn("want 6")});
    const Names expected{"made/2", "", "made/5"};
};

} // namespace

class AssignTest : public QObject {
    Q_OBJECT

private slots:
    void placesByWordingOrDeclines() {
        const WordedStudy study(complaints, complaintKinds);
        QVERIFY(!clusters::needsVectorsToAssign(Study(study.study())));
        study.write("new.txt",
                    "my parcel has never arrived\n\nI forgot the password, please reset it\n=my zebra quacks\n");
        FolderContents before = study.contents();
        QCOMPARE(assignedNames(study, "new.txt"), (Names{"true/post", "true/login", ""}));
        QCOMPARE(fieldOfFile(study / "out.csv", "id"), (Names{"1", "3", "4"}));
        QVERIFY(fieldOfFile(study / "out.csv", "situation")[0].starts_with("S0"));
        QVERIFY(!fieldOfFile(study / "out.csv", "text")[2].starts_with('='));
        before["out.csv"] = study.read("out.csv");
        QCOMPARE(study.contents(), before);
    }

    void findsTheTextsInAnyTable() {
        const WordedStudy study(complaints, complaintKinds);
        for (const auto& [file, content] : FolderContents{{"a.csv", "day,Text\n1,my parcel never arrived\n"},
                                                          {"b.csv", "id,message\n1,my parcel never arrived\n"},
                                                          {"c.csv", "message\nmy parcel never arrived\n"},
                                                          {"d.jsonl", R"({"text": "my parcel never arrived"})"}}) {
            study.write(file, content);
            QCOMPARE(assignedNames(study, file), Names{"true/post"});
            QCOMPARE(fieldOfFile(study / "out.csv", "id"), Names{"1"});
        }
        study.write("two.csv", "subject,body\nhello,I forgot my password\n");
        VERIFY_REFUSES(assignedNames(study, "two.csv"), "has no field \"text\", only subject, body. ");
        const CliResult result =
            runCli({"assign", study.study(), study / "two.csv", "--text", "body", "--to", study / "out.csv"});
        VERIFY_CONTAINS(result.out + result.err, "1 text got a situation.");
        QCOMPARE(fieldOfFile(study / "out.csv", "name"), Names{"true/login"});
    }

    void refusesBadFilesAndChangesNothing() {
        const WordedStudy study(complaints, complaintKinds);
        study.write("new.csv", "text\nmy parcel\n");
        study.write("blank.csv", "id,text\na,my parcel\nb,\n");
        study.write("none.txt", "\n");
        const FolderContents before = study.contents();
        VERIFY_REFUSES(assignedNames(study, "blank.csv"), "blank.csv:3: this row has no text");
        VERIFY_REFUSES(assignedNames(study, "none.txt"), "has no texts");
        VERIFY_REFUSES(assignedNames(study, "new.csv", "", "new.csv"), "holds the texts themselves");
        VERIFY_REFUSES(assignedNames(study, "new.csv", "", "out.json"), "must end in .csv");
        VERIFY_REFUSES(assignedNames(study, "new.csv", "", "study/texts.csv"), "own files or inputs");
        VERIFY_REFUSES(assignedNames(study, "new.csv", "study/vectors.npy"), "which the built-in model made");
        QCOMPARE(study.contents(), before);
    }

    void usesTheItemsThatWereReviewed() {
        const WordedStudy study(complaints, complaintKinds);
        study.write("new.txt", "my parcel has never arrived");
        study.write("study/texts.csv", replacedAll(study.read("study/texts.csv"), "parcel", "zebra"));
        QCOMPARE(assignedNames(study, "new.txt"), Names{"true/post"});
    }

    void needsASituationToLearnFrom() {
        const WordedStudy study({"a parcel", "a password"}, {"post", "login"});
        study.write("new.txt", "a parcel");
        VERIFY_REFUSES(assignedNames(study, "new.txt"), "no situation of two members");
    }

    void takesTheUsersVectors() {
        const ReviewedScenes study;
        study.lock();
        VERIFY_REFUSES(assignedNames(study, "new.csv", "new.json"), "appl");
        applyAllPassing(study);
        QVERIFY(clusters::needsVectorsToAssign(Study(study.study())));
        QCOMPARE(assignedNames(study, "new.csv", "new.json"), study.expected);
        VERIFY_REFUSES(assignedNames(study, "new.csv"), "--vectors");
        VERIFY_REFUSES(assignedNames(study, "new.csv", "study/vectors.npy"), "3 of 24 are needed");
        study.write("short.json", "[[1, 0], [0, 1], [1, 1]]");
        VERIFY_REFUSES(assignedNames(study, "new.csv", "short.json"), "3 of 24 are needed");
    }

    void asksOnlyTheModelThatMadeTheStudy() {
        const ReviewedScenes study;
        FakeOllama server;
        server.answer = [&](const FakeOllama::Request& request) -> FakeOllama::Answer {
            Json vectors = Json::array();
            for (const Json& text : request.body.at("input")) {
                const auto scene =
                    std::ranges::find(study.scenes, text.get<std::string>(), &SmallClusters::Scene::text);
                vectors.push_back(scene != study.scenes.end() ? Json(scene->vector) : study.vectors.at(vectors.size()));
            }
            return {200, compactJson({{"embeddings", vectors}})};
        };
        study.amend(
            compactJson({{"vectors", {{"file", "new.npy"}, {"model", "embedder"}, {"endpoint", server.endpoint()}}}}));
        Job job;
        clusters::embedItems(study.study(), job);
        applyAllPassing(study);
        QCOMPARE(assignedNames(study, "new.csv"), study.expected);
        study.edit("study/new.model.json", study.json("study/new.model.json").at("digest").get<std::string>(),
                   std::string(64, 'f'));
        VERIFY_REFUSES(assignedNames(study, "new.csv"), "other weights");
    }

    void waitsForTheBlind() {
        const ReviewedScenes study;
        applyAllPassing(study);
        study.amend(R"({"rounds": {"first": {"sets": ["made"]}}})");
        QCOMPARE(runCli({"freeze", study.study(), "--by", "Owner", "--reason", "a round"}).status, 0);
        VERIFY_REFUSES(assignedNames(study, "new.csv", "new.json"), "sealed");
        QVERIFY(!study.has("out.csv"));
    }

    void waitsWhileASheetOfOtherClustersIsOut() {
        const ReviewedScenes study;
        std::string heaps = "id,heap\n";
        for (std::size_t i = 0; i < study.scenes.size(); ++i) {
            heaps += fmt::format("{},{}\n", study.scenes[i].id, i % 9);
        }
        study.write("study/heaps.csv", heaps);
        study.amend(
            R"({"sets": {"heaps": {"file": "heaps.csv", "field": "heap"}}, "rounds": {"first": {"sets": ["heaps"]}}})");
        applyAllPassing(study);
        QCOMPARE(assignedNames(study, "new.csv", "new.json"), study.expected);
        study.sheet("first");
        VERIFY_REFUSES(assignedNames(study, "new.csv", "new.json"), "is out");
    }

    void placesHeldOutIntentsAndDeclinesStories() {
        const Path data = referenceFolder() / "data";
        if (!std::filesystem::exists(data)) {
            QSKIP("The reference data is not beside the project.");
        }
        const Names texts = fieldOfFile(data / "intents/queries.jsonl", "text");
        const Names intents = fieldOfFile(data / "intents/truth.csv", "intent");
        Names kept;
        Names keptIntents;
        std::string heldOut = "text,intent\n";
        for (std::size_t i = 0; i < texts.size(); ++i) {
            if (i % 5 == 0) {
                heldOut += delimitedLine(Names{texts[i], "true/" + intents[i]}, ',');
            } else {
                kept.push_back(texts[i]);
                keptIntents.push_back(intents[i]);
            }
        }
        const WordedStudy study(kept, keptIntents);
        study.write("new.csv", heldOut);
        const Names given = assignedNames(study, "new.csv");
        const Names truth = fieldOfFile(study / "new.csv", "intent");
        const double right =
            std::transform_reduce(given.begin(), given.end(), truth.begin(), 0.0, std::plus(), std::equal_to());
        const Names scenes = assignedNames(study, data / "scenes/scenes.jsonl");
        const auto declined = static_cast<double>(std::ranges::count(scenes, ""));
        qInfo("%.0f of %zu right; %.0f of %zu scenes declined", right, given.size(), declined, scenes.size());
        QVERIFY(right >= 0.75 * static_cast<double>(given.size()));
        QVERIFY(declined >= 0.85 * static_cast<double>(scenes.size()));
    }
};

GATEHOUSE_TEST(AssignTest)

} // namespace gatehouse::test

#include "AssignTest.moc"
