#include "core/clusters/rounds/PostHoc.h"

namespace gatehouse::clusters {
namespace {

bool holdsFingerprint(const RulesInForce::ByName& recorded, const std::string& fingerprint) {
    return std::ranges::any_of(recorded, [&](const auto& entry) { return entry.second == fingerprint; });
}

std::string sourceInWords(const Disclosure& disclosure) {
    return (disclosure.file.empty() ? "round " + disclosure.round : disclosure.file) +
           (disclosure.study.empty() ? "" : " in the study " + inQuotes(disclosure.study));
}

std::vector<const Disclosure*> disclosuresBehind(const Recollection& memory, const JudgedOn& clusters) {
    std::vector<const Disclosure*> found;
    for (const Cluster* cluster : clusters) {
        for (const Disclosure* disclosure : memory.firstDisclosuresOf(cluster->members)) {
            addOnce(found, disclosure);
        }
    }
    return found;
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

InputRules PostHoc::readingBehind(const Disclosure& disclosure) const {
    return disclosure.study.empty() ? history_.inputRulesOf(disclosure.round) : InputRules::Usual;
}

bool PostHoc::held(const RulesInForce& then, InputRules reading, const Gate& gate) const {
    return holdsFingerprint(then.gates, prints_.ofGate(gate, then, reading));
}

NameList PostHoc::namesAt(const RulesInForce& then, InputRules reading, const RoundSpec& round) const {
    Names gates;
    for (const Gate& gate : plan_.gates) {
        const std::string print = then.byContent ? prints_.ofGate(gate, then, reading) : "";
        const bool wasRenamed = std::ranges::any_of(then.gates, [&](const auto& entry) {
            return entry.second == print && findNamed(plan_.gates, entry.first) == nullptr;
        });
        if (then.gates.contains(gate.name) || wasRenamed) {
            gates.push_back(gate.name);
        }
    }
    return roundNames(plan_, round, gates);
}

PostHoc::Standing PostHoc::standingIn(const RulesInForce& then, InputRules reading, const RoundSpec& round,
                                      const Gate& success) const {
    const std::string print = prints_.ofSuccess(round, success, namesAt(then, reading, round), then, reading);
    for (const auto& [name, verdicts] : then.success) {
        const bool mayBeThisRound = name == round.name || findNamed(plan_.rounds, name) == nullptr;
        if (mayBeThisRound && holdsFingerprint(verdicts, print)) {
            return verdicts.size() > round.success.size() ? Standing::OneOfMore : Standing::InTime;
        }
    }
    return Standing::Late;
}

bool PostHoc::heldThroughout(const RoundSpec& round, const JudgedOn& clusters, const TestOfRules& test) const {
    return std::ranges::all_of(
               unblindingsBehind(round),
               [&](const UnblindDetail* then) { return test(then->rules, history_.inputRulesOf(then->round)); }) &&
           std::ranges::all_of(disclosuresBehind(memory_, clusters), [&](const Disclosure* known) {
               return std::ranges::any_of(known->rules,
                                          [&](const RulesInForce& then) { return test(then, readingBehind(*known)); });
           });
}

bool PostHoc::isLate(const RoundSpec& round, const Gate& gate, const JudgedOn& clusters) const {
    return !heldThroughout(round, clusters,
                           [&](const RulesInForce& then, InputRules reading) { return held(then, reading, gate); });
}

bool PostHoc::predicted(const RulesInForce& then, InputRules reading, const RoundSpec& round,
                        const Gate& prediction) const {
    const std::string print = prints_.ofSuccess(round, prediction, namesAt(then, reading, round), then, reading);
    return std::ranges::any_of(then.known, [&](const auto& entry) {
        return (entry.first == round.name || findNamed(plan_.rounds, entry.first) == nullptr) &&
               contains(entry.second, print);
    });
}

NameList PostHoc::namesForPrediction(const RoundSpec& round, const Gate& prediction) const {
    for (const UnblindDetail* then : unblindingsBehind(round)) {
        if (const InputRules reading = history_.inputRulesOf(then->round);
            predicted(then->rules, reading, round, prediction)) {
            return namesAt(then->rules, reading, round);
        }
    }
    return roundNames(plan_, round, namesOf(plan_.gates));
}

bool PostHoc::isLatePrediction(const RoundSpec& round, const Gate& prediction, const JudgedOn& clusters) const {
    return !heldThroughout(round, clusters, [&](const RulesInForce& then, InputRules reading) {
        return predicted(then, reading, round, prediction);
    });
}

std::size_t PostHoc::predictionsRemoved(const RoundSpec& round) const {
    std::ptrdiff_t most = 0;
    for (const UnblindDetail* then : unblindingsBehind(round)) {
        if (const auto made = then->rules.known.find(round.name); made != then->rules.known.end()) {
            const auto kept = std::ranges::count_if(round.known, [&](const Gate& prediction) {
                return predicted(then->rules, history_.inputRulesOf(then->round), round, prediction);
            });
            most = std::max(most, std::ssize(made->second) - kept);
        }
    }
    return static_cast<std::size_t>(most);
}

bool PostHoc::hadSuccessRules(const RoundSpec& round, const JudgedOn& clusters) const {
    return std::ranges::any_of(unblindingsBehind(round),
                               [&](const UnblindDetail* then) { return then->rules.success.contains(round.name); }) ||
           std::ranges::any_of(disclosuresBehind(memory_, clusters), [&](const Disclosure* known) {
               return known->study.empty() && !known->file.empty() && !known->rules.empty() &&
                      known->rules.front().success.contains(round.name);
           });
}

SuccessTiming PostHoc::timingOf(const RoundSpec& round, const Gate& success) const {
    const std::vector<const UnblindDetail*> unblindings = unblindingsBehind(round);
    Marks marks;
    for (const UnblindDetail* then : unblindings) {
        const Standing standing = standingIn(then->rules, history_.inputRulesOf(then->round), round, success);
        if (standing == Standing::Late) {
            marks.push_back({Mark::Cause::FrozenAfterUnblinding, success.name, then->round});
        } else if (standing == Standing::OneOfMore) {
            marks.push_back({Mark::Cause::VerdictRemoved, "", then->round});
        }
    }
    if (unblindings.empty() || !marks.empty()) {
        return {roundNames(plan_, round, namesOf(plan_.gates)), marks};
    }
    return {namesAt(unblindings.back()->rules, history_.inputRulesOf(unblindings.back()->round), round)};
}

Names PostHoc::whyLate(const RoundSpec& round, const Gate& success, const JudgedOn& clusters) const {
    const NameList names = timingOf(round, success).names;
    std::set<const Disclosure*> tooEarly;
    Names sources;
    for (const Disclosure* known : disclosuresBehind(memory_, clusters)) {
        const InputRules reading = readingBehind(*known);
        if (std::ranges::none_of(known->rules, [&](const RulesInForce& then) {
                // A wildcard may reach gates that came since.
                return signalsOf(success, namesAt(then, reading, round)) == signalsOf(success, names) &&
                       standingIn(then, reading, round, success) == Standing::InTime;
            })) {
            tooEarly.insert(known);
            addOnce(sources, sourceInWords(*known));
        }
    }
    if (sources.empty()) {
        return {};
    }
    const auto count = std::ranges::count_if(clusters, [&](const Cluster* cluster) {
        return std::ranges::any_of(memory_.firstDisclosuresOf(cluster->members),
                                   [&](const Disclosure* known) { return tooEarly.contains(known); });
    });
    return {fmt::format("{}, or something that it reads, was frozen after {} had labelled {} of its {} or their twins",
                        inQuotes(success.name), listed(sources, 3), count, counted(clusters.size(), "cluster"))};
}

} // namespace gatehouse::clusters
