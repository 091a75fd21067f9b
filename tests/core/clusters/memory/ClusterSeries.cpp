#include "tests/core/clusters/memory/ClusterSeries.h"

#include "core/clusters/ClusterKind.h"
#include "core/clusters/actions/Blind.h"
#include "core/clusters/actions/Unblind.h"
#include "core/stats/Random.h"
#include "core/study/Verify.h"
#include "tests/support/Check.h"
#include "tests/support/NextStudy.h"

namespace gatehouse::test {
namespace {

constexpr std::array seriesPartitions{"whole", "less", "halves", "across"};

int clusterOfItem(std::string_view partition, std::size_t item) {
    if (partition == "less" && item % 6 == 0) {
        return -1;
    }
    return static_cast<int>(partition == "across" ? item % 6 : (item + (partition == "halves" ? 3 : 0)) / 6 % 6);
}

std::string madeUpSentence(Random& random) {
    std::string text = "Then";
    for (int letter = 0; letter < 48; ++letter) {
        text += letter % 6 == 0 ? ' ' : static_cast<char>('a' + random.below(26));
    }
    return text + ".";
}

} // namespace

ClusterSeries::ClusterSeries() {
    Random random(5);
    for (const std::string corpus : {"tales", "tickets"}) {
        for (std::size_t id = 0; id < 36; ++id) {
            const std::size_t group = id / 6;
            std::vector<double> vector(42);
            vector[group] = 1;
            // So S1 of the groups is about 0.92, 0.8, 0.67, 0.55, 0.45 and 0.37.
            vector[6 + id] = 0.3 + 0.2 * static_cast<double>(group) + 0.001 * random.uniform();
            items[corpus].push_back({id, madeUpSentence(random), vector});
        }
        writeCorpus(corpus);
        for (const std::string partition : seriesPartitions) {
            write(fmt::format("data/{}/labels-{}.csv", corpus, partition),
                  fmt::format("row,label,name\ns/0,2,{}\ns/1,2,b\ns/2,2,c\ns/3,0,\ns/4,0,\ns/5,0,\n", partition));
        }
    }
}

std::set<std::size_t> ClusterSeries::membersOf(const std::string& partition, std::size_t cluster) {
    std::set<std::size_t> members;
    for (std::size_t item = 0; item < 36; ++item) {
        if (std::cmp_equal(clusterOfItem(partition, item), cluster)) {
            members.insert(item);
        }
    }
    return members;
}

void ClusterSeries::writeCorpus(const std::string& corpus) const {
    const std::vector<Item>& all = items.at(corpus);
    std::string lines;
    Matrix vectors(all.size(), all.front().vector.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
        Json line = {{"id", std::to_string(all[i].id)}, {"story", std::to_string(all[i].id)}, {"text", all[i].text}};
        const auto place = std::ranges::max_element(all[i].vector.begin() + 6, all[i].vector.end());
        for (const char* partition : seriesPartitions) { // by its vector, so that it outlasts a renumbering
            line[partition] = clusterOfItem(partition, static_cast<std::size_t>(place - all[i].vector.begin() - 6));
        }
        lines += compactJson(line) + "\n";
        std::ranges::copy(all[i].vector, vectors.edit(i).begin());
    }
    write("data/" + corpus + "/items.jsonl", lines);
    write("data/" + corpus + "/vectors.npy", npyOf(vectors));
}

void ClusterSeries::retouch(const std::string& before, const std::string& after) {
    for (Item& item : items.at("tales")) {
        item.text.insert(0, before).append(after);
    }
    writeCorpus("tales");
}

void ClusterSeries::start(const std::string& study, const std::string& patch) const {
    write(study + "/plan.json", R"({"format": 1, "kind": "clusters", "data": "../data/tales", "items": "items.jsonl",
        "vectors": "vectors.npy", "null": {"draws": 20}, "candidate": ["size >= 5"],
        "sets": {"s": {"file": "items.jsonl", "field": "whole"}},
        "gates": {"g": {"rules": {"tight": "S1 >= 0.6"}}}, "gate": "g"})");
    amend(study, compactJson({{"title", study}}));
    amend(study, patch);
}

void ClusterSeries::follow(const std::string& study, const std::string& from, const std::string& patch) const {
    Job job;
    newStudyFrom(clusters::kind(), Study(path() / from), path() / study, job);
    amend(study, compactJson({{"title", study}}));
    amend(study, patch);
}

void ClusterSeries::amend(const std::string& study, const std::string& patch) const {
    Json plan = json(study + "/plan.json");
    plan.merge_patch(parseJson(patch, "patch"));
    write(study + "/plan.json", prettyJson(plan));
}

Report ClusterSeries::verifiedReport(const std::string& study) const {
    Job job;
    const Study opened(path() / study);
    refuseOnErrors(verify(clusters::kind(), opened, job));
    return opened.lockedReport();
}

Report ClusterSeries::lock(const std::string& study, const std::string& patch) const {
    amend(study, patch);
    Job job;
    freeze(clusters::kind(), path() / study, "Owner", "the next step", job);
    runRecords(study);
    return verifiedReport(study);
}

bool ClusterSeries::runRecords(const std::string& study) const {
    Job job;
    return run(clusters::kind(), path() / study, job).recorded;
}

void ClusterSeries::draw(const std::string& study, const std::string& round) const {
    Job job;
    clusters::drawSheet(path() / study, round, job);
}

Report ClusterSeries::label(const std::string& study, const std::string& round) const {
    draw(study, round);
    std::string text = "id,label,name\n";
    for (const auto& cluster : recordedSheet(clusters::History(Study(path() / study)), round).clusters) {
        text += cluster.id + ",2,a want\n";
    }
    write("filled.csv", text);
    clusters::takeLabels(path() / study, {round, path() / "filled.csv", "Ann"});
    Job job;
    clusters::unblind(path() / study, {round, "Owner"}, job);
    return verifiedReport(study);
}

void ClusterSeries::abandon(const std::string& study, const std::string& round) const {
    Job job;
    clusters::unblind(path() / study, {round, "Owner", true, "no reader"}, job);
}

clusters::RoundResult ClusterSeries::result(const std::string& study, const std::string& round) const {
    return clusters::requireNamed(clusters::roundResultsOf(Study(path() / study).lockedReport()), round, "round");
}

} // namespace gatehouse::test
