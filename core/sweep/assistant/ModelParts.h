// The parts of a sweep's interview that are only for models' outputs.
#pragma once

#include "core/sweep/assistant/Parts.h"
#include "core/sweep/plan/UsualMetrics.h"

namespace gatehouse::sweep {

constexpr std::string_view columnMark = "{column}";

/// What one table of outputs offers.
struct ModelShape {
    /// Of a wide or nested table, whose metrics' fields then hold `columnMark`. Empty if it is one model's.
    Names models;
    /// The likeliest first.
    std::vector<UsualMetric> metrics;
    /// So many of them are worth showing unasked.
    std::size_t usual = 0;

    /// Whether it plainly holds answers or grades.
    bool isPlain() const { return usual > 0 && !metrics.front().isCost && metrics.front().higherIsBetter.has_value(); }
    /// The metric's field, for each model.
    Names fieldsOf(const UsualMetric& metric) const;
};

/// `truth` is a field of `key`, which may be the table itself, or "".
ModelShape shapeOf(const TableSketch& table, const TableSketch& key, const std::string& truth, bool mayBeWide);
/// The field that is named as the truth, or else the only one whose values the outputs take; or "".
std::string likelyTruth(const TableSketch& key, const TableSketch& outputs);
/// The tables that list items and hold no model's outputs.
Names likelyItemLists(const Survey& survey);

enum class Holding { Scores, Outputs, Unclear };
Holding likelyHolding(const Survey& survey);

struct DraftMetric : UsualMetric {
    /// The range of its field in a sample of every file, and 0.
    double least = 0;
    double most = 0;
    /// Cells that lack it, in all the files.
    std::size_t gaps = 0;

    /// Whether each item adds from 0 to 1 to it, with 1 the best.
    bool isAShare() const;
};

/// The main one first.
using DraftMetrics = std::vector<DraftMetric>;

// Each fills in all of `exports`, and gives nothing while a question is open.
std::optional<DraftMetrics> askModelTables(Exports& exports, Interview& interview, DraftPlan& plan);
std::optional<DraftMetrics> askLogs(Exports& exports, Interview& interview);

/// Nothing while it is open.
std::optional<UsualMetric> askMainMetric(const ModelShape& shape, Interview& interview);
/// With the others that the person wants. Needs the keys and the score tables, and says how their cells are read.
DraftMetrics askFurtherMetrics(const UsualMetric& main, const ModelShape& shape, Exports& exports,
                               Interview& interview);
/// Adds "metrics" and "decimals".
void addMetrics(const DraftMetrics& metrics, const Exports& exports, Interview& interview, DraftPlan& plan);

/// With only the fields that describe its items.
DraftKey keyOfItems(TableSketch table, const TableSpec& spec, const std::function<bool(const std::string&)>& isOfItems);
void askItemSlices(std::span<DraftPopulation> populations, Interview& interview);
/// Also marks what is held back.
DraftGate askModelGate(std::vector<DraftPopulation>& populations, const DraftMetrics& metrics, Interview& interview,
                       DraftPlan& plan);

} // namespace gatehouse::sweep
