#include "core/sweep/next/SelfCheck.h"

#include "core/sweep/table/Measure.h"
#include "core/sweep/table/RowSets.h"

namespace gatehouse::sweep {
namespace {

/// Null unless it is `value == number`.
const Comparison* equalityIn(const GateRule& rule) {
    const auto& line = rule.condition.comparison;
    return line && line->op == Operator::Equal && line->other.empty() ? &*line : nullptr;
}

/// Only each value's first equality is tried: any other line would let a check tell where a value lies, unrecorded.
Names staleValues(const Data& data, Events history, Job& job) {
    const Plan& plan = data.plan;
    const Names columns = plan.columnsOf(plan.current);
    RowSets sets(data);
    if (latest(history, inheritEvent) == nullptr || std::ranges::none_of(plan.selfCheck.rules, equalityIn) ||
        obstacleTo(columns, data, sets)) {
        return {};
    }
    const Values values = measure(plan.current, sets.of(columns), {}, job).values;
    Names tried;
    Names stale;
    for (const GateRule& rule : plan.selfCheck.rules) {
        if (const Comparison* line = equalityIn(rule); line != nullptr && !contains(tried, line->name)) {
            tried.push_back(line->name);
            if (const auto value = values.find(line->name); value && !holds(*value, line->op, line->number)) {
                stale.push_back(line->name);
            }
        }
    }
    return stale;
}

} // namespace

void pinCells(const Plan& plan, const Report& report, const Values& values, Json& current) {
    const Names pinned = plan.selfCheck.mentions();
    const Names heldBack = plan.heldBack();
    Json& lines = current["self_check"];
    if (!lines.is_array()) {
        lines = lines.is_null() ? Json::array() : Json::array({lines});
    }
    for (const std::string& cell : report.columns) {
        if (const auto value = values.find(cell);
            value && !contains(pinned, cell) && !contains(heldBack, ValueKey::parse(cell).scope.name)) {
            lines.push_back(cell + " == " + compact(*value, plan.decimals));
        }
    }
}

void dropSelfChecks(const Plan& plan, Json& json, const std::function<bool(const GateRule&)>& stale) {
    for (std::size_t i = plan.selfCheck.rules.size(); i-- > 0;) {
        if (stale(plan.selfCheck.rules[i])) {
            Json& lines = json["current"]["self_check"];
            if (lines.is_array()) {
                lines.erase(i);
            } else {
                lines = Json::array();
            }
        }
    }
}

void forecastSelfCheck(const Data& data, const Basis& basis, Job& job) {
    if (const Names stale = staleValues(data, basis.history, job); !stale.empty()) {
        basis.plan.fault("current.self_check",
                         fmt::format("will fail on {}, so nothing would be judged: the rows, or CURRENT's scores, have "
                                     "changed. If you meant that, mend the plan, which stops checking those values.",
                                     listed(stale, 4)),
                         Severity::Warning);
        basis.plan.problems().back().remedy = Remedy::Mend;
    }
}

Json withoutStaleSelfChecks(const Basis& basis, Job& job) {
    const Data data(requirePlan(basis.plan), basis.inputs, job);
    const Names stale = staleValues(data, basis.history, job);
    Json json = basis.plan.json();
    dropSelfChecks(data.plan, json, [&](const GateRule& rule) {
        return equalityIn(rule) != nullptr && contains(stale, equalityIn(rule)->name);
    });
    return json;
}

} // namespace gatehouse::sweep
