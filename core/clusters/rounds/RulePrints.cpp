#include "core/clusters/rounds/RulePrints.h"

#include <set>

namespace gatehouse::clusters {
namespace {

Fingerprints::OfRules gateHashOf(const RulesInForce& rules) {
    return rules.canonicalGates ? fingerprintOfGate : fingerprintOfGateText;
}

std::vector<const SetSpec*> setsFromFiles(const Plan& plan) {
    std::vector<const SetSpec*> found;
    for (const auto* list : {&plan.sets, &plan.stability}) {
        for (const SetSpec& set : *list) {
            if (set.form == Form::File) {
                found.push_back(&set);
            }
        }
    }
    return found;
}

} // namespace

const Fingerprints& RulePrints::printsLike(const RulesInForce& then, InputRules reading) const {
    if (then.byContent) {
        return byContent_;
    }
    return reading == InputRules::Literal ? literal_ : usual_;
}

std::string RulePrints::ofGate(const Gate& gate, const RulesInForce& then, InputRules reading) const {
    if (!then.byContent) {
        return printsLike(then, reading).ofGate(gate, gateHashOf(then));
    }
    std::string& print = gatesByContent_[gate.name];
    if (print.empty()) {
        print = byContent_.ofGate(gate, fingerprintOfGate);
    }
    return print;
}

// An unblinded round has the clusters of its map, whatever has become of its sets since.
std::string RulePrints::ofSetIn(const RoundSpec& round, const std::string& set) const {
    const UnblindDetail* closing = round.isBlind() ? history_.unblindingOf(round.name) : nullptr;
    return closing != nullptr && closing->rules.sets.contains(set) ? closing->rules.sets.at(set)
                                                                   : byContent_.ofSet(*findNamed(plan_.sets, set));
}

std::string RulePrints::ofValues(const RoundSpec& round, const Names& values) const {
    const std::vector<ClusterGroup> groups = groupsOf(plan_, round);
    std::multiset<std::string> prints;
    for (const std::string& name : values) {
        ValueKey key = ValueKey::parseOwn(name);
        if (const auto group = std::ranges::find(groups, key.scope, &ClusterGroup::scope); group != groups.end()) {
            std::set<std::string> sets;
            for (const std::string& set : group->sets) {
                sets.insert(ofSetIn(round, set));
            }
            const Band band = group->band.value_or(Band{});
            key.scope = {fingerprintOfBytes(compactJson(Json::array({sets, band.least, band.most})))};
        }
        if (const Gate* gate = findNamed(plan_.gates, key.parameter)) {
            key.parameter = ofGate(*gate, {.byContent = true}, InputRules::Usual);
        }
        prints.insert(key.text());
    }
    return fingerprintOfBytes(compactJson(prints));
}

void RulePrints::replaceNames(const RoundSpec& round, const NameList& names, Condition& condition) const {
    if (auto& comparison = condition.comparison) {
        comparison->name = ofValues(round, names.matching(comparison->name));
        comparison->other = comparison->other.empty() ? "" : ofValues(round, names.matching(comparison->other));
    }
    for (Condition& part : condition.parts) {
        replaceNames(round, names, part);
    }
}

std::string RulePrints::ofSuccess(const RoundSpec& round, const Gate& success, const NameList& names,
                                  const RulesInForce& then, InputRules reading) const {
    if (then.byContent) {
        Gate nameless = success;
        for (GateRule& rule : nameless.rules) {
            replaceNames(round, names, rule.condition);
        }
        if (nameless.tighten) {
            replaceNames(round, names, nameless.tighten->when);
        }
        return fingerprintOfBytes(compactJson(Json::array({round.labelsFrom, fingerprintOfGate(nameless)})));
    }
    Json parts = Json::array({round.name, round.labelsFrom, gateHashOf(then)(success)});
    for (const auto& [group, gateName] : resultsReadBy(success, names, groupsOf(plan_, round))) {
        const Gate* gate = findNamed(plan_.gates, gateName);
        const Band band = group.band.value_or(Band{});
        parts.push_back(Json::array({std::set(group.sets.begin(), group.sets.end()), band.least, band.most,
                                     gate == nullptr ? "" : ofGate(*gate, then, reading)}));
        // Earlier labels can be scored on a set that their round did not have, which is then part of the rule.
        for (const std::string& set : round.labelsFrom.empty() ? Names{} : group.sets) {
            parts.push_back(printsLike(then, reading).ofSet(*findNamed(plan_.sets, set)));
        }
    }
    return fingerprintOfBytes(compactJson(parts));
}

RulesInForce RulePrints::inForce() const {
    // Once a literal sheet is in, the same files are read as other stories, which only the older form allows for.
    RulesInForce rules{.canonicalGates = true, .byContent = corpus_.reading == InputRules::Usual};
    for (const Gate& gate : plan_.gates) {
        rules.gates[gate.name] = ofGate(gate, rules, corpus_.reading);
    }
    for (const RoundSpec& round : plan_.rounds) {
        const NameList names = roundNames(plan_, round, namesOf(plan_.gates));
        for (const Gate& success : round.success) {
            rules.success[round.name][success.name] = ofSuccess(round, success, names, rules, corpus_.reading);
        }
        for (const Gate& prediction : round.known) {
            rules.known[round.name].push_back(ofSuccess(round, prediction, names, rules, corpus_.reading));
        }
        for (const std::string& set : rules.byContent&& round.isBlind() ? round.sets : Names{}) {
            rules.sets[set] = byContent_.ofSet(*findNamed(plan_.sets, set));
        }
    }
    return rules;
}

RulesInForce RulePrints::inForceUnder(const Plan& earlier) const {
    FileSets files;
    for (const SetSpec* now : setsFromFiles(plan_)) {
        for (const SetSpec* then : setsFromFiles(earlier)) {
            if (then->table.file == now->table.file && then->table.fields.label == now->table.fields.label) {
                files[then->name] = files_.at(now->name);
            }
        }
    }
    for (const SetSpec* then : setsFromFiles(earlier)) {
        files.try_emplace(then->name); // no set in hand is like it
    }
    Plan comparable = earlier;
    std::erase_if(comparable.ownSignals, [&](const OwnSignalSpec& then) { // the numbers in hand are not its own
        const OwnSignalSpec* now = findNamed(plan_.ownSignals, then.name);
        return now == nullptr || now->table.file != then.table.file ||
               now->table.fields.label != then.table.fields.label;
    });
    return RulePrints(comparable, history_, corpus_, files, tracer_).inForce();
}

} // namespace gatehouse::clusters
