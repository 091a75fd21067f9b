#include "core/clusters/results/SpentLabels.h"

namespace gatehouse::clusters {
namespace {

constexpr const char* anyTable = "any.table";

} // namespace

Names withJudgesByDefinition(Names signalList, const Plan& plan) {
    // Nothing tells a new table from a renamed or rescaled one, so they all count as one signal.
    if (std::ranges::any_of(plan.ownSignals,
                            [&](const OwnSignalSpec& own) { return contains(signalList, own.name); })) {
        signalList.emplace_back(anyTable);
    }
    for (const std::string& judge : judgesAmong(signalList)) {
        signalList.push_back("FIT of " + definitionOf(*findNamed(plan.judges, judge)));
    }
    return signalList;
}

// Not only the proposal as it was written: rounding its cuts or renaming it must not make the labels fresh again.
std::vector<const TuneDetail*> searchesBehind(const Gate& gate, const Plan& plan, const History& history) {
    const Names used = withJudgesByDefinition(signalsOf(gate, signalNames(plan)), plan);
    std::vector<const TuneDetail*> searches;
    for (const TuneDetail& search : history.searches()) {
        const bool cameBefore = contains(search.gatesBefore, fingerprintOfGate(gate)) ||
                                contains(search.gatesBefore, fingerprintOfGateText(gate));
        if (!cameBefore && std::ranges::find_first_of(used, search.signalList) != used.end()) {
            searches.push_back(&search);
        }
    }
    return searches;
}

void markSpent(const LoadedStudy& loaded, std::vector<Entry>& entries) {
    const Plan& plan = loaded.plan;
    std::map<std::string, std::set<std::string>> spentFor;
    bool allAreTraced = true;
    for (const Gate& gate : plan.gates) {
        for (const TuneDetail* search : searchesBehind(gate, plan, loaded.history)) {
            spentFor[gate.name].insert(search->spent.begin(), search->spent.end());
            allAreTraced = allAreTraced && std::ranges::any_of(search->spent, [&](const std::string& key) {
                               return loaded.memory.hasTraceOfLabelled(key);
                           });
        }
    }
    Names gates = namesOf(plan.gates);
    gates.emplace_back(acceptAll);
    for (Entry& entry : entries) {
        Names keys = loaded.memory.keysOfLabelledTwins(entry.cluster.members);
        keys.push_back(entry.cluster.key);
        if (!allAreTraced) { // then nothing tells whether the same ids are the same items
            keys.push_back(loaded.corpus.items.keyOfIds(entry.cluster.members));
        }
        const auto isSpent = [&](const std::string& gate) {
            return std::ranges::any_of(keys, [&](const std::string& key) { return spentFor[gate].contains(key); });
        };
        // A set that a tuned gate chose is that gate's verdict under another name.
        const bool chosenOnIt = std::ranges::any_of(plan.gatesBehind(entry.set), isSpent);
        std::ranges::copy_if(gates, std::back_inserter(entry.spent),
                             [&](const std::string& gate) { return chosenOnIt || isSpent(gate); });
        entry.values.set("size", static_cast<double>(entry.cluster.members.size()));
    }
}

std::optional<std::string> spentUseIn(const Plan& plan, const History& history, const RoundSpec& round,
                                      const Gate& success, const NameList& names, const std::vector<Entry>& entries) {
    for (const auto& [group, gate] : resultsReadBy(success, names, groupsOf(plan, round))) {
        if (countedFor(entries, group, gate).empty() && !countedFor(entries, group, "").empty()) {
            const Gate* tuned = findNamed(plan.gates, gate);
            const auto searches =
                tuned == nullptr ? std::vector<const TuneDetail*>{} : searchesBehind(*tuned, plan, history);
            return fmt::format(
                "the labels of {} are spent: {}, so they cannot validate it", group.scope.text(),
                searches.empty() ? "they tuned the gate that chose its clusters"
                                 : fmt::format("gate {} was frozen after the search {} had tuned its signals on them{}",
                                               gate, inQuotes(searches.front()->search),
                                               contains(searches.front()->signalList, anyTable)
                                                   ? " (signals from tables count as one)"
                                                   : ""));
        }
    }
    return std::nullopt;
}

} // namespace gatehouse::clusters
