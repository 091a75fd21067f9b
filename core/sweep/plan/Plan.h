// A sweep's plan, typed.
#pragma once

#include "core/data/PlanBasics.h"
#include "core/gate/Gate.h"
#include "core/io/Time.h"
#include "core/stats/Bootstrap.h"
#include "core/stats/Slices.h"
#include "core/sweep/plan/ItemMetric.h"
#include "core/sweep/plan/Rule.h"

namespace gatehouse::sweep {

constexpr const char* currentName = "CURRENT";
/// The scope of the numbers in a candidate's evidence file.
constexpr const char* evidenceScope = "evidence";

struct ShippedSpec {
    TableSpec table;
    std::string sha256;
    std::optional<double> pinnedBelow;
};

struct CohortCut {
    std::string field;
    Names values;
    std::optional<std::size_t> rowsPerClass;
};

struct MediaSpec {
    std::string folder;
    std::string suffix;
};

struct ResampleSpec {
    /// Empty if each row is a group.
    std::string groups;
    std::string strata;
    Names fixed;

    bool empty() const { return groups.empty() && strata.empty(); }
    /// "speaker within source".
    std::string inWords() const {
        return (groups.empty() ? "row" : groups) + (strata.empty() ? "" : " within " + strata);
    }
};

/// A seeded share of one population's groups, which become a held-back population.
struct HoldBack {
    std::string source;
    std::string name;
    double share = 0;
    std::uint64_t seed = 0;

    bool operator==(const HoldBack&) const = default;
};

struct PopulationSpec {
    std::string name;
    TableSpec rows;
    RowFilter where;
    bool isFit = false;
    bool isHeldBack = false;
    /// Shown, and decides nothing.
    bool isReportOnly = false;
    bool labelled = true;
    /// Its plan has metrics, so its rows have no classes, though they may have a truth.
    bool isOfItems = false;
    bool needsTruth = false;
    bool complete = false;
    /// A cohort: its table holds the columns' scores.
    bool isInline = false;
    Names splits;
    std::vector<std::pair<std::string, Cut>> slices;
    ResampleSpec resample;
    /// The field whose values are the fit rows' folds. It is among `slices` too.
    std::string folds;
    std::string tripwire;
    std::optional<MediaSpec> media;
    std::optional<ShippedSpec> shipped;
    std::optional<CohortCut> by;
    /// On both sides of the cut.
    std::optional<HoldBack> holdBack;

    /// Whether "hold_back" made it, so that the plan has no entry for it.
    bool isCut() const { return isHeldBack && holdBack; }
    /// The name by which columns know its rows.
    const std::string& exportedAs() const { return holdBack ? holdBack->source : name; }
    /// Whether no page or message may show one of its ids.
    bool isSecret() const { return !labelled || isHeldBack; }
};

struct ColumnSpec {
    std::string name;
    TableSpec table;
    /// Files that replace the main one's rows, by population: those under "for", and those that a pattern gives.
    std::vector<std::pair<std::string, TableSpec>> replacements;
    bool negated = false;
    bool isFlag = false;
    std::string model;
    /// The populations that it was trained on.
    Names inSample;

    /// Whether the main table's name holds "{population}", and so is no file.
    bool isPattern() const;
    /// Whether "for" or a pattern gives the population a file of its own.
    bool hasFileFor(const std::string& population) const { return &tableFor(population) != &table; }
    TableSpec patternFor(const std::string& population) const;
    /// The file that holds this population's scores.
    const TableSpec& tableFor(const std::string& population) const;
};

struct Probe {
    std::string column;
    std::string against;
};

struct Candidate {
    std::string name;
    Rule rule;
    Names gates;
    Names recorded;
    Gate known;
    std::optional<Probe> probe;
    std::string evidence;
    std::string note;
    bool declaredPostHoc = false;
};

struct DecisionPlan {
    /// Empty, with no `best`, means the cells of the whole populations that may decide.
    Names pareto;
    /// The one value that decides.
    std::string best;
    double tie = 0;
    /// The plan says "lowest", so that value must be one of which less is better.
    bool asksForLowest = false;
    std::string thenStep;
    Names thenGates;
    /// The only gates that may read held-back rows.
    Names confirmGates;

    bool isDeclared() const { return !pareto.empty() || !best.empty(); }
};

struct Plan {
    PlanBasics basics;
    /// A plan has either costs, for detectors' scores, or metrics, for any model's outputs.
    std::vector<Cost> costs;
    std::vector<ItemMetric> metrics;
    /// The metrics as a report holds them.
    std::vector<DeclaredMetric> declared;
    int decimals = 4;
    double minCoverage = 0.95;
    BootstrapPlan bootstrap;
    std::vector<PopulationSpec> populations;
    std::vector<ColumnSpec> columns;
    std::vector<Step> steps;
    Rule current;
    Gate selfCheck;
    std::string currentEvidence;
    std::vector<Candidate> candidates;
    std::vector<Gate> gates;
    DecisionPlan decision;
    /// The read-only rows that "ablation" adds.
    std::vector<Candidate> ablations;
    std::optional<Time> deadline;
    std::string lapses;
    Json carry;

    bool isOfItems() const { return !metrics.empty(); }
    /// The costs or the metrics.
    Names cellNames() const { return isOfItems() ? namesOf(metrics) : namesOf(costs); }

    /// The base's columns and the steps', once each.
    Names columnsOf(const Rule& rule) const;
    /// Its rule's, its probe's and CURRENT's: those that make its row set.
    Names columnsOf(const Candidate& candidate) const;
    /// The first of these columns that was trained on the population; empty if none was.
    std::string trainedOn(const Names& among, const PopulationSpec& population) const;
    /// Whether a decision that names no cells may compare on it. Not if a gated rule was trained there.
    bool decidesByDefault(const PopulationSpec& population) const;
    /// The held-back populations.
    Names heldBack() const;
    /// The row that the decision's "then" makes of a pick.
    Candidate withThenStep(const Candidate& pick) const;
    /// The pick under the gates that confirm it, and no others. It has no name, since it is no row of the table.
    Candidate confirming(const Candidate& pick) const;
    /// The row that a row's deltas are against.
    std::string baselineOf(const std::string& row) const;
    /// The rule behind any row of the report. Refuses an unknown name.
    Candidate candidateOfRow(const std::string& row) const;
};

/// Faults go to the document's problems; the plan is whole only if there are no errors among them.
Plan readPlan(Document& document);
/// Refuses a plan with errors.
Plan requirePlan(Document& document);

} // namespace gatehouse::sweep
