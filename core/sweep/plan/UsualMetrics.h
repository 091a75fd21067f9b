// The metrics that a model's table suggests, by its fields' names and shapes and never by results.
#pragma once

#include "core/intake/TableSketch.h"
#include "core/io/EvalLog.h"
#include "core/sweep/plan/ItemMetric.h"

namespace gatehouse::sweep {

struct UsualMetric {
    /// Fit for a plan, and distinct among those that are proposed together.
    std::string name;
    ItemMetric::Form form = ItemMetric::Form::Mean;
    /// Of the model's table.
    std::string field;
    /// The key's field, which a plan names as its label. Empty for a mean.
    std::string truth;
    /// Nothing if a person must say.
    std::optional<bool> higherIsBetter;
    /// Time or money, not quality.
    bool isCost = false;

    /// As it stands under a plan's "metrics".
    Json toJson() const;
};

/// The likeliest first, and costs last. `key` may be `outputs` itself, and `truth` names its field if that is known.
std::vector<UsualMetric> usualMetrics(const TableSketch& outputs, const TableSketch& key,
                                      const std::string& truth = "");
std::vector<UsualMetric> usualMetrics(const LogSummary& log);

/// The one field that is plainly the truth, be it a class, a number or a text; "" if there is none, or several.
std::string usualTruth(const TableSketch& key);
/// Whether these are a detector's scores for two classes, which a sweep with "costs" judges.
bool holdsDetectorScores(const TableSketch& outputs, const TableSketch& key);

} // namespace gatehouse::sweep
