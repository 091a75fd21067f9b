#include "core/sweep/table/Decision.h"

#include "core/report/TradeOffs.h"
#include "core/stats/Pareto.h"
#include "core/sweep/table/Assessor.h"

namespace gatehouse::sweep {
namespace {

using Points = std::vector<std::vector<double>>;

void pickBest(const Names& passers, const Points& points, const DecisionPlan& plan, Decision& decision) {
    const double best = std::ranges::min(points).front();
    const auto first = std::ranges::find_if(
        points, [&](const auto& point) { return holds(point.front(), Operator::AtMost, best + plan.tie); });
    decision.pick = passers[static_cast<std::size_t>(first - points.begin())];
    decision.reason =
        fmt::format("of {}, {}{}{}{}", counted(passers.size(), "passer"), decision.pick,
                    plan.tie > 0 ? fmt::format(" is the first within {} of the ", exact(plan.tie)) : " has the ",
                    plan.asksForLowest ? "lowest " : "best ", plan.best);
}

void pickDominant(const Names& passers, const Points& points, Decision& decision) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (std::ranges::all_of(
                points, [&](const auto& other) { return &other == &points[i] || dominates(points[i], other); })) {
            decision.pick = passers[i];
            decision.reason =
                fmt::format("of {}, {} dominates the rest", counted(passers.size(), "passer"), decision.pick);
            return;
        }
    }
    decision.reason = listed(passers, 5) + " pass, but none dominates the rest";
}

Decision chooseAmong(Assessor& assessor, const std::vector<const Candidate*>& passers) {
    if (passers.size() <= 1) {
        return passers.empty() ? Decision{.reason = "no candidate passes"}
                               : Decision{passers[0]->name, "the only candidate that passes"};
    }
    Decision decision;
    const Names cells = assessor.names().decisionCells();
    std::vector<ValueKey> keys(cells.size());
    std::ranges::transform(cells, keys.begin(), ValueKey::parseOwn);
    const auto common = assessor.onCommonRows(passers, keys);
    Names names;
    Points points(passers.size());
    for (std::size_t i = 0; i < passers.size(); ++i) {
        Values compared;
        for (const ValueKey& cell : keys) {
            const auto value = common[i].find(cell);
            if (!value) {
                return {.reason =
                            "the passers cannot be compared: too few of their rows are common to give " + cell.text()};
            }
            points[i].push_back(asLoss(cell, *value, assessor.plan().declared));
            compared.set(cell, *value);
        }
        decision.compared.push_back({names.emplace_back(passers[i]->name), std::move(compared)});
    }
    const DecisionPlan& plan = assessor.plan().decision;
    plan.best.empty() ? pickDominant(names, points, decision) : pickBest(names, points, plan, decision);
    return decision;
}

std::string closestInWords(const std::vector<Row>& rows) {
    const Row* closest = closestMiss(rows);
    if (closest == nullptr || std::ranges::count(rows, Verdict::Pass, &Row::verdict) > 0) {
        return "";
    }
    return fmt::format(" Closest: {}, which fails {}{}.", closest->name, closest->failed.size() == 1 ? "only " : "",
                       listed(closest->failed, 3));
}

} // namespace

Decision decide(Assessor& assessor, std::vector<Row>& rows) {
    const Plan& plan = assessor.plan();
    std::vector<const Candidate*> passers;
    for (const Row& row : rows) {
        if (row.verdict == Verdict::Pass) {
            passers.push_back(findNamed(plan.candidates, row.name));
        }
    }
    Decision decision = chooseAmong(assessor, passers);
    const Candidate* pick = findNamed(plan.candidates, decision.pick);
    if (pick == nullptr || plan.decision.thenStep.empty()) {
        return decision;
    }
    if (contains(pick->rule.steps, plan.decision.thenStep)) {
        decision.reason += fmt::format("; it has {} already", plan.decision.thenStep);
        return decision;
    }
    const Row& extended = rows.emplace_back(assessor.against(plan.withThenStep(*pick), *pick));
    const bool taken = extended.verdict == Verdict::Pass;
    decision.pick = taken ? extended.name : decision.pick;
    decision.reason += fmt::format("; adding {}{}", plan.decision.thenStep, taken ? " passes too" : " does not pass");
    return decision;
}

std::string headlineOf(const Decision& decision, const std::vector<Row>& rows) {
    if (decision.pick.empty()) {
        return fmt::format("KEEP · {}{}{}", decision.reason, decision.reason.ends_with('.') ? "" : ".",
                           closestInWords(rows));
    }
    return fmt::format("PICK {}{} · {}.", decision.pick, decision.postHoc.empty() ? "" : " (post hoc)",
                       decision.reason);
}

} // namespace gatehouse::sweep
