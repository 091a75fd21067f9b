// The one table of a sweep's metrics: what each is called, means, needs and how it is measured.
#pragma once

#include "core/sweep/table/Scoring.h"

namespace gatehouse::sweep {

/// A population or one of its slices, as it is known before any scoring.
struct Subject {
    const Population* population = nullptr;
    ValueScope scope;
    bool hasNegatives = false;
    bool hasPositives = false;

    bool isWhole() const { return scope.slices.size() == population->scope.slices.size(); }
    bool hasBothClasses() const { return hasNegatives && hasPositives; }
    bool hasCells() const { return population->spec->isOfItems || hasBothClasses(); }
};

/// CURRENT beside a probed column, on one row set.
struct Probed {
    std::vector<double> current;
    double currentThreshold = 0;
    const Column* column = nullptr;
    double columnThreshold = 0;
    const Column* against = nullptr;
};

/// A subject once a rule has scored it. Only the counts are there for a slice.
struct Sample {
    Subject subject;
    SliceResult counts;
    const RowSet* rows = nullptr;
    const Trials* trials = nullptr;
    /// Where the first cost is least.
    OperatingPoint best;
    const Scored* scored = nullptr;
    const Platt* platt = nullptr;
    const Probed* probed = nullptr;
    /// The rule's, if it declares one.
    std::optional<double> threshold;
    /// What the families before have measured.
    const Values* measured = nullptr;
};

/// The cost, or the step and tier, that a metric is taken under.
struct Parameter {
    std::string name;
    /// In the plan's costs, or the rule's steps.
    std::size_t position = 0;
    std::optional<std::size_t> tier;
};

struct Metric {
    /// Metrics that are measured together.
    enum class Family { Detection, Folds, Calibration, Predictions, Steps, Probe, Resampling, Memory, AcrossSlices };
    enum class Digits { Rounded, Exact };

    /// Empty for a cell, which goes by its cost's or metric's name.
    std::string_view word;
    Family family = Family::Detection;
    bool perCost = false;
    Better better = Better::Unknown;
    Digits digits = Digits::Rounded;
    bool (*existsFor)(const Subject&) = nullptr;
    /// NaN where there is no value.
    double (*measure)(const Sample&, const Parameter&) = nullptr;
    std::string_view meaning;

    bool isCell() const { return word.empty(); }
};

using MetricVisitor = std::function<void(const Metric&, const ValueKey&, const Parameter&)>;
/// Visits each value that a rule with these `steps` has for the subject in one family, in the report's order.
void forEachMetric(Metric::Family family, const Subject& subject, const Plan& plan, const Names& steps,
                   const MetricVisitor& visit);
/// Sets those values.
void measureFamily(Metric::Family family, const Sample& sample, const Names& steps, Values& values);

/// Null for evidence, and for a name that no sweep has.
const Metric* metricOf(const ValueKey& key);
/// Whether it is made of the slices' values of `key.parameter`.
bool isAcrossSlices(const ValueKey& key);
/// The plan's or the report's own metrics.
using Declared = std::span<const DeclaredMetric>;
Better betterOf(const ValueKey& key, Declared declared);
/// So that less is better.
inline double asLoss(const ValueKey& key, double value, Declared declared) {
    return betterOf(key, declared) == Better::Higher ? -value : value;
}
std::string meaningOfValue(const ValueKey& key, Declared declared);

inline ValueKey cellOf(ValueScope scope, std::string cost) {
    return {.scope = std::move(scope), .metric = std::move(cost)};
}
inline ValueKey actualCostOf(ValueScope scope, std::string cost) {
    return {std::move(scope), std::move(cost), "actual"};
}
inline ValueKey rowsOf(ValueScope scope) {
    return {.scope = std::move(scope), .metric = "rows"};
}
inline ValueKey looksOf(ValueScope scope) {
    return {.scope = std::move(scope), .metric = "looks"};
}
inline ValueKey skippedReplicatesOf(ValueScope scope) {
    return {.scope = std::move(scope), .metric = "skipped_replicates"};
}

} // namespace gatehouse::sweep
