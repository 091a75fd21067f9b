#include "core/sweep/ruling/Runner.h"

#include "core/report/ReportText.h"

#include <cmath>
#include <numeric>

namespace gatehouse::sweep {

namespace {

Names columnsThatCurrentSuppressesWith(const Plan& plan) {
    Names columns;
    for (const std::string& name : plan.current.steps) {
        if (const Step& step = *findNamed(plan.steps, name); !step.pins) {
            addOnce(columns, step.column);
        }
    }
    return columns;
}

void addStepsBeyondRunner(const Plan& plan, const Rule& rule, Names& reasons) {
    if (rule.steps.size() > 1) {
        reasons.push_back("it has " + counted(rule.steps.size(), "step"));
    }
    const Names usual = columnsThatCurrentSuppressesWith(plan);
    for (const std::string& name : rule.steps) {
        const Step& step = *findNamed(plan.steps, name);
        if (step.tiers.size() > 1) {
            reasons.push_back(fmt::format("{} has {}", name, counted(step.tiers.size(), "tier")));
        }
        if (step.pins) {
            reasons.push_back(name + " pins rows");
        } else if (usual != Names{step.column}) {
            reasons.push_back(fmt::format("{} suppresses with {} and CURRENT with {}", name, step.column,
                                          usual.empty() ? "no column" : joined(usual, " and ")));
        }
    }
}

Names partsBeyondRunner(const Plan& plan, const Rule& rule) {
    Names reasons;
    // A column that has steps becomes its own rank, which is a blend of one.
    if (rule.base != Base::Blend && (rule.base != Base::Column || rule.steps.empty())) {
        reasons.emplace_back("it is not a blend of ranks");
    }
    const double sum = std::accumulate(rule.weights.begin(), rule.weights.end(), 0.0);
    if (rule.base == Base::Blend && std::abs(sum - 1) > 1e-12) {
        reasons.push_back(fmt::format("its weights sum to {}, not 1", compactFigure(sum, 12)));
    }
    for (const std::string& column : plan.columnsOf(rule)) {
        if (findNamed(plan.columns, column)->negated) {
            reasons.push_back(column + " is negated");
        }
    }
    addStepsBeyondRunner(plan, rule, reasons);
    return reasons;
}

} // namespace

std::string runnerCaution(const Plan& plan, const Rule& rule) {
    const Names reasons = plan.isOfItems() ? Names{} : partsBeyondRunner(plan, rule);
    return reasons.empty()
               ? ""
               : fmt::format("constants.json will have no \"weights\" or \"e_rule\", since a runner that reads only "
                             "those would not score as the pick does: {}. The whole rule will be under \"rule\".",
                             joined(reasons, "; "));
}

Json runnerKeys(const Plan& plan, const Rule& rule, const Fitted& fitted) {
    Json keys = Json::object();
    if (!partsBeyondRunner(plan, rule).empty()) {
        return keys;
    }
    for (std::size_t i = 0; i < rule.columns.size(); ++i) {
        keys["weights"][rule.columns[i]] = rule.base == Base::Blend ? rule.weights[i] : 1.0;
    }
    keys["e_rule"] = {{"applied", false}};
    if (!fitted.steps.empty()) {
        const Step& step = *fitted.steps.front().step;
        const double below = fitted.steps.front().belows.front();
        const double times = step.tiers.front().times;
        keys["e_rule"] = {{"applied", true},         {"column", step.column},
                          {"m3_logit_below", below}, {"base_rank_above", step.above},
                          {"multiply_by", times},    {"tiers", Json::array({Json::array({below, times})})}};
    }
    return keys;
}

} // namespace gatehouse::sweep
