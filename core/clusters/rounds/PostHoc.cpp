#include "core/clusters/rounds/PostHoc.h"

namespace gatehouse::clusters {
namespace {

Fingerprints::OfRules gateHashOf(const RulesInForce& rules) {
    return rules.canonicalGates ? fingerprintOfGate : fingerprintOfGateText;
}

bool holdsFingerprint(const RulesInForce::ByName& recorded, const std::string& fingerprint) {
    return std::ranges::any_of(recorded, [&](const auto& entry) { return entry.second == fingerprint; });
}

std::string fingerprintOfSuccess(const Plan& plan, const Fingerprints& prints, Fingerprints::OfRules ofRules,
                                 const RoundSpec& round, const Gate& success, const NameList& names) {
    Json parts = Json::array({round.name, round.labelsFrom, ofRules(success)});
    for (const auto& [group, gateName] : resultsReadBy(success, names, groupsOf(plan, round))) {
        const Gate* gate = findNamed(plan.gates, gateName);
        const Band band = group.band.value_or(Band{});
        parts.push_back(Json::array({std::set(group.sets.begin(), group.sets.end()), band.least, band.most,
                                     gate == nullptr ? "" : prints.ofGate(*gate, ofRules)}));
        // Earlier labels can be scored on a set that their round did not have, which is then part of the rule.
        for (const std::string& set : round.labelsFrom.empty() ? Names{} : group.sets) {
            parts.push_back(prints.ofSet(*findNamed(plan.sets, set)));
        }
    }
    return fingerprintOfBytes(compactJson(parts));
}

} // namespace

std::vector<const UnblindDetail*> PostHoc::unblindingsBehind(const RoundSpec& round) const {
    std::vector<const UnblindDetail*> found;
    for (const std::string& source : round.isBlind() ? Names{round.name} : round.labelsFrom) {
        found.push_back(history_.unblindingOf(source));
    }
    std::erase(found, nullptr);
    return found;
}

const Fingerprints& PostHoc::printsAt(const UnblindDetail& unblinding) const {
    return history_.inputRulesOf(unblinding.round) == InputRules::Literal ? literalPrints_ : prints_;
}

RulesInForce PostHoc::rulesInForce() const {
    RulesInForce rules{.canonicalGates = true};
    for (const Gate& gate : plan_.gates) {
        rules.gates[gate.name] = prints_.ofGate(gate, gateHashOf(rules));
    }
    for (const RoundSpec& round : plan_.rounds) {
        const NameList names = roundNames(plan_, round, namesOf(plan_.gates));
        for (const Gate& success : round.success) {
            rules.success[round.name][success.name] =
                fingerprintOfSuccess(plan_, prints_, gateHashOf(rules), round, success, names);
        }
    }
    return rules;
}

bool PostHoc::isLate(const RoundSpec& round, const Gate& gate) const {
    return std::ranges::any_of(unblindingsBehind(round), [&](const UnblindDetail* then) {
        return !holdsFingerprint(then->rules.gates, printsAt(*then).ofGate(gate, gateHashOf(then->rules)));
    });
}

bool PostHoc::hadSuccessRules(const RoundSpec& round) const {
    return std::ranges::any_of(unblindingsBehind(round),
                               [&](const UnblindDetail* then) { return then->rules.success.contains(round.name); });
}

SuccessTiming PostHoc::timingOf(const RoundSpec& round, const Gate& success) const {
    Marks marks;
    Names gates = namesOf(plan_.gates);
    for (const UnblindDetail* then : unblindingsBehind(round)) {
        gates = namesOf(plan_.gates);
        std::erase_if(gates, [&](const std::string& gate) { return !then->rules.gates.contains(gate); });
        const auto& recorded = then->rules.success;
        const auto verdicts = recorded.contains(round.name) ? recorded.at(round.name) : RulesInForce::ByName{};
        if (!holdsFingerprint(verdicts, fingerprintOfSuccess(plan_, printsAt(*then), gateHashOf(then->rules), round,
                                                             success, roundNames(plan_, round, gates)))) {
            marks.push_back({Mark::Cause::FrozenAfterUnblinding, success.name, then->round});
        } else if (verdicts.size() > round.success.size()) {
            marks.push_back({Mark::Cause::VerdictRemoved, "", then->round});
        }
    }
    return {roundNames(plan_, round, marks.empty() ? gates : namesOf(plan_.gates)), marks};
}

} // namespace gatehouse::clusters
