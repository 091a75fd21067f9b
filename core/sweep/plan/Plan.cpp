#include "core/sweep/plan/Plan.h"

namespace gatehouse::sweep {
namespace {

constexpr const char* populationPlaceholder = "{population}";

} // namespace

bool ColumnSpec::isPattern() const {
    return table.file.find(populationPlaceholder) != std::string::npos;
}

TableSpec ColumnSpec::patternFor(const std::string& population) const {
    return table.withFile(replacedAll(table.file, populationPlaceholder, population));
}

const TableSpec& ColumnSpec::tableFor(const std::string& population) const {
    const auto own = std::ranges::find(replacements, population, &std::pair<std::string, TableSpec>::first);
    return own == replacements.end() ? table : own->second;
}

Names Plan::columnsOf(const Rule& rule) const {
    Names names;
    for (const std::string& column : rule.columns) {
        addOnce(names, column);
    }
    for (const std::string& name : rule.steps) {
        if (const Step* step = findNamed(steps, name)) {
            addOnce(names, step->column);
        }
    }
    return names;
}

Names Plan::columnsOf(const Candidate& candidate) const {
    Names names = columnsOf(candidate.rule);
    if (candidate.probe) {
        addOnce(names, candidate.probe->column);
        addOnce(names, candidate.probe->against);
    }
    for (const std::string& column : columnsOf(current)) {
        addOnce(names, column);
    }
    return names;
}

std::string Plan::trainedOn(const Names& among, const PopulationSpec& population) const {
    const auto trained = std::ranges::find_if(among, [&](const std::string& name) {
        const ColumnSpec* column = findNamed(columns, name);
        return column != nullptr && contains(column->inSample, population.exportedAs());
    });
    return trained == among.end() ? "" : *trained;
}

bool Plan::decidesByDefault(const PopulationSpec& population) const {
    return !population.isHeldBack && !population.isReportOnly &&
           std::ranges::all_of(candidates, [&](const Candidate& candidate) {
               return candidate.gates.empty() || trainedOn(columnsOf(candidate.rule), population).empty();
           });
}

Names Plan::heldBack() const {
    Names names;
    for (const PopulationSpec& spec : populations) {
        if (spec.isHeldBack) {
            names.push_back(spec.name);
        }
    }
    return names;
}

Candidate Plan::withThenStep(const Candidate& pick) const {
    Candidate extended{.name = pick.name + "+" + decision.thenStep, .rule = pick.rule, .gates = decision.thenGates};
    if (pick.rule.steps.empty() && (pick.rule.base == Base::Column || pick.rule.base == Base::Stack)) {
        extended.rule.threshold.reset(); // a step turns the score into its rank, where that threshold means nothing
    }
    extended.rule.steps.push_back(decision.thenStep);
    extended.probe = pick.probe;
    extended.evidence = pick.evidence;
    return extended;
}

Candidate Plan::confirming(const Candidate& pick) const {
    return {.rule = pick.rule, .gates = decision.confirmGates, .probe = pick.probe, .evidence = pick.evidence};
}

std::string Plan::baselineOf(const std::string& row) const {
    const auto pick = std::ranges::find_if(candidates, [&](const Candidate& candidate) {
        return !decision.thenStep.empty() && row == candidate.name + "+" + decision.thenStep;
    });
    return pick == candidates.end() ? currentName : pick->name;
}

Candidate Plan::candidateOfRow(const std::string& row) const {
    if (row == currentName) {
        return {.name = row, .rule = current, .known = selfCheck, .evidence = currentEvidence};
    }
    for (const auto* list : {&candidates, &ablations}) {
        if (const Candidate* found = findNamed(*list, row)) {
            return *found;
        }
    }
    if (const Candidate* pick = findNamed(candidates, baselineOf(row))) {
        return withThenStep(*pick);
    }
    throw Refusal(fmt::format("There is no candidate {}.{}", inQuotes(row), suggestion(row, namesOf(candidates))));
}

} // namespace gatehouse::sweep
