// A cluster study's plan, typed.
#pragma once

#include "core/data/PlanBasics.h"
#include "core/gate/Gate.h"

#include <array>

namespace gatehouse::clusters {

/// A model behind Ollama's HTTP API.
struct ModelServer {
    std::string endpoint;
    std::string model;
    double timeoutSeconds = 0;
    /// How the model's digest must start, if the plan says.
    std::string digest;
    /// Whether the server may pass the texts on to a remote service.
    bool allowCloud = false;

    std::string inWords() const;
};

struct VectorsSpec {
    std::string file;
    /// For `embed`: where missing vectors come from, which field of the items they are of, and how many go at once.
    std::optional<ModelServer> server;
    std::string field;
    std::size_t batch = 0;
    /// Whether `embed` makes them without a server.
    bool builtIn = false;
};

enum class Form { File, KMeans, Sample, Union, Accept, Recluster, Consensus, Prune, Grow };

struct SetSpec {
    std::string name;
    /// Where the plan says it.
    std::string path;
    Form form = Form::File;
    TableSpec table;
    /// The sets that it is made from.
    Names parents;
    std::string gate;
    /// The form's number: k, the sample, the mean size, the floor or the cap.
    double amount = 0;
    std::uint64_t seed = 0;
    /// For a sample: it takes no twin of these sets' candidates, and no two twins.
    Names except;
    /// Whether its file may put an item in several clusters.
    bool overlapping = false;

    std::size_t count() const { return static_cast<std::size_t>(amount); }
};

/// A signal that was measured elsewhere. Its numbers are in the field `table.fields.label`.
struct OwnSignalSpec {
    std::string name;
    TableSpec table;
    /// The field that names clusters as SET/LABEL. Empty if the table is of items.
    std::string rowField;
};

struct Band {
    std::string name;
    std::size_t least = 0;
    std::size_t most = 0;
};

/// What the labels 0, 1 and 2 mean.
using Scale = std::array<std::string, 3>;

struct RoundSpec {
    std::string name;
    Names sets;
    Names labelsFrom;
    std::optional<TableSpec> labelsFile;
    /// The model that made the labels of that file, if one did.
    std::string labelledBy;
    Scale scale;
    std::size_t show = 0;
    std::size_t repeats = 0;
    std::size_t readers = 1;
    /// One gate called "success", or one to a verdict.
    std::vector<Gate> success;
    std::string note;
    /// Predictions, each a gate of one rule. They are shown, and decide nothing.
    std::vector<Gate> known;

    bool isBlind() const { return labelsFrom.empty() && !labelsFile; }
    /// The success rules, then the predictions.
    std::vector<Gate> claims() const;
};

struct JudgeSpec {
    std::string name;
    ModelServer server;
    std::string prompt;
    Names sets;
    std::size_t members = 0;
    std::uint64_t seed = 0;
    double temperature = 0;
    std::size_t contextTokens = 0;
    std::size_t outputTokens = 0;
    /// False, true or a level such as "low".
    Json think;
    /// Whether `prompt` is the whole question, with `membersMark` where the members go. Only then is there a `system`.
    bool verbatim = false;
    std::string system;
};

constexpr std::string_view membersMark = "{members}";

struct TermSpec {
    enum class Cuts { Midpoints, Deciles, Listed };

    std::string signal;
    Operator op = Operator::AtLeast;
    Cuts cuts = Cuts::Midpoints;
    std::vector<double> listed;
    bool optional = false;
};

struct Objective {
    enum class Aim { MostPositives, HighestPrecision };

    Aim aim = Aim::MostPositives;
    /// On precision1 for the first aim, and on recall2 for the second.
    double floor = 0;

    std::string text() const;
};

struct TuningSpec {
    std::string name;
    Names rounds;
    std::vector<TermSpec> terms;
    Objective objective;
    std::size_t maxTerms = 0;
    std::size_t folds = 0;
    std::uint64_t seed = 0;
    /// The precision that fresh labels should settle.
    double bar = 0;
};

struct Plan {
    PlanBasics basics;
    TableSpec items;
    std::string textField;
    /// Empty to use the field "story", or one such as "story_id", if there is one.
    std::string storyField;
    VectorsSpec vectors;
    std::optional<VectorsSpec> prose;
    std::string stopwords;
    Gate candidate;
    std::size_t nullDraws = 0;
    std::uint64_t nullSeed = 0;
    std::vector<SetSpec> sets;
    std::vector<SetSpec> stability;
    std::vector<OwnSignalSpec> ownSignals;
    std::vector<Gate> gates;
    /// The one that gives each row its verdict; may be empty.
    std::string gate;
    std::vector<Band> bands;
    std::vector<RoundSpec> rounds;
    std::vector<JudgeSpec> judges;
    std::vector<TuningSpec> tuning;
    std::string reviewSet;
    std::size_t wanted = 0;

    /// Those sets, and every set that they are made from.
    Names withAncestors(Names names) const;
    /// The gates that shaped a set or its ancestors.
    Names gatesBehind(const std::string& set) const;
};

/// Faults go to the document; the plan is usable only if there are none.
Plan readPlan(Document& document);
/// Refuses a plan with faults.
Plan requirePlan(Document& document);
/// Also refuses a plan of another kind.
Plan parsePlan(std::string_view text);

/// The element of that name. Refuses any other name; `what` says what they are ("round").
template <typename Spec>
const Spec& requireNamed(const std::vector<Spec>& specs, const std::string& name, const std::string& what) {
    if (const Spec* found = findNamed(specs, name)) {
        return *found;
    }
    throw Refusal(
        "The frozen plan has no " + what + (name.empty() ? "" : " " + inQuotes(name)) + ". " +
        (specs.empty() ? "Declare one, and freeze the plan." : "Choose from " + listed(namesOf(specs)) + "."));
}

} // namespace gatehouse::clusters
