#include "core/sweep/compare/Compare.h"

#include "core/intake/UsualReading.h"
#include "core/sweep/OutsideLook.h"
#include "core/sweep/table/Contest.h"
#include "core/sweep/table/RowSets.h"

#include <cmath>
#include <set>

namespace gatehouse::sweep {
namespace {

Plan planOfOptions(const Json& json) {
    Document document(compactJson(json), "");
    Plan plan = readPlan(document);
    for (Problem& problem : document.problems()) {
        problem.line = 0; // of a text that nobody wrote
    }
    refuseOnErrors(document.problems());
    plan.populations.front().rows.options.hints = HintFor::Options;
    for (ColumnSpec& column : plan.columns) {
        column.table.options.hints = HintFor::Options;
        column.table.options.likelyVariant.clear();
    }
    return plan;
}

void warn(ModelComparison& result, std::string message) {
    result.notes.push_back({.message = std::move(message), .severity = Severity::Warning});
}

/// No number is the worst for every metric: 0 is the best error rate, and a good log-likelihood.
std::string adviceOnMissing(const Plan& plan) {
    const auto rising =
        static_cast<std::size_t>(std::ranges::count(plan.declared, true, &DeclaredMetric::higherIsBetter));
    if (rising > 0 && rising < plan.declared.size()) {
        return "Compare by one metric at a time, and give --missing the worst value that an item can have";
    }
    return rising > 0 ? "Give --missing the lowest value that an item can have, which is 0 for right or wrong"
                      : "Lower is better, so give --missing a value at least as high as the worst answer's";
}

/// Leaving out what a model could not answer would flatter it.
void accountForGaps(const CompareRequest& request, const Data& data, std::size_t side, ModelComparison& result) {
    const Column& column = data.columns[side];
    const std::string& name = result.names.at(side);
    if (column.state != Column::State::Loaded) {
        throw Refusal(Problems{column.cause});
    }
    if (!column.lacked.empty()) {
        throw Refusal(column.lacked.begin()->second);
    }
    const auto gaps =
        static_cast<std::size_t>(std::ranges::count_if(column.scores, [](double x) { return std::isnan(x); }));
    const std::size_t filled = column.unanswered.empty() ? 0 : column.unanswered.begin()->second;
    const std::string rows = counted(column.scores.size(), result.isOfItems ? "item" : "trial");
    result.unanswered.at(side) += gaps + filled;
    if (gaps > 0 && !request.common.allowMissing) {
        const std::string counting = request.missing    ? "That is too many for --missing"
                                     : result.isOfItems ? adviceOnMissing(data.plan)
                                                        : "Export them";
        throw Refusal(fmt::format("{} has no answer to {} of the {}. {}{}{}; or give --allow-missing to leave those "
                                  "out for both, which may flatter it.",
                                  name, gaps, rows, column.joinHint, column.joinHint.empty() ? "" : " ", counting));
    }
    if (gaps + filled > 0 && result.isOfItems) {
        warn(result, fmt::format("{} has no answer to {} of the {}. {}", name, gaps + filled, rows,
                                 gaps > 0 ? "Those are left out for both, which may flatter it."
                                          : fmt::format("Each counts as {}.", exact(request.missing.value_or(0)))));
    }
    if (column.ignoredIds == 0 || !result.isOfItems) {
        return;
    }
    // Without a key, an item that only the new model has is one that the old one did not answer.
    const std::string strays = fmt::format("{} has {} that {} lacks.", name, counted(column.ignoredIds, "item"),
                                           request.common.key.empty() ? result.names[0] : "the key");
    if (request.common.key.empty() && !request.common.allowMissing) {
        throw Refusal(strays + " Give a key that lists every item, or --allow-missing to leave those out.");
    }
    if (request.common.key.empty()) {
        result.unanswered[0] += column.ignoredIds;
        result.leftOut += column.ignoredIds;
    }
    warn(result, strays + " Those are left out.");
}

/// The values that a study would give the new model's row.
Values valuesOfContest(const Data& data, const RowSet& rows, const std::vector<ValueKey>& cells,
                       ModelComparison& result, Job& job) {
    std::vector<ValueKey> keys;
    for (const ValueKey& cell : cells) {
        const ValueKey gain = cell.as(Relation::Delta);
        keys.insert(keys.end(), {cell.as(Relation::Current), gain, gain.as(Statistic::P5), gain.as(Statistic::P95)});
    }
    const Rule& baseline = data.plan.current;
    Rule rule = baseline;
    rule.columns = {data.columns.back().name};
    Measurements measurements;
    measurements.want(baseline, rows, extrasFor(keys));
    measurements.want(rule, rows, extrasFor(keys));
    measurements.takeAll(job);
    const Measured& own = measurements.of(rule, rows);
    const Measured& theirs = measurements.of(baseline, rows);
    if (!own.failure.empty() || !theirs.failure.empty()) {
        throw Refusal(own.failure.empty() ? theirs.failure : own.failure);
    }
    Values values = own.values;
    if (const Names lacking = setDerived(keys, own, theirs, data, values); !lacking.empty()) {
        warn(result, lacking.front());
    }
    addLuck({{&rule, &baseline, &rows, &values, true}}, std::set(cells.begin(), cells.end()), job);
    return values;
}

MetricGain gainOn(const ValueKey& cell, const Values& values) {
    const ValueKey delta = cell.as(Relation::Delta);
    const Slice slice = cell.scope.slices.empty() ? Slice() : cell.scope.slices.front();
    MetricGain gain{.metric = cell.metric,
                    .field = slice.field,
                    .value = slice.value,
                    .rows = static_cast<std::size_t>(values.find(rowsOf(cell.scope)).value_or(0)),
                    .old = values.find(cell.as(Relation::Current)).value_or(0),
                    .recent = values.find(cell).value_or(0),
                    .gain = values.find(delta).value_or(0),
                    .luck = values.find(delta.as(Statistic::Luck)).value_or(1),
                    .smallestGain = values.find(delta.as(Statistic::SmallestGain)).value_or(0)};
    const auto low = values.find(delta.as(Statistic::P5));
    if (const auto high = values.find(delta.as(Statistic::P95)); low && high) {
        gain.interval = std::array{*low, *high};
    }
    return gain;
}

} // namespace

ModelComparison::Finding ModelComparison::finding() const {
    constexpr double usualLuck = 0.05;
    const MetricGain& first = gains.front();
    if (first.gain > 0 && first.luck <= usualLuck) {
        return Finding::Better;
    }
    return first.interval && first.interval->back() < 0 ? Finding::Worse : Finding::Unclear;
}

ModelComparison compareFiles(const CompareRequest& request, Job& job) {
    const ComparePlan planned = planComparison(request, job);
    Inputs inputs([](const std::string& name) { return Path(name); });
    const Data data(planOfOptions(planned.json), inputs, job);
    const Plan& plan = data.plan;
    ModelComparison result{.names = planned.names,
                           .isOfItems = plan.isOfItems(),
                           .decimals = plan.decimals,
                           .bootstrap = plan.bootstrap,
                           .resample = plan.populations.front().resample.groups,
                           .notes = planned.notes};
    for (const DeclaredMetric& metric : plan.declared) {
        result.meanings.emplace_back(metric.name, metric.meaning);
    }
    for (const Cost& cost : plan.costs) {
        result.meanings.emplace_back(cost.name,
                                     fmt::format("The least cost, with {}. Lower is better.", costInWords(cost)));
    }
    for (std::size_t side = 0; side < data.columns.size(); ++side) {
        accountForGaps(request, data, side, result);
    }
    RowSets sets(data);
    if (const auto obstacle = obstacleTo(namesOf(data.columns), data, sets)) {
        throw Refusal("The two cannot be compared: " + obstacle->reason);
    }
    for (const Path& study : plan.isOfItems() ? request.studies() : std::vector<Path>()) {
        result.notes.push_back(recordOutsideLook(study, data, job));
    }
    job.stage("Measuring");
    const RowSet& rows = sets.of(namesOf(data.columns));
    const Population& all = data.populations.list.front();
    result.leftOut += all.size() - rows.countIn(all);
    std::vector<ValueKey> cells = ValueNames(data).cells();
    std::ranges::stable_sort(cells, {}, [](const ValueKey& cell) { return cell.scope.slices; });
    const Values values = valuesOfContest(data, rows, cells, result, job);
    for (const ValueKey& cell : cells) {
        if (values.find(cell.as(Relation::Delta))) {
            result.gains.push_back(gainOn(cell, values));
        } else if (cell.scope.slices.empty()) {
            throw Refusal(fmt::format("{} has no value on these rows, as when what it divides by is 0.", cell.metric));
        }
    }
    return result;
}

} // namespace gatehouse::sweep
