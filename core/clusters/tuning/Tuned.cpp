#include "core/clusters/tuning/Tuned.h"

#include "core/clusters/results/RoundResult.h"
#include "core/io/Version.h"

namespace gatehouse::clusters {
namespace {

constexpr std::array<std::pair<const char*, std::vector<TunedLine> Tuned::*>, 4> lineLists{
    {{"leaderboard", &Tuned::leaders},
     {"baselines", &Tuned::baselines},
     {"bands", &Tuned::bands},
     {"frontier", &Tuned::frontier}}};

} // namespace

std::string Tuned::headline() const {
    return leaders.empty() ? fmt::format("No gate of this search meets the floor on {}.", counted(labelled, "label"))
                           : fmt::format("Proposed from {}: {}.", counted(labelled, "label"),
                                         joined(leaders.front().rules, " and "));
}

std::vector<TunedLine> Tuned::lines() const {
    std::vector<TunedLine> all = leaders;
    all.push_back({"cross-validated", {}, crossValidated});
    all.insert(all.end(), baselines.begin(), baselines.end());
    all.insert(all.end(), bands.begin(), bands.end());
    return all;
}

TextTable Tuned::table() const {
    const Names words{"accepted", "positives1", "positives2", "precision1", "recall1", "precision2", "recall2"};
    TextTable text{{{"", "gate"}}, {false, false}};
    text.lines[0].insert(text.lines[0].end(), words.begin(), words.end());
    text.numeric.resize(text.lines[0].size(), true);
    for (const TunedLine& line : lines()) {
        Names& cells = text.lines.emplace_back(Names{line.title, joined(line.rules)});
        for (const std::string& word : words) {
            const bool count = word == "accepted" || word.starts_with("positives");
            cells.push_back(count ? compact(line.values.find(word).value_or(0)) : shareInWords(line.values, word));
        }
    }
    return text;
}

Json toJson(const Tuned& tuned) {
    Json json = {{"format", storedFormat},
                 {"search", tuned.name},
                 {"objective", tuned.objective},
                 {"level", tuned.level},
                 {"labelled", tuned.labelled},
                 {"proposal", tuned.leaders.empty() ? Json() : Json(tuned.leaders.front().rules)},
                 {"cross_validated", toJson(tuned.crossValidated)},
                 {"fresh_labels", tuned.freshLabels ? Json(*tuned.freshLabels) : Json()},
                 {"advice", tuned.advice}};
    for (const auto& [key, list] : lineLists) {
        json[key] = Json::array();
        for (const TunedLine& line : tuned.*list) {
            json[key].push_back({{"title", line.title}, {"rules", line.rules}, {"values", Json(line.values)}});
        }
    }
    return json;
}

Tuned tunedFromJson(const Json& json) {
    const Json& fresh = json.at("fresh_labels");
    Tuned tuned{.name = json.at("search"),
                .objective = json.at("objective"),
                .level = json.at("level"),
                .labelled = json.at("labelled"),
                .crossValidated = valuesFromJson(json.at("cross_validated")),
                .freshLabels = fresh.is_null() ? std::nullopt : std::optional(fresh.get<std::size_t>()),
                .advice = json.at("advice")};
    for (const auto& [key, list] : lineLists) {
        for (const Json& line : json.at(key)) {
            (tuned.*list).push_back({line.at("title"), line.at("rules"), valuesFromJson(line.at("values"))});
        }
    }
    return tuned;
}

} // namespace gatehouse::clusters
