// The parts of a sweep's interview, and what each tells the next.
#pragma once

#include "core/intake/assistant/CommonQuestions.h"

#include <array>

namespace gatehouse::sweep {

struct DraftKey {
    /// With a field for each folder of its ids that tells rows apart.
    std::shared_ptr<const TableSketch> table;
    /// It derives all of those fields.
    TableSpec spec;
    /// Empty if the key is one dataset.
    std::string splitField;
    /// It lists items for models to answer, and its label, if it has one, is any kind of truth.
    bool isOfItems = false;

    /// Without values if there is none.
    const FieldSketch& label() const;
    /// Whether each row has one of these values of the split field.
    std::vector<bool> rowsWith(const Names& splitValues) const;
    std::vector<std::uint8_t> positives(const Classes& classes) const;
};

/// A key, or the rows with one value of its split field.
struct Dataset {
    std::string name;
    const DraftKey* key = nullptr;
    /// That one value, if the key is split.
    Names splitValues;
    /// What its key and its score files call it, which may say what it is for.
    std::string ownName;
    /// Negatives and positives.
    std::array<std::size_t, 2> ofClass{};

    std::size_t rows() const { return ofClass[0] + ofClass[1]; }
    bool hasBothClasses() const { return ofClass[0] > 0 && ofClass[1] > 0; }
};

struct ScoreTable {
    TableSpec spec;
    Names fields;
    std::size_t rows = 0;
    /// The datasets that it is for, by position.
    std::vector<bool> covers;
    /// Whether its path says which dataset it is for.
    bool namesItsDataset = false;
};

/// One detector.
struct System {
    std::string name;
    struct Source {
        /// Null if there is no file.
        const ScoreTable* table = nullptr;
        std::size_t field = 0;

        TableSpec spec() const;
    };
    /// By dataset.
    std::vector<Source> sources;
};

/// What the files are. Not copyable, since its parts point into one another.
struct Exports {
    Exports(const Survey& ownSurvey, Job& ownJob) : survey(ownSurvey), job(ownJob) {}
    Exports(const Exports&) = delete;
    Exports& operator=(const Exports&) = delete;

    const Survey& survey;
    Job& job;
    std::vector<DraftKey> keys;
    Classes classes;
    std::vector<ScoreTable> scores;
    std::vector<Dataset> datasets;
    std::vector<System> systems;
    IdRules ids;
    /// What a person should know of how the files are read.
    Names notes;
    /// What a cell must hold to count as an answer.
    enum class Cells { Scores, Figures, Classes, Texts };
    Cells cells = Cells::Scores;
    /// Whether the metrics say what an unanswered item counts as.
    bool countsMissing = false;

    bool isOfItems() const { return cells != Cells::Scores; }
};

struct DraftPopulation {
    std::string name;
    bool isFit = false;
    const DraftKey* key = nullptr;
    /// Those that it is made of, by position. They share each system's file.
    std::vector<std::size_t> datasets;
    Names splitValues;
    bool hasBothClasses = true;
    /// Its keys in the plan other than "role", "rows" and "where".
    Json json = Json::object();
    Names slices;
    /// How many independent witnesses it has: its groups, or else the rows of its rarer class.
    std::size_t witnesses = 0;
    std::string groupField;
    /// A sentence, if its groups are too few to judge on.
    std::string troubleWithGroups;
    bool isHeldBack = false;
};

/// The tables that look like keys: labelled, and without a score unless there is no other.
Names likelyKeys(const Survey& survey);
// Each of these fills in its part of `exports`, and is false while a question that the next needs is open.
bool askKeys(Exports& exports, Interview& interview);
bool askScoreTables(Exports& exports, Interview& interview);
/// Also says which datasets each score table covers.
void askDatasets(Exports& exports, Interview& interview);
/// Also renames the datasets, if the score files' paths call them otherwise.
void findSystems(Exports& exports);
void askMends(Exports& exports, Interview& interview, DraftPlan& plan);
MatchMatrix matchesOf(const Exports& exports);

/// Whether a dataset with that name is usually the one to fit on.
bool suggestsFitting(const std::string& name);
/// The weights of the rule in use today; empty while that is open.
Json askCurrent(const Exports& exports, const MatchMatrix& matches, Interview& interview);
/// Marks in `matches` what is left out. Empty while a question is open.
std::vector<DraftPopulation> askPopulations(const Exports& exports, const Json& current, MatchMatrix& matches,
                                            Interview& interview);
/// Adds "resample" to the key's populations.
void askGroups(const Classes& classes, std::span<DraftPopulation> populations, Interview& interview);
/// Adds "folds", if the key has a fold field that the fit rows can be scored out of.
void askFolds(DraftPopulation& fit, Interview& interview);
/// The plan's "columns". `populations` may be empty.
Json askColumns(const Exports& exports, const std::vector<DraftPopulation>& populations, Interview& interview);
/// One of them. `higher` is empty for a model.
Json columnOf(const System& system, const std::vector<DraftPopulation>& populations, const std::string& higher);
/// `file` with "{population}" for each place where it names that population, and for all of those places.
Names patternsIn(const std::string& file, const std::string& population);
std::string fileByPattern(const std::string& pattern, const std::string& population);

struct DraftGate {
    std::string name;
    Json rules = Json::object();
    std::string comment;
    /// The cell that the gain is measured on.
    std::string mainCell;
    /// What the pick must meet on held-back rows; empty if there are none.
    Json confirmation = Json::object();
};

/// Returns the cost's name.
std::string askCost(const Classes& classes, Interview& interview, DraftPlan& plan);
DraftPopulation& askMainPopulation(std::vector<DraftPopulation>& populations, Interview& interview);
/// Also marks what is held back.
DraftGate askGate(std::vector<DraftPopulation>& populations, const std::string& cost, Interview& interview,
                  DraftPlan& plan);
/// The name of the held-back population, or "".
std::string askHoldBack(std::vector<DraftPopulation>& populations, DraftPopulation& main, Interview& interview);
/// Adds "current" and "candidates".
void askCandidates(const Exports& exports, const Json& current, const std::string& gate, Interview& interview,
                   DraftPlan& plan);

} // namespace gatehouse::sweep
