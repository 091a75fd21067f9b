#include "core/sweep/table/ValueNames.h"

#include <array>

namespace gatehouse::sweep {
namespace {

void checkGates(const Names& gates, const Plan& plan, const NameList& names, const std::string& subject,
                Document& document) {
    for (const std::string& name : gates) {
        if (const Gate* gate = findNamed(plan.gates, name)) {
            checkNames(*gate, names, subject, document);
        }
    }
}

void checkDecision(const DecisionPlan& decision, const ValueNames& names, Document& document) {
    const auto fault = [&](const char* key, const std::string& cell) {
        document.fault(key, fmt::format("{} is not a cost or an error rate of this plan.{}", inQuotes(cell),
                                        suggestion(cell, names.comparedUnder("*.*"))));
    };
    for (const std::string& cell : decision.pareto) {
        if (names.comparedUnder(cell).empty()) {
            fault("decision.pareto", cell);
        }
    }
    if (!decision.lowest.empty() && !contains(names.comparedUnder(decision.lowest), decision.lowest)) {
        fault("decision.lowest", decision.lowest);
    }
}

} // namespace

ValueNames::ValueNames(const Data& data) : data_(data) {
    for (const Population& population : data.populations.list) {
        addPopulation(population);
    }
}

Names ValueNames::comparedUnder(const std::string& pattern) const {
    Names names = ranking_.matching(pattern);
    // A last wildcard means the costs: `wild.*` must not pull in a row count or an AUC, where higher is better.
    std::erase_if(names, [&](const std::string& name) {
        const Metric& metric = *metricOf(ValueKey::parse(name));
        return ValueKey::parse(pattern).metric == "*" ? !metric.isCell() : metric.better != Better::Lower;
    });
    return names;
}

Names ValueNames::decisionCells() const {
    const DecisionPlan& plan = data_.plan.decision;
    if (!plan.lowest.empty()) {
        return {plan.lowest};
    }
    Names cells = plan.pareto.empty() ? mainCells_ : Names{};
    for (const std::string& pattern : plan.pareto) {
        for (const std::string& name : comparedUnder(pattern)) {
            addOnce(cells, name);
        }
    }
    return cells;
}

std::vector<ValueKey> ValueNames::decidingFor(const Candidate& candidate) const {
    const NameList own = of(candidate, roleOf(candidate));
    Names read = candidate.gates.empty() ? Names{} : decisionCells();
    for (const std::string& gate : candidate.gates) {
        for (const std::string& pattern : findNamed(data_.plan.gates, gate)->mentions()) {
            std::ranges::move(own.matching(pattern), std::back_inserter(read));
        }
    }
    std::vector<ValueKey> keys(read.size());
    std::ranges::transform(read, keys.begin(), ValueKey::parse);
    return keys;
}

void ValueNames::addSubject(const Subject& subject) {
    forEachMetric(Metric::Family::Detection, subject, data_.plan, {},
                  [&](const Metric& metric, const ValueKey& key, const Parameter&) {
                      ranking_.add(key);
                      if (metric.isCell()) {
                          cells_.push_back(key);
                      }
                      if (metric.isCell() && subject.isWhole() && !subject.population->spec->isInline) {
                          mainCells_.push_back(key.text());
                      }
                  });
}

void ValueNames::addPopulation(const Population& population) {
    const bool hasPositives = population.hasCosts() || population.positives > 0;
    const bool hasNegatives = population.hasCosts() || (population.spec->labelled && !hasPositives);
    addSubject(populations_.emplace_back(Subject{&population, population.scope, hasNegatives, hasPositives}));
    const auto positive = population.part(data_.populations.positive);
    for (const Slicing& slicing : population.slicings) {
        std::vector<std::array<bool, 2>> has(
            slicing.values.size(), {hasNegatives && !slicing.cuts(false), hasPositives && !slicing.cuts(true)});
        for (std::uint32_t row = 0; row < population.size(); ++row) {
            if (slicing.valueOfRow[row] != StringIndex::none) {
                has[slicing.valueOfRow[row]][positive[row]] = true;
            }
        }
        for (std::uint32_t value = 0; value < has.size(); ++value) {
            addSubject({&population, population.scopeOf(slicing, value), has[value][0], has[value][1]});
        }
    }
}

// The file's keys are unknown until it arrives, so those that the rules mention count too.
void ValueNames::addEvidence(const Candidate& candidate, NameList& names) const {
    const Values& measured = data_.evidence.at(candidate.evidence).values;
    for (std::size_t i = 0; i < measured.size(); ++i) {
        names.add(measured.name(i), Absence::Fails);
    }
    Names mentioned = candidate.known.mentions();
    for (const Gate& gate : data_.plan.gates) {
        if (contains(candidate.gates, gate.name) || contains(candidate.recorded, gate.name)) {
            std::ranges::copy(gate.mentions(), std::back_inserter(mentioned));
        }
    }
    for (const std::string& name : mentioned) {
        if (ValueKey::parse(name).scope.name == evidenceScope && names.matching(name).empty()) {
            names.add(name, Absence::Fails);
        }
    }
}

NameList ValueNames::of(const Candidate& candidate, RowRole role) const {
    NameList names = ranking_;
    for (const Subject& population : populations_) {
        const auto add = [&](Metric::Family family) {
            forEachMetric(family, population, data_.plan, candidate.rule.steps,
                          [&](const Metric&, const ValueKey& key, const Parameter&) { names.add(key); });
        };
        std::ranges::for_each(
            std::array{Metric::Family::Calibration, Metric::Family::Predictions, Metric::Family::Steps}, add);
        if (candidate.probe) {
            add(Metric::Family::Probe);
        }
        if (role != RowRole::Current) {
            add(Metric::Family::Resampling);
        }
        for (const Cost& cost : names.has(skippedReplicatesOf(population.scope).text()) ? std::span(data_.plan.costs)
                                                                                        : std::span<const Cost>()) {
            names.add(cellOf(population.scope, cost.name).as(Relation::Delta).as(Statistic::P5));
            names.add(cellOf(population.scope, cost.name).as(Relation::Delta).as(Statistic::P95));
        }
    }
    for (const ValueKey& cell : cells_) {
        if (role != RowRole::Current) {
            names.add(cell.as(Relation::Delta));
        }
        if (role == RowRole::Competing) {
            names.add(cell.as(Relation::Gap));
        }
    }
    if (!candidate.evidence.empty()) {
        addEvidence(candidate, names);
    }
    return names;
}

RowRole roleOf(const Candidate& candidate) {
    return candidate.gates.empty() ? RowRole::Compared : RowRole::Competing;
}

Names checkValueNames(const Data& data, Document& plan) {
    for (const Cost& cost : data.plan.costs) {
        if (!metricOf(cellOf({"any"}, cost.name))->isCell()) {
            plan.fault(
                "costs." + cost.name,
                fmt::format("this name would collide with the built-in value {}. Rename it.", inQuotes(cost.name)));
        }
    }
    const ValueNames names(data);
    NameList everything = names.of({.rule = data.plan.current}, RowRole::Current);
    checkNames(data.plan.selfCheck, everything, currentName, plan);
    for (const Candidate& candidate : data.plan.candidates) {
        const NameList own = names.of(candidate, roleOf(candidate));
        checkGates(candidate.gates, data.plan, own, candidate.name, plan);
        checkGates(candidate.recorded, data.plan, own, candidate.name, plan);
        checkNames(candidate.known, own, candidate.name, plan);
        if (!data.plan.decision.thenStep.empty() && !candidate.gates.empty()) {
            const Candidate extended = data.plan.withThenStep(candidate);
            checkGates(extended.gates, data.plan, names.of(extended, RowRole::Compared), "the pick with its added step",
                       plan);
        }
        for (const std::string& name : own.all()) {
            everything.add(name);
        }
    }
    checkDecision(data.plan.decision, names, plan);
    return everything.all();
}

} // namespace gatehouse::sweep
