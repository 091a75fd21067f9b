#include "core/sweep/table/CheckNames.h"

#include "core/sweep/data/Outputs.h"
#include "core/sweep/table/ValueNames.h"

#include <cmath>
#include <set>

namespace gatehouse::sweep {
namespace {

/// Why a name that its rule cannot reach is out of bounds; empty if it is only unknown.
std::string whyOutOfBounds(const std::string& name, const Plan& plan, bool decides, bool confirms) {
    const PopulationSpec* spec = findNamed(plan.populations, ValueKey::parse(name).scope.name);
    if (spec != nullptr && spec->isHeldBack && !confirms) {
        return fmt::format(
            R"({} reads held-back rows, which only the gates in the decision's "confirm" may. List such a gate there alone.)",
            inQuotes(name));
    }
    return spec != nullptr && spec->isReportOnly && decides
               ? fmt::format(
                     R"({} reads {}, whose role is "report", so it may decide nothing. Only a "recorded" gate or "known" can show it.)",
                     inQuotes(name), spec->name)
               : "";
}

enum class GateUse { Shows, Decides, Confirms };

void faultOutOfBounds(const Condition& condition, const Plan& plan, GateUse use, Document& document) {
    for (const Condition& part : condition.parts) {
        faultOutOfBounds(part, plan, use, document);
    }
    for (const std::string& name :
         condition.comparison ? Names{condition.comparison->name, condition.comparison->other} : Names{}) {
        const std::string why = whyOutOfBounds(name, plan, use != GateUse::Shows, use == GateUse::Confirms);
        const auto told = [&](const Problem& problem) {
            return problem.key == condition.path && problem.message == why;
        };
        if (!why.empty() && std::ranges::none_of(document.problems(), told)) {
            document.fault(condition.path, why);
        }
    }
}

void checkGate(const Gate& gate, GateUse use, const Plan& plan, const NameList& names, const std::string& subject,
               Document& document) {
    for (const GateRule& rule : gate.rules) {
        faultOutOfBounds(rule.condition, plan, use, document);
    }
    if (gate.tighten) {
        faultOutOfBounds(gate.tighten->when, plan, use, document);
    }
    checkNames(gate, names, subject, document); // which says no more of a name that has been faulted
}

void checkGates(const Names& gates, GateUse use, const Plan& plan, const NameList& names, const std::string& subject,
                Document& document) {
    for (const std::string& name : gates) {
        if (const Gate* gate = findNamed(plan.gates, name)) {
            checkGate(*gate, use, plan, names, subject, document);
        }
    }
}

void checkDecision(const Plan& plan, const ValueNames& names, Document& document) {
    const auto fault = [&](const char* key, const std::string& name, const char* wanted) {
        const std::string why = whyOutOfBounds(name, plan, true, false);
        document.fault(key, !why.empty() ? why
                                         : fmt::format("{} is not {} of this plan.{}", inQuotes(name), wanted,
                                                       suggestion(name, names.comparedUnder("*.*"))));
    };
    for (const std::string& cell : plan.decision.pareto) {
        if (names.comparedUnder(cell).empty()) {
            fault("decision.pareto", cell, plan.isOfItems() ? "a metric" : "a cost or an error rate");
        }
    }
    const std::string& best = plan.decision.best;
    const ValueKey key = ValueKey::parse(best);
    const bool isEstimate =
        key.as(Relation::Own) == key.base() && (key.relation == Relation::Own || key.relation == Relation::Delta);
    const Better better = isEstimate && names.deciding().of({}, RowRole::Current).has(key.base().text())
                              ? betterOf(key, plan.declared)
                              : Better::Unknown;
    if (plan.decision.asksForLowest && better == Better::Higher && plan.isOfItems()) {
        document.fault("decision.lowest", fmt::format(R"({} is better higher. Write "best".)", inQuotes(best)));
    } else if (plan.decision.asksForLowest && better != Better::Lower) {
        fault("decision.lowest", best, plan.isOfItems() ? "a metric" : "a cost or an error rate");
    } else if (!best.empty() && better == Better::Unknown) {
        fault("decision.best", best, "a measured value with a direction");
    }
}

void warnOfFewGroups(const std::vector<ValueKey>& read, const Data& whole, Document& document) {
    for (const Population& population : whole.populations.list) {
        const std::uint32_t groups = population.groupNames.size();
        const auto needsMore = [&](const ValueKey& key) {
            const std::uint32_t least = key.statistic == Statistic::Luck ? 5 : 3;
            return key.scope.name == population.name && key.statistic != Statistic::Estimate && groups < least;
        };
        if (const auto key = std::ranges::find_if(read, needsMore);
            population.spec->isHeldBack && groups > 0 && population.strata.empty() && key != read.end()) {
            document.fault("decision.confirm",
                           fmt::format("{} has {} by {}, too few for {} to pass. Hold back more.", population.name,
                                       counted(groups, "group"), population.spec->resample.groups, key->text()),
                           Severity::Warning);
        }
    }
}

/// Cells are rounded before any rule reads them, so a tiny price would meet every bar as 0.
void faultCellsLostInRounding(const Data& data, const ValueNames& names, Document& document) {
    const Plan& plan = data.plan;
    const Column* current =
        plan.current.columns.empty() ? nullptr : findNamed(data.columns, plan.current.columns.front());
    if (!plan.isOfItems() || current == nullptr || current->state != Column::State::Loaded) {
        return;
    }
    std::set<std::pair<std::string, std::string>> read;
    for (const Candidate& candidate : plan.candidates) {
        for (const ValueKey& key : names.decidingFor(candidate)) {
            read.emplace(key.scope.name, key.metric);
        }
    }
    for (const Population& population : data.populations.list) {
        Indexes rows = firstIndexes(population.size());
        std::erase_if(rows, [&](std::uint32_t row) { return std::isnan(current->scores[population.begin + row]); });
        for (std::size_t m = 0; m < plan.metrics.size(); ++m) {
            const std::string& metric = plan.metrics[m].name;
            const double value = read.contains({population.name, metric}) && !plan.metrics[m].isOfClasses()
                                     ? std::abs(valueOn(seriesOf(*current, plan, m, population), rows))
                                     : 0;
            if (value > 0 && value * std::pow(10, plan.decimals) < 10) {
                const bool isLost = rounded(value, plan.decimals) == 0;
                document.fault(
                    "metrics." + metric,
                    fmt::format(
                        R"(CURRENT's {} on {} rounds to {} at {}. Raise "decimals", or give it in a smaller unit.)",
                        metric, population.name, isLost ? "0" : "a single digit",
                        counted(static_cast<std::size_t>(plan.decimals), "decimal")),
                    isLost ? Severity::Error : Severity::Warning);
            }
        }
    }
}

} // namespace

void checkValueNames(const Data& data, Document& plan) {
    for (const std::string& cell : data.plan.cellNames()) {
        if (!metricOf(cellOf({"any"}, cell))->isCell()) {
            plan.fault((data.plan.isOfItems() ? "metrics." : "costs.") + cell,
                       fmt::format("this name would collide with the built-in value {}. Rename it.", inQuotes(cell)));
        }
    }
    const ValueNames names(data);
    checkGate(data.plan.selfCheck, GateUse::Shows, data.plan,
              names.of(data.plan.candidateOfRow(currentName), RowRole::Current), currentName, plan);
    for (const Candidate& candidate : data.plan.candidates) {
        const NameList& own = names.of(candidate, roleOf(candidate));
        checkGates(candidate.gates, GateUse::Decides, data.plan, names.deciding().of(candidate, roleOf(candidate)),
                   candidate.name, plan);
        checkGates(candidate.recorded, GateUse::Shows, data.plan, own, candidate.name, plan);
        checkGate(candidate.known, GateUse::Shows, data.plan, own, candidate.name, plan);
        if (!data.plan.decision.thenStep.empty() && !candidate.gates.empty()) {
            const Candidate extended = data.plan.withThenStep(candidate);
            checkGates(extended.gates, GateUse::Decides, data.plan, names.deciding().of(extended, RowRole::Compared),
                       "the pick with its added step", plan);
        }
    }
    checkDecision(data.plan, names, plan);
    if (!hasErrors(plan.problems())) {
        faultCellsLostInRounding(data, names, plan);
    }
}

void checkConfirmGates(const Data& whole, Document& plan) {
    const Plan& typed = whole.plan;
    if (typed.decision.confirmGates.empty()) {
        return;
    }
    const ValueNames names(whole);
    const std::size_t faults = plan.problems().size();
    for (const Candidate& candidate : typed.candidates) {
        if (candidate.gates.empty() || plan.problems().size() > faults) {
            continue;
        }
        const Candidate pick = typed.confirming(candidate);
        checkGates(pick.gates, GateUse::Confirms, typed, names.deciding().of(pick, RowRole::Compared),
                   candidate.name + " as the pick", plan);
        const std::vector<ValueKey> read = names.readBy(pick);
        for (const std::string& held : plan.problems().size() > faults ? Names{} : typed.heldBack()) {
            if (std::ranges::none_of(read, [&](const ValueKey& key) { return key.scope.name == held; })) {
                plan.fault("decision.confirm",
                           fmt::format("these gates never read {0}. Add a rule such as {1}.", held,
                                       inQuotes(fmt::format("delta.{}.{} > 0", held, typed.cellNames().front()))));
            }
        }
        warnOfFewGroups(read, whole, plan);
    }
}

} // namespace gatehouse::sweep
