#include "tests/support/SmallClusters.h"

#include "core/clusters/ClusterKind.h"
#include "core/io/Matrix.h"
#include "core/io/Records.h"
#include "core/stats/Random.h"
#include "core/study/Verify.h"
#include "tests/support/Check.h"

namespace gatehouse::test {
namespace {

/// A made-up word that only this number has.
std::string wordFor(std::size_t number) {
    std::string word;
    for (int syllable = 0; syllable < 3 || number > 0; ++syllable, number /= 60) {
        word += {"bdfgklmnprst"[number % 12], "aeiou"[number / 12 % 5]};
    }
    return word;
}

std::string madeCluster(std::size_t situation, std::size_t loose) {
    return std::to_string(situation == 0 ? 30 + loose % 4
                                         : (situation <= 8 ? situation - 1 : 20 + (situation - 9) / 2));
}

} // namespace

clusters::Labels inOtherWords(clusters::Labels labels) {
    for (auto& [id, label] : labels) {
        label.name += label.name.empty() ? "" : " too";
    }
    return labels;
}

void ClusterStudy::amend(const std::string& patch) const {
    Json plan = json(inStudy(planFile));
    plan.merge_patch(parseJson(patch, "patch"));
    write(inStudy(planFile), prettyJson(plan));
}

std::string ClusterStudy::problems() const {
    Job job;
    return textOfProblems(checkPlan(clusters::kind(), Study(study()), read(inStudy(planFile)), job).problems);
}

Report ClusterStudy::lock() const {
    Job job;
    freeze(clusters::kind(), study(), "Owner", "the next step", job);
    return run(clusters::kind(), study(), job).report;
}

clusters::RoundResult ClusterStudy::result(const std::string& round) const {
    return clusters::requireNamed(clusters::roundResultsOf(report()), round, "round");
}

double ClusterStudy::value(const std::string& round, const std::string& name) const {
    return result(round).row.values.find(name).value();
}

std::string ClusterStudy::verified() const {
    Job job;
    return textOfProblems(verify(clusters::kind(), Study(study()), job));
}

clusters::Label ClusterStudy::truthOf(const Names& texts) const {
    std::map<std::string, std::size_t> counts{{"", 0}};
    for (const std::string& text : texts) {
        counts[situationOfText.at(text)] += situationOfText.at(text).empty() ? 0 : 1;
    }
    const auto& [name, count] = *std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    const int label = 10 * count >= 7 * texts.size() ? 2 : (10 * count >= 4 * texts.size() ? 1 : 0);
    return {label, label > 0 ? name : ""};
}

clusters::Sheet ClusterStudy::sheet(const std::string& round) const {
    Job job;
    clusters::drawSheet(study(), round, job);
    return recordedSheet(clusters::History(Study(study())), round);
}

clusters::Labels ClusterStudy::trueLabels(const std::string& round) const {
    clusters::Labels labels;
    for (const clusters::SheetCluster& cluster : sheet(round).clusters) {
        labels[cluster.id] = truthOf(cluster.members);
    }
    return labels;
}

clusters::TakenLabels ClusterStudy::handIn(const std::string& round, const std::string& reader,
                                           const clusters::Labels& labels) const {
    std::string text = "id,label,name,note\n";
    for (const auto& [id, label] : labels) {
        text += delimitedLine({id, label.value ? std::to_string(*label.value) : "", label.name, label.note}, ',');
    }
    write("labels.csv", text);
    return clusters::takeLabels(study(), {round, path() / "labels.csv", reader, std::nullopt, true});
}

RunOutcome ClusterStudy::unblind(const std::string& round) const {
    Job job;
    return clusters::unblind(study(), {.round = round, .by = "Owner", .anyway = true}, job);
}

void ClusterStudy::labelRound(const std::string& round) const {
    handIn(round, "Ann", trueLabels(round));
    unblind(round);
}

SmallClusters::SmallClusters(const Shape& shape) : ClusterStudy("study") {
    Random random(shape.seed);
    const auto around = [&](std::vector<double> centre, double spread) {
        std::ranges::transform(centre, centre.begin(), [&](double number) { return number + spread * random.bell(); });
        return centre;
    };
    std::string partitions = "id,made,other\n";
    for (std::size_t situation = 0; situation <= shape.situations; ++situation) {
        const std::vector<double> centre = around(std::vector<double>(shape.length), situation == 0 ? 0 : 1);
        const std::size_t firstStory = random.below(shape.stories);
        for (std::size_t i = 0; i < (situation == 0 ? shape.loose : 6 + situation % 6); ++i) {
            const std::string id = "item" + std::to_string(1000 + scenes.size());
            const std::string text = "Someone asks " + wordFor(scenes.size()) + " for " +
                                     wordFor(100'000 + random.below(40)) + (situation == 1 ? " by the lantern." : ".");
            const std::size_t story = situation == 0 ? random.below(shape.stories)
                                                     : (firstStory + std::max<std::size_t>(i, 1)) % shape.stories;
            scenes.push_back({id, "tale" + std::to_string(100 + story), text,
                              around(centre, 0.4 + 0.03 * static_cast<double>(situation % 7))});
            situationOfText[text] = situation == 0 ? "" : "want " + std::to_string(situation);
            partitions += id + "," + madeCluster(situation, i) + "," +
                          (situation == 0 || i == 0 ? "-1" : std::to_string(situation)) + "\n";
        }
    }
    writeCorpus();
    write("study/partitions.csv", partitions);
    write("study/plan.json", R"({"format": 1, "kind": "clusters", "title": "Small scenes",
        "items": "scenes.jsonl", "vectors": "vectors.npy", "null": {"draws": 40},
        "candidate": ["size >= 5", "stories >= 4", "dominant <= 0.4"],
        "sets": {"made": {"file": "partitions.csv", "field": "made"}, "other": {"file": "partitions.csv", "field": "other"}},
        "gates": {"tight": {"rules": {"cohesion": "S1 >= 0.6", "word": "W < 0.6"}}}, "gate": "tight",
        "review": {"set": "made", "wanted": 5}})");
}

void SmallClusters::writeCorpus() const {
    std::string lines;
    Matrix vectors(scenes.size(), scenes.front().vector.size());
    for (std::size_t i = 0; i < scenes.size(); ++i) {
        lines += compactJson({{"id", scenes[i].id}, {"story", scenes[i].story}, {"text", scenes[i].text}}) + "\n";
        std::ranges::copy(scenes[i].vector, vectors.edit(i).begin());
    }
    write("study/scenes.jsonl", lines);
    write("study/vectors.npy", npyOf(vectors));
}

void SmallClusters::addRound() const {
    amend(
        R"({"rounds": {"first": {"sets": ["made"], "success": {"rules": {"precise": "made.tight.precision1 >= 0.8"}}}},
              "review": {"set": "other"}})");
}

std::map<std::string, Indexes> SmallClusters::stored(const std::string& set) const {
    std::map<std::string, Indexes> clusters;
    const Json file = json(inStudy(report().details.at("sets").at(set).at("file")));
    for (const Json& cluster : file.at("clusters")) {
        for (const Json& id : cluster.at("members")) {
            clusters[cluster.at("label")].push_back(std::ranges::find(scenes, id.get<std::string>(), &Scene::id) -
                                                    scenes.begin());
        }
    }
    return clusters;
}

IntentStudy::IntentStudy() : ClusterStudy("studies/intent-round") {
    if (!copyReferenceStudy("intent-round")) {
        return;
    }
    TableReader queries(readFile(path() / "data/intents/queries.jsonl"), "queries", {});
    TableReader truth(readFile(path() / "data/intents/truth.csv"), "truth", {});
    const std::size_t text = queries.require("text");
    while (queries.next() && truth.next()) { // both list the queries in one order
        situationOfText[replacedAll(queries.cell(text), "\r\n", "\n")] = truth.cell(1);
        // As a judge is shown it.
        situationOfText.emplace(QString::fromStdString(std::string(queries.cell(text))).simplified().toStdString(),
                                truth.cell(1));
    }
}

} // namespace gatehouse::test
