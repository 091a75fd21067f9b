#include "core/sweep/readouts/Subsets.h"

#include "core/sweep/table/Compute.h"
#include "core/sweep/table/Metrics.h"

#include <cmath>
#include <map>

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

/// For the field on whose slices the rate lies furthest apart, thin ones aside. Empty if it is the same everywhere.
std::string widestGapInWords(const Row& row, const std::vector<Subset>& subsets, const std::string& rate) {
    using Rated = std::pair<double, const Subset*>;
    std::map<std::pair<std::string, std::string>, std::vector<Rated>> byField;
    for (const Subset& subset : subsets) {
        if (const auto value = row.values.find(cellOf(subset.scope, rate)); value && !subset.isThin()) {
            byField[{subset.scope.name, subset.field()}].emplace_back(*value, &subset);
        }
    }
    double widest = 0;
    std::string words;
    for (const auto& [field, rates] : byField) {
        if (const auto [low, high] = std::ranges::minmax(rates, {}, &Rated::first); high.first - low.first > widest) {
            widest = high.first - low.first;
            const Slice& worst = high.second->scope.slices.back();
            words = fmt::format("its {} on {} run from {} to {} by {} (most on {})", measureInWords(rate, false),
                                field.first, percentOf(low.first), percentOf(high.first), worst.field, worst.value);
        }
    }
    return words;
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

bool isOwnMeasure(const std::string& word, const Subset& subset, const std::vector<PopulationSpec>& populations) {
    const PopulationSpec* spec = findNamed(populations, subset.scope.name);
    return (word != "p_fa" && word != "p_miss") || spec == nullptr ||
           !contains(spec->slices, std::pair(subset.field(), word == "p_fa" ? Cut::Positive : Cut::Negative));
}

std::vector<ValueScope> shownPopulations(const Report& report) {
    const auto heldBack = report.detailsAs<ReportDetails>().heldBack;
    std::vector<ValueScope> scopes;
    for (const Subset& subset : allSubsets(report)) {
        const Values& values = report.rows.front().values;
        ValueScope parent = subset.scope;
        parent.slices.resize(parent.slices.empty() ? 0 : parent.slices.size() - 1);
        const bool isWhole = parent == subset.scope || !values.find(rowsOf(parent)); // a cohort has only its parts
        const bool isLabelled = !report.metrics.empty() || values.find(cellOf(subset.scope, "p_fa")) ||
                                values.find(cellOf(subset.scope, "p_miss"));
        if (isWhole && isLabelled && (!heldBack || !contains(heldBack->populations, subset.scope.name))) {
            scopes.push_back(subset.scope);
        }
    }
    std::vector<ValueScope> gated;
    for (const std::string& cell : mostGatedFirst(report)) {
        gated.push_back(ValueKey::parse(cell).scope);
    }
    std::ranges::stable_sort(scopes, {}, [&](const ValueScope& scope) { return std::ranges::find(gated, scope); });
    return scopes;
}

std::string measureInWords(const std::string& word, bool isOfItems) {
    if (word == "p_fa" || word == "p_miss") {
        return word == "p_fa" ? "false alarms" : "misses";
    }
    return isOfItems ? word : word + " cost";
}

std::string percentOf(double share) {
    return fixed(100 * share, share != 0 && std::abs(share) < 0.01 ? 2 : 1) + "%";
}

std::string sourcesInWords(const Report& report, const Row& row, const std::vector<Subset>& subsets,
                           const SubsetMeasure& measure) {
    const auto worst = std::ranges::find_if(
        subsets, [&](const Subset& subset) { return !subset.isThin() && row.values.find(measure.keyOf(subset)); });
    Names sentences;
    if (worst != subsets.end() && subsets.size() == 1) {
        sentences.push_back(fmt::format("On {}, {} {} {} in {}.", worst->scope.text(), row.name,
                                        measure.asDelta ? "gains" : "has",
                                        fixed(row.values.find(measure.keyOf(*worst)).value_or(0), report.decimals),
                                        measureInWords(measure.word, !report.metrics.empty())));
    } else if (worst != subsets.end()) {
        sentences.push_back(fmt::format("In {}, {} {} on {}{}.", measureInWords(measure.word, !report.metrics.empty()),
                                        row.name, measure.asDelta ? "gains least" : "does worst", worst->scope.text(),
                                        worst == subsets.begin() ? "" : ", thin slices aside"));
    }
    Names gaps{widestGapInWords(row, subsets, "p_fa"), widestGapInWords(row, subsets, "p_miss")};
    std::erase(gaps, "");
    if (!gaps.empty()) {
        sentences.push_back(fmt::format("As shipped, {}.", joined(gaps, ", and ")));
    }
    return joined(sentences, " ");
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
