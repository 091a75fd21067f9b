#include "core/sweep/table/ValueNames.h"

#include <array>

namespace gatehouse::sweep {
namespace {

void addStepNames(const Population& population, const Step& step, NameList& names) {
    for (std::size_t tier = 0; tier <= step.tiers.size(); ++tier) {
        const std::string prefix =
            population.name + "." + step.name + (tier == 0 ? "" : ".tier" + std::to_string(tier));
        names.add(prefix + ".fired");
        if (population.spec->labelled) {
            names.add(prefix + ".fired_positive");
        }
    }
}

void addCalibrationNames(const Population& population, const Plan& plan, NameList& names) {
    if (population.hasCosts()) {
        names.add(population.name + ".cllr");
        for (const Cost& cost : plan.costs) {
            names.add(population.name + "." + cost.name + ".actual");
        }
    }
    if (!population.spec->labelled) {
        names.add(population.name + ".share_positive");
    }
    if (population.spec->shipped) {
        names.add(population.name + ".spearman");
        names.add(population.name + ".crossings");
    }
}

void addBootstrapNames(const Population& population, const Plan& plan, NameList& names) {
    names.add(population.name + ".skipped_replicates");
    for (const Cost& cost : plan.costs) {
        names.add("delta." + population.name + "." + cost.name + ".p5");
        names.add("delta." + population.name + "." + cost.name + ".p95");
    }
}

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
        document.fault(key, inQuotes(cell) + " is not a cost or an error rate of this plan." +
                                suggestion(cell, names.cells()));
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
        return pattern.ends_with(".*") ? !contains(cells_, name) : name.ends_with(".rows") || name.ends_with(".auc");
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

Names ValueNames::decidingFor(const Candidate& candidate) const {
    const NameList own = of(candidate, roleOf(candidate));
    Names read = candidate.gates.empty() ? Names{} : decisionCells();
    for (const std::string& gate : candidate.gates) {
        for (const std::string& pattern : findNamed(data_.plan.gates, gate)->mentions()) {
            std::ranges::move(own.matching(pattern), std::back_inserter(read));
        }
    }
    return read;
}

void ValueNames::addPart(const std::string& name, bool hasNegatives, bool hasPositives) {
    ranking_.add(name + ".rows");
    if (hasNegatives && hasPositives) {
        for (const Cost& cost : data_.plan.costs) {
            ranking_.add(cells_.emplace_back(name + "." + cost.name));
        }
    }
    if (hasNegatives) {
        ranking_.add(name + ".p_fa");
    }
    if (hasPositives) {
        ranking_.add(name + ".p_miss");
    }
}

void ValueNames::addPopulation(const Population& population) {
    const bool hasPositives = population.hasCosts() || population.positives > 0;
    const bool hasNegatives = population.hasCosts() || (population.spec->labelled && !hasPositives);
    addPart(population.name, hasNegatives, hasPositives);
    if (population.hasCosts()) {
        for (const char* word : {".eer", ".auc", ".argmin_fa", ".argmin_miss"}) {
            ranking_.add(population.name + word);
        }
        if (!population.spec->isInline) {
            mainCells_.insert(mainCells_.end(), cells_.end() - std::ssize(data_.plan.costs), cells_.end());
        }
    }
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
            addPart(cutName(population.name, slicing.field, slicing.values[value]), has[value][0], has[value][1]);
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
        if (name.starts_with("evidence.") && names.matching(name).empty()) {
            names.add(name, Absence::Fails);
        }
    }
}

NameList ValueNames::of(const Candidate& candidate, RowRole role) const {
    NameList names = ranking_;
    for (const Population& population : data_.populations.list) {
        addCalibrationNames(population, data_.plan, names);
        for (const Step& step : data_.plan.steps) {
            if (contains(candidate.rule.steps, step.name)) {
                addStepNames(population, step, names);
            }
        }
        if (candidate.probe && population.spec->labelled) {
            names.add(population.name + ".new_catches");
            names.add(population.name + ".corrective_share");
        }
        if (role != RowRole::Current && population.hasCosts() && !population.spec->resample.empty()) {
            addBootstrapNames(population, data_.plan, names);
        }
    }
    for (const std::string& cell : cells_) {
        if (role != RowRole::Current) {
            names.add("delta." + cell);
        }
        if (role == RowRole::Competing) {
            names.add("gap." + cell);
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
