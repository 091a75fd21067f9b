#include "core/sweep/assistant/SweepAssistant.h"

#include "core/sweep/SweepKind.h"
#include "core/sweep/assistant/ModelParts.h"

namespace gatehouse::sweep {
namespace {

/// What the score files' own "split" fields say.
Names splitsInScoreFiles(const Exports& exports) {
    Names splits;
    for (const ScoreTable& table : exports.scores) {
        const FieldSketch* field = exports.survey.table(table.spec.file).field("split");
        for (const std::string& value : field == nullptr ? Names{} : field->values) {
            addOnce(splits, value);
        }
    }
    std::erase(splits, "");
    return splits;
}

Json rowsOf(const DraftPopulation& population) {
    const DraftKey& key = *population.key;
    TableSpec spec = key.spec;
    std::erase_if(spec.options.derived, [&](const DerivedField& field) {
        return field.name != key.splitField && field.name != population.groupField &&
               !contains(population.slices, field.name);
    });
    Json json = Json::object();
    if (population.isFit || population.isHeldBack) {
        json["role"] = population.isFit ? "fit" : "held_back";
    }
    json["rows"] = tableJson(spec, key.isOfItems ? TableUse::Ids : TableUse::Labels);
    if (!population.splitValues.empty()) {
        json["where"][key.splitField] = population.splitValues;
    }
    json.update(population.json);
    return json;
}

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
        json[population.name] = rowsOf(population);
    }
    return json;
}

void tellSlices(const std::vector<DraftPopulation>& populations, DraftPlan& plan) {
    Names slices;
    for (const DraftPopulation& population : populations) {
        for (const std::string& field : population.slices) {
            addOnce(slices, field + (findNamed(population.key->spec.options.derived, field) == nullptr
                                         ? ""
                                         : " (a part of the ids)"));
        }
    }
    if (!slices.empty()) {
        plan.inShort.emplace_back("Also shown", fmt::format("The cost by {}.", joined(slices, " and by ")));
    }
}

void addDecision(const DraftGate& gate, bool isOfItems, DraftPlan& plan) {
    Json gates = {{gate.name, {{"rules", gate.rules}}}};
    Json decision = {{isOfItems ? "best" : "lowest", gate.mainCell}};
    std::string comment =
        fmt::format("Of the candidates that pass, pick the {} here.", isOfItems ? "best" : "one with the lowest cost");
    if (!gate.confirmation.empty()) {
        gates["confirmation"]["rules"] = gate.confirmation;
        decision["confirm"] = Names{"confirmation"};
        comment += "\nThe held-back rows are then read once, for that pick alone.";
    }
    plan.add("gates", gates, gate.comment);
    plan.add("decision", decision, comment);
}

void askOfModels(Exports& exports, Interview& interview, DraftPlan& plan) {
    std::optional<DraftMetrics> metrics =
        exports.survey.logs().empty() ? askModelTables(exports, interview, plan) : askLogs(exports, interview);
    if (!metrics) {
        return;
    }
    plan.matches = matchesOf(exports);
    const Json current = askCurrent(exports, plan.matches, interview);
    if (exports.systems.size() < 2) {
        return;
    }
    std::vector<DraftPopulation> populations = askPopulations(exports, current, plan.matches, interview);
    if (populations.empty()) {
        return;
    }
    addMetrics(*metrics, exports, interview, plan);
    const DraftGate gate = askModelGate(populations, *metrics, interview, plan);
    if (current.empty()) {
        return;
    }
    plan.add("populations", populationsAsJson(populations, {}), "The items that the models are judged on.");
    Json columns = Json::object();
    for (const System& system : exports.systems) {
        columns[system.name] = columnOf(system, populations, "");
    }
    plan.add("columns", columns, "Each model's outputs.");
    askCandidates(exports, current, gate.name, interview, plan);
    addDecision(gate, true, plan);
}

void askOfDetectors(Exports& exports, Interview& interview, DraftPlan& plan) {
    if (!askKeys(exports, interview) || !askScoreTables(exports, interview)) {
        return;
    }
    plan.add("classes", toJson(exports.classes), "Any other label is an error.");
    askDatasets(exports, interview);
    findSystems(exports);
    askMends(exports, interview, plan);
    plan.matches = matchesOf(exports);
    const Json current = askCurrent(exports, plan.matches, interview);
    if (exports.systems.size() < 2) {
        return;
    }
    std::vector<DraftPopulation> populations = askPopulations(exports, current, plan.matches, interview);
    const Json columns = askColumns(exports, populations, interview);
    if (populations.empty()) {
        return;
    }
    const std::string cost = askCost(exports.classes, interview, plan);
    const DraftGate gate = askGate(populations, cost, interview, plan);
    if (current.empty()) {
        return;
    }
    plan.add("populations", populationsAsJson(populations, splitsInScoreFiles(exports)),
             "Ranks and thresholds are fitted on the population whose role is \"fit\", and nowhere else.");
    plan.add("columns", columns, "\"higher\" says which class a higher score means.");
    askCandidates(exports, current, gate.name, interview, plan);
    addDecision(gate, false, plan);
    tellSlices(populations, plan);
}

void askSweep(const Survey& survey, Interview& interview, DraftPlan& plan, Job& job) {
    const Offers offers{{"models", "Models' answers or grades"}, {"detectors", "Detectors' scores for two classes"}};
    const Holding likely = likelyHolding(survey);
    const std::string holds =
        interview.choose("holds", "The files hold", offers,
                         likely == Holding::Unclear ? "" : offers[likely == Holding::Outputs ? 0 : 1].value);
    interview.phrase("What do these files hold?");
    interview.explain("Answers are judged by accuracy, error or a grade. Scores are judged by a cost at a threshold, "
                      "and can be blended.");
    if (Exports exports(survey, job); !holds.empty()) {
        (holds == offers.front().value ? askOfModels : askOfDetectors)(exports, interview, plan);
    }
}

int suitabilityForASweep(const Survey& survey) {
    return likelyHolding(survey) == Holding::Outputs ? 3 : (likelyKeys(survey).empty() ? 0 : 2);
}

} // namespace

Assistant assistant() {
    return {&kind(),
            "Sweep: choose among models or detectors",
            "Needs the outputs of at least two models or detectors, and the truth unless they are graded.",
            suitabilityForASweep,
            askSweep,
            {"current", "candidates"}};
}

} // namespace gatehouse::sweep
