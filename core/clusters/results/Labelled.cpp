#include "core/clusters/results/Labelled.h"

#include "core/clusters/plan/ValueNames.h"
#include "core/clusters/rounds/HiddenMap.h"

namespace gatehouse::clusters {
namespace {

/// A map says only where growth ended. The set, if it still has the cluster, also knows whether it had begun.
void takeStopsFromTheSets(Workbench& bench, const RoundSpec& round, std::vector<Entry>& entries) {
    for (const std::string& name : round.sets) {
        std::map<std::string_view, Entry*> grown;
        for (Entry& entry : entries) {
            if (entry.set == name && entry.cluster.stop != Stop::NotGrown) {
                grown[entry.cluster.key] = &entry;
            }
        }
        const ClusterSet* set = grown.empty() ? nullptr : bench.sets.find(name);
        for (const Cluster& cluster : set == nullptr ? std::span<const Cluster>() : set->clusters) {
            if (grown.contains(cluster.key) && cluster.stop == Stop::NotGrown) {
                grown.at(cluster.key)->cluster.stop = Stop::NotGrown;
            }
        }
    }
}

Labelled fromTheSheet(Workbench& bench, const RoundSpec& round) {
    const Stage stage = bench.archive.stageOf(round.name);
    if (isSealed(stage)) {
        return {.waiting = fmt::format("round {} is not unblinded yet", round.name)};
    }
    if (!bench.archive.has(mapFileOf(round.name))) {
        return {};
    }
    const Items& items = bench.corpus.items;
    const HiddenMap map = parseMap(bench.archive.text(mapFileOf(round.name)));
    // The map cannot know what another clone showed while the sheet was out.
    const std::set<std::string> seen = bench.archive.seenKeysBefore(*bench.archive.about(round.name, unblindEvent));
    Labelled labelled;
    for (const MappedCluster& mapped : map.clusters) {
        const auto members = items.find(mapped.members);
        if (!members || items.keyOf(*members) != mapped.key) {
            return {.invalid = fmt::format("the texts that round {} was labelled on have changed; restore {}",
                                           round.name, bench.plan.items.file)};
        }
        const auto known = bench.known.find(mapped.key);
        if (known == bench.known.end()) {
            labelled.unlabelled.insert(mapped.key);
            continue;
        }
        for (const auto& [set, placed] : mapped.places) {
            const bool sameVectors = map.corpusId == bench.corpus.contentId || map.corpusId == bench.corpus.literalId;
            labelled.entries.push_back(
                {set,
                 {placed.label, *members, mapped.key, sameVectors ? placed.baseline : std::nullopt, placed.stop},
                 known->second,
                 mapped.seenBefore || (!mapped.id.empty() && seen.contains(mapped.key))});
        }
    }
    takeStopsFromTheSets(bench, round, labelled.entries);
    return labelled;
}

/// Null, with the reason in `labelled`, while the set cannot be shown.
const ClusterSet* openSet(Workbench& bench, const std::string& name, Labelled& labelled) {
    const ClusterSet* set = bench.hidesSet(name) ? nullptr : bench.sets.find(name);
    if (set == nullptr) {
        labelled = {.waiting = fmt::format("the set {}{}", name,
                                           bench.hidesSet(name) ? " is sealed by round " + bench.sealed.at(name)
                                                                : " waits for a judge")};
    }
    return set;
}

// Such labels name rows, and a row's members change with its set. The first report that used them pins the members.
void requireSameMembers(const Workbench& bench, const RoundSpec& round, Labelled& labelled) {
    Json members = Json::array();
    for (const Entry& entry : labelled.entries) {
        members.push_back(bench.corpus.items.idsOf(bench.corpus.items.sortedById(entry.cluster.members)));
    }
    labelled.membersId = fingerprintOf(members);
    const std::string file = bench.outsideLabels.at(round.name).contentId + joined(round.sets);
    for (const Event& event : bench.archive.events()) {
        const std::string pinned = textOf(memberOf(memberOf(event.detail, "seen"), "labels"), file);
        if (!pinned.empty() && pinned != labelled.membersId) {
            labelled = {.invalid = fmt::format("the rows that {} labels have other members than when it was first "
                                               "used; restore the sets, or label them again",
                                               round.labelsFile->file)};
            return;
        }
    }
}

Labelled fromTheFile(Workbench& bench, const RoundSpec& round) {
    Labelled labelled;
    std::map<std::string, Entry> rows;
    for (const std::string& name : round.sets) {
        const ClusterSet* set = openSet(bench, name, labelled);
        if (set == nullptr) {
            return labelled;
        }
        for (const Cluster& cluster : set->clusters) {
            rows[rowNameOf(name, cluster)] = {name, cluster};
        }
    }
    std::map<std::string, int> labelOfKey;
    for (const auto& [row, line, label] : bench.outsideLabels.at(round.name).entries) {
        const std::string set = row.substr(0, row.find('/'));
        const auto found = rows.find(row);
        if (found == rows.end() && (contains(round.sets, set) || findNamed(bench.plan.sets, set) == nullptr)) {
            throw Refusal(
                round.labelsFile->file,
                fmt::format("there is no row {}. Name rows as SET/LABEL, from {}.", inQuotes(row), listed(round.sets)),
                line);
        }
        if (found == rows.end() || !bench.measurer.isCandidate(found->second.cluster.members)) {
            continue;
        }
        if (labelOfKey.try_emplace(found->second.cluster.key, label.label).first->second != label.label) {
            throw Refusal(
                round.labelsFile->file,
                inQuotes(row) + " has the same members as an earlier row, and another label. Make them agree.", line);
        }
        labelled.entries.emplace_back(found->second).given = label;
    }
    for (const Entry& entry : labelled.entries) {
        rows.erase(entry.row());
    }
    for (const auto& [row, entry] : rows) {
        if (bench.measurer.isCandidate(entry.cluster.members)) {
            labelled.unlabelled.insert(entry.cluster.key);
        }
    }
    requireSameMembers(bench, round, labelled);
    return labelled;
}

Labelled fromEarlierRounds(Workbench& bench, const RoundSpec& round) {
    Labelled labelled;
    std::map<std::string, KnownLabel> byKey;
    std::set<std::pair<std::string, std::string>> taken;
    Names covered;
    for (const std::string& name : round.labelsFrom) {
        const RoundSpec& source = *findNamed(bench.plan.rounds, name);
        Labelled earlier = source.labelsFile ? fromTheFile(bench, source) : fromTheSheet(bench, source);
        if (!earlier.waiting.empty() || !earlier.invalid.empty()) {
            return {.waiting = earlier.waiting, .invalid = earlier.invalid};
        }
        labelled.unlabelled.merge(earlier.unlabelled);
        covered.insert(covered.end(), source.sets.begin(), source.sets.end());
        for (Entry& entry : earlier.entries) {
            entry.given = byKey.try_emplace(entry.cluster.key, entry.given).first->second;
            if (contains(round.sets, entry.set) && taken.emplace(entry.set, entry.cluster.key).second) {
                labelled.entries.push_back(std::move(entry));
            }
        }
    }
    for (const std::string& name : round.sets) {
        if (contains(covered, name)) {
            continue;
        }
        const ClusterSet* set = openSet(bench, name, labelled);
        if (set == nullptr) {
            return labelled;
        }
        for (const Cluster* cluster : bench.sets.candidatesOf(*set)) {
            if (byKey.contains(cluster->key)) {
                labelled.entries.push_back({name, *cluster, byKey.at(cluster->key)});
            } else {
                labelled.unlabelled.insert(cluster->key);
            }
        }
    }
    return labelled;
}

void markSpent(const Workbench& bench, std::vector<Entry>& entries) {
    std::map<std::string, std::set<std::string>> spentFor;
    for (const Gate& gate : bench.plan.gates) {
        for (const Event* search : searchesBehind(gate, bench)) {
            const Names keys = textsOf(memberOf(search->detail, "spent"));
            spentFor[gate.name].insert(keys.begin(), keys.end());
        }
    }
    Names gates = namesOf(bench.plan.gates);
    gates.emplace_back(acceptAll);
    for (Entry& entry : entries) {
        const std::string byIds = bench.corpus.items.keyOfIds(entry.cluster.members);
        const auto isSpent = [&](const std::string& gate) {
            return spentFor[gate].contains(entry.cluster.key) || spentFor[gate].contains(byIds);
        };
        // A set that a tuned gate chose is that gate's verdict under another name.
        const bool chosenOnIt = std::ranges::any_of(bench.plan.gatesBehind(entry.set), isSpent);
        std::ranges::copy_if(gates, std::back_inserter(entry.spent),
                             [&](const std::string& gate) { return chosenOnIt || isSpent(gate); });
        entry.values.set("size", static_cast<double>(entry.cluster.members.size()));
    }
}

} // namespace

Labelled labelledIn(Workbench& bench, const RoundSpec& round) {
    Labelled labelled = round.isBlind()    ? fromTheSheet(bench, round)
                        : round.labelsFile ? fromTheFile(bench, round)
                                           : fromEarlierRounds(bench, round);
    markSpent(bench, labelled.entries);
    return labelled;
}

std::vector<Entry> entriesToDraw(Workbench& bench, const RoundSpec& round) {
    std::vector<Entry> entries;
    for (const std::string& name : round.sets) {
        const ClusterSet* set = bench.sets.find(name);
        if (set == nullptr) {
            return {};
        }
        for (const Cluster* cluster : bench.sets.candidatesOf(*set)) {
            entries.push_back({name, *cluster});
        }
    }
    markSpent(bench, entries);
    return entries;
}

Names cautionsAbout(const Plan& plan, Names rounds) {
    Names cautions;
    for (std::size_t i = 0; i < rounds.size(); ++i) {
        const RoundSpec& round = *findNamed(plan.rounds, rounds[i]);
        rounds.insert(rounds.end(), round.labelsFrom.begin(), round.labelsFrom.end());
        if (round.labelsFile) {
            addOnce(cautions, fmt::format("{}: {}, and not blind here.", round.labelsFile->file,
                                          round.labelledBy.empty() ? "labels made elsewhere"
                                                                   : "model-labelled by " + round.labelledBy));
        }
    }
    return cautions;
}

Names withJudgesByDefinition(Names signalList, const Plan& plan) {
    for (const std::string& judge : judgesAmong(signalList)) {
        signalList.push_back("FIT of " + definitionOf(*findNamed(plan.judges, judge)));
    }
    return signalList;
}

// Not only the proposal as it was written: rounding its cuts or renaming it must not make the labels fresh again.
std::vector<const Event*> searchesBehind(const Gate& gate, const Workbench& bench) {
    const Names used = withJudgesByDefinition(signalsOf(gate, bench.measurer.names()), bench.plan);
    std::vector<const Event*> searches;
    for (const Event& event : bench.archive.events()) {
        const Names searched = textsOf(memberOf(event.detail, "signals"));
        if (event.type == tuneEvent && std::ranges::find_first_of(used, searched) != used.end() &&
            !contains(textsOf(memberOf(event.detail, "gates_before")), fingerprintOfRules(gate))) {
            searches.push_back(&event);
        }
    }
    return searches;
}

} // namespace gatehouse::clusters
