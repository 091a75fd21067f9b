#include "core/clusters/results/Hindsight.h"

#include "core/clusters/results/RoundResult.h"

namespace gatehouse::clusters {
namespace {

/// The unblindings that the round's labels rest on.
std::vector<const Event*> unblindingsBehind(const Workbench& bench, const RoundSpec& round) {
    std::vector<const Event*> events;
    for (const std::string& source : round.isBlind() ? Names{round.name} : round.labelsFrom) {
        if (const Event* event = bench.archive.about(source, unblindEvent)) {
            events.push_back(event);
        }
    }
    return events;
}

/// Each scope and gate whose values a success rule reads.
std::set<std::pair<std::string, std::string>> cellsReadBy(const Gate& success, const NameList& names) {
    std::set<std::pair<std::string, std::string>> cells;
    for (const std::string& name : signalsOf(success, names)) {
        if (const auto segments = segmentsOf(name); segments[0] != agreementScope && segments[2] != "spent") {
            cells.emplace(segments[0], segments[1]);
        }
    }
    return cells;
}

std::string fingerprintOfSuccess(const Workbench& bench, const Fingerprints& prints, const RoundSpec& round,
                                 const Gate& success, const NameList& names) {
    const std::vector<Scope> scopes = scopesOf(bench.plan, round);
    Json parts = Json::array({round.name, round.labelsFrom, fingerprintOfRules(success)});
    for (const auto& [scopeName, gateName] : cellsReadBy(success, names)) {
        const Scope& scope = *findNamed(scopes, scopeName);
        const Gate* gate = findNamed(bench.plan.gates, gateName);
        parts.push_back(Json::array({std::set(scope.sets.begin(), scope.sets.end()), scope.band.value_or(Band{}).least,
                                     scope.band.value_or(Band{}).most, gate == nullptr ? "" : prints.ofGate(*gate)}));
        // Earlier labels can be scored on a set that their round did not have, which is then part of the rule.
        for (const std::string& set : round.labelsFrom.empty() ? Names{} : scope.sets) {
            parts.push_back(prints.ofSet(*findNamed(bench.plan.sets, set)));
        }
    }
    return fingerprintOf(parts);
}

const Fingerprints& printsAt(const Workbench& bench, const Event& unblinding) {
    return bench.archive.readingOf(textOf(unblinding.detail, "round")) == InputReading::Literal ? bench.literalPrints
                                                                                                : bench.prints;
}

const Json& recorded(const Event& unblinding, const char* part) {
    return memberOf(memberOf(unblinding.detail, "rules"), part);
}

} // namespace

Json rulesInForce(const Workbench& bench) {
    Json gates = Json::object();
    for (const Gate& gate : bench.plan.gates) {
        gates[gate.name] = bench.prints.ofGate(gate);
    }
    Json rules = Json::object();
    for (const RoundSpec& round : bench.plan.rounds) {
        const NameList names = roundNames(bench.plan, round, namesOf(bench.plan.gates));
        for (const Gate& success : round.success) {
            rules[round.name][success.name] = fingerprintOfSuccess(bench, bench.prints, round, success, names);
        }
    }
    return {{"gates", gates}, {"success", rules}};
}

bool isPostHoc(const Workbench& bench, const RoundSpec& round, const Gate& gate) {
    return std::ranges::any_of(unblindingsBehind(bench, round), [&](const Event* unblinding) {
        return !contains(textsOf(recorded(*unblinding, "gates")), printsAt(bench, *unblinding).ofGate(gate));
    });
}

bool hadSuccessRules(const Workbench& bench, const RoundSpec& round) {
    return std::ranges::any_of(unblindingsBehind(bench, round), [&](const Event* unblinding) {
        return recorded(*unblinding, "success").contains(round.name);
    });
}

Standing standingOf(const Workbench& bench, const RoundSpec& round, const Gate& success) {
    Standing standing{roundNames(bench.plan, round, namesOf(bench.plan.gates))};
    std::optional<NameList> inTime;
    for (const Event* unblinding : unblindingsBehind(bench, round)) {
        Names gates = namesOf(bench.plan.gates);
        std::erase_if(gates, [&](const std::string& gate) { return !recorded(*unblinding, "gates").contains(gate); });
        NameList names = roundNames(bench.plan, round, gates);
        const Json& then = memberOf(recorded(*unblinding, "success"), round.name);
        const std::string after = fmt::format(" after round {} was unblinded", textOf(unblinding->detail, "round"));
        if (!contains(textsOf(then),
                      fingerprintOfSuccess(bench, printsAt(bench, *unblinding), round, success, names))) {
            standing.postHoc.push_back(
                fmt::format("{}, or something that it reads, was frozen{}", inQuotes(success.name), after));
        } else if (then.size() > round.success.size()) {
            standing.postHoc.push_back("another verdict was removed" + after);
        } else {
            inTime = std::move(names);
        }
    }
    if (inTime && standing.postHoc.empty()) {
        standing.names = std::move(*inTime);
    }
    return standing;
}

std::optional<std::string> spentUseIn(const Workbench& bench, const RoundSpec& round, const Gate& success,
                                      const NameList& names, const std::vector<Entry>& entries) {
    const std::vector<Scope> scopes = scopesOf(bench.plan, round);
    for (const auto& [scopeName, gate] : cellsReadBy(success, names)) {
        const Scope& scope = *findNamed(scopes, scopeName);
        if (countedFor(entries, scope, gate).empty() && !countedFor(entries, scope, "").empty()) {
            const Gate* tuned = findNamed(bench.plan.gates, gate);
            const auto searches = tuned == nullptr ? std::vector<const Event*>{} : searchesBehind(*tuned, bench);
            return fmt::format("the labels of {} are spent: {}, so they cannot validate it", scopeName,
                               searches.empty()
                                   ? "they tuned the gate that chose its clusters"
                                   : fmt::format("gate {} was frozen after the search {} had tuned its signals on them",
                                                 gate, inQuotes(textOf(searches.front()->detail, "search"))));
        }
    }
    return std::nullopt;
}

} // namespace gatehouse::clusters
