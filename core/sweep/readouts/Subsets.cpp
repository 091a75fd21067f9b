#include "core/sweep/readouts/Subsets.h"

#include "core/sweep/table/Compute.h"
#include "core/sweep/table/Metrics.h"

namespace gatehouse::sweep {
namespace {

// CURRENT's row set holds every other's, so its row names every subset.
std::vector<Subset> allSubsets(const Report& report) {
    std::vector<Subset> subsets;
    for (std::size_t i = 0; !report.rows.empty() && i < report.rows.front().values.size(); ++i) {
        const Values& values = report.rows.front().values;
        if (const ValueKey key = ValueKey::parse(values.name(i));
            key == rowsOf(key.scope) && metricOf(key) != nullptr) {
            subsets.push_back({key.scope, values.number(i)});
        }
    }
    return subsets;
}

} // namespace

std::vector<Subset> subsetsOf(const Report& report, const Row& row, const SubsetMeasure& measure,
                              const std::string& field) {
    std::vector<std::pair<double, Subset>> ranked;
    for (Subset& subset : allSubsets(report)) {
        const std::string name = measure.keyOf(subset).text();
        if ((field.empty() || subset.field() == field) &&
            std::ranges::any_of(report.rows, [&](const Row& other) { return other.values.find(name).has_value(); })) {
            const auto value = row.values.find(name);
            subset.rows = row.values.find(rowsOf(subset.scope)).value_or(subset.rows);
            ranked.emplace_back(value ? -asLoss(measure.keyOf(subset), *value, report.metrics)
                                      : std::numeric_limits<double>::infinity(),
                                std::move(subset));
        }
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
    if (const auto heldBack = report.detailsAs<ReportDetails>().heldBack) { // last, since they cannot be looked into
        std::ranges::stable_partition(
            ranked, [&](const auto& entry) { return !contains(heldBack->populations, entry.second.scope.name); });
    }
    std::vector<Subset> subsets;
    subsets.reserve(ranked.size());
    for (auto& [goodness, subset] : ranked) {
        subsets.push_back(std::move(subset));
    }
    return subsets;
}

Names slicedFields(const Report& report) {
    Names fields;
    for (const Subset& subset : allSubsets(report)) {
        addOnce(fields, subset.field());
    }
    std::erase(fields, "");
    return fields;
}

Names costNames(const Report& report) {
    Names costs;
    for (const std::string& cell : report.columns) {
        addOnce(costs, ValueKey::parse(cell).metric);
    }
    return costs;
}

std::optional<QualityAndExpense> qualityAndExpense(const Plan& plan, const Report& report) {
    std::vector<ValueKey> qualities;
    std::vector<ValueKey> expenses;
    const Names cells = mostGatedFirst(report);
    for (const std::string& name : cells) {
        const ValueKey cell = ValueKey::parse(name);
        const ItemMetric* metric = findNamed(plan.metrics, cell.metric);
        if (metric != nullptr && cell.scope == ValueKey::parse(cells.front()).scope) {
            (metric->needsTruth() || metric->higherIsBetter ? qualities : expenses).push_back(cell);
        }
    }
    return qualities.empty() || expenses.empty()
               ? std::nullopt
               : std::optional(QualityAndExpense{qualities.front().text(), expenses.front().text()});
}

} // namespace gatehouse::sweep
