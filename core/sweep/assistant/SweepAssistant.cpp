#include "core/sweep/assistant/SweepAssistant.h"

#include "core/sweep/SweepKind.h"
#include "core/sweep/assistant/Parts.h"

namespace gatehouse::sweep {
namespace {

/// A score file's "split" must agree with each row's population. One that the files do not name takes the values that
/// no other population has.
Json populationsAsJson(std::vector<DraftPopulation>& populations, const Names& inScoreFiles) {
    const auto claims = [](const DraftPopulation& population, const std::string& value) {
        return sameCell(population.name, value) || spelledAmong(population.splitValues, value);
    };
    Names unclaimed = inScoreFiles;
    std::erase_if(unclaimed, [&](const std::string& value) {
        return std::ranges::any_of(populations, [&](const auto& population) { return claims(population, value); });
    });
    Json json = Json::object();
    for (DraftPopulation& population : populations) {
        Names own = inScoreFiles;
        std::erase_if(own, [&](const std::string& value) { return !claims(population, value); });
        Names alike = unclaimed;
        std::erase_if(alike, [&](const std::string& value) { return suggestsFitting(value) != population.isFit; });
        if (const Names& split = !own.empty() ? own : (alike.empty() ? unclaimed : alike);
            !split.empty() && split != Names{population.name}) {
            population.json["split"] = split;
        }
        json[population.name] = population.json;
    }
    return json;
}

void askSweep(const Survey& survey, Interview& interview, DraftPlan& plan) {
    DraftKeys keys = askKeys(survey, interview);
    if (keys.populations.empty()) {
        return;
    }
    const DraftColumns columns = askColumns(survey, keys, interview);
    keys.ids.insert(keys.ids.end(), columns.ids.begin(), columns.ids.end());
    plan.add("classes", toJson(keys.classes), "Any other label is an error.");
    askIdRules(keys.ids, interview, plan);
    if (columns.names.empty()) {
        return;
    }
    const std::string cost = askCost(keys.classes, interview, plan);
    const DraftGate gate = askGate(keys.populations, cost, interview);
    plan.add("populations", populationsAsJson(keys.populations, columns.splitValues),
             "Ranks and thresholds are fitted on the population whose role is \"fit\", and nowhere else.");
    plan.add("columns", columns.json, "\"higher\" says which class a higher score means.");
    askCandidates(columns.names, gate.name, interview, plan);
    plan.add("gates", {{gate.name, {{"rules", gate.rules}}}}, gate.comment);
    plan.add("decision", {{"lowest", gate.mainCell}},
             "Of the candidates that pass, pick the one with the lowest cost here.");
}

} // namespace

Assistant assistant() {
    return {&kind(), "Sweep: choose among detectors and their blends",
            "Needs a key of ids and labels, and the scores of at least two detectors.",
            [](const Survey& survey) { return likelyKeys(survey).empty() ? 1 : 2; }, askSweep};
}

} // namespace gatehouse::sweep
