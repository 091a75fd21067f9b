// The parts of a sweep's interview, and what each tells the next.
#pragma once

#include "core/intake/assistant/CommonQuestions.h"

#include <map>

namespace gatehouse::sweep {

struct KeyTable {
    const TableSketch* table = nullptr;
    TableSpec spec;
    /// Empty if the key is one population.
    std::string splitField;
    Names splitValues;
};

struct DraftPopulation {
    std::string name;
    bool isFit = false;
    /// The values of the key's split field that it takes.
    Names splitValues;
    /// As it will stand in the plan.
    Json json;
    /// A sentence, if its groups are too few to judge on.
    std::string troubleWithGroups;
};

struct DraftKeys {
    Names files;
    Classes classes;
    /// Empty while a question about the keys is open.
    std::vector<DraftPopulation> populations;
    std::vector<IdSource> ids;
    /// The label field that was chosen in each file.
    std::map<std::string, std::string> labels;
};

struct DraftColumns {
    /// As it will stand in the plan.
    Json json = Json::object();
    Names names;
    /// What the files' own "split" fields say.
    Names splitValues;
    std::vector<IdSource> ids;
};

/// Whether a part of a key with that name is usually the one to fit on.
bool suggestsFitting(const std::string& name);
/// The tables that look like keys: labelled, and without a score unless there is no other.
Names likelyKeys(const Survey& survey);
DraftKeys askKeys(const Survey& survey, Interview& interview);
/// Adds "resample" to the key's populations.
void askGroups(const KeyTable& key, const Classes& classes, std::span<DraftPopulation> populations,
               Interview& interview);
/// Adds "folds", if the key has a fold field that the fit rows can be scored out of.
void askFolds(const KeyTable& key, DraftPopulation& fit, Interview& interview);
DraftColumns askColumns(const Survey& survey, const DraftKeys& keys, Interview& interview);

struct DraftGate {
    std::string name;
    Json rules = Json::object();
    std::string comment;
    /// The cell that the gain is measured on.
    std::string mainCell;
};

/// Returns the cost's name.
std::string askCost(const Classes& classes, Interview& interview, DraftPlan& plan);
DraftGate askGate(const std::vector<DraftPopulation>& populations, const std::string& cost, Interview& interview);
/// Adds "current" and "candidates".
void askCandidates(const Names& columns, const std::string& gate, Interview& interview, DraftPlan& plan);

} // namespace gatehouse::sweep
