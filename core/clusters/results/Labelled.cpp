#include "core/clusters/results/Labelled.h"

#include "core/clusters/results/SpentLabels.h"
#include "core/clusters/rounds/FixedLabels.h"
#include "core/clusters/rounds/HiddenMap.h"
#include "core/study/Lifecycle.h"

namespace gatehouse::clusters {
namespace {

/// A map may give a stop to a cluster that never grew. The set, if it still has the cluster, knows better.
void takeStopsFromTheSets(Sets& sets, const RoundSpec& round, std::vector<Entry>& entries) {
    for (const std::string& name : round.sets) {
        std::map<std::string_view, Entry*> grown;
        for (Entry& entry : entries) {
            if (entry.set == name && entry.cluster.stop != Stop::NotGrown) {
                grown[entry.cluster.key] = &entry;
            }
        }
        const ClusterSet* set = grown.empty() ? nullptr : sets.find(name);
        for (const Cluster& cluster : set == nullptr ? std::span<const Cluster>() : set->clusters) {
            if (grown.contains(cluster.key) && cluster.stop == Stop::NotGrown) {
                grown.at(cluster.key)->cluster.stop = Stop::NotGrown;
            }
        }
    }
}

Labelled fromTheSheet(LoadedStudy& loaded, const RoundSpec& round) {
    if (isSealed(loaded.history.statusOf(round.name))) {
        return {.waiting = fmt::format("round {} is not unblinded yet", round.name)};
    }
    if (!loaded.history.has(mapFileOf(round.name))) {
        return {};
    }
    const Items& items = loaded.corpus.items;
    const auto map = loaded.history.read<HiddenMap>(mapFileOf(round.name));
    // The map cannot know what another clone showed while the sheet was out.
    const Recorded<UnblindDetail>& unblinding = *loaded.history.unblindingOf(round.name);
    const std::set<std::string> seen = loaded.history.seenKeysBefore(unblinding);
    const bool sameVectors = map.corpusId == loaded.corpus.contentId || map.corpusId == loaded.corpus.literalId ||
                             map.printOfVectors == loaded.tracer.printOfVectors();
    Labelled labelled;
    for (const MappedCluster& mapped : map.clusters) {
        const auto members = items.find(mapped.members);
        const std::string& key = loaded.memory.keyNow(mapped.key);
        if (!members || items.keyOf(*members) != key) {
            return {.invalid = fmt::format("the texts that round {} was labelled on have changed; restore {}",
                                           round.name, loaded.plan.items.file)};
        }
        const auto known = loaded.known.find(key);
        if (known == loaded.known.end()) {
            labelled.unlabelled.insert(key);
            continue;
        }
        const bool seenBefore =
            mapped.seenBefore || (!mapped.id.empty() && (seen.contains(mapped.key) ||
                                                         loaded.memory.wasSeenBefore(*members, *unblinding.event)));
        for (const auto& [set, placed] : mapped.places) {
            labelled.entries.push_back(
                {set,
                 {placed.label, *members, key, sameVectors ? placed.baseline : std::nullopt, placed.stop},
                 known->second,
                 seenBefore});
        }
    }
    takeStopsFromTheSets(loaded.sets, round, labelled.entries);
    return labelled;
}

/// Null, with the reason in `labelled`, while the set cannot be shown.
const ClusterSet* openSet(LoadedStudy& loaded, const std::string& name, Labelled& labelled) {
    const ClusterSet* set = loaded.hidesSet(name) ? nullptr : loaded.sets.find(name);
    if (set == nullptr) {
        labelled = {.waiting = fmt::format("the set {}{}", name,
                                           loaded.hidesSet(name) ? " is sealed by round " + loaded.sealed.at(name)
                                                                 : " waits for a judge")};
    }
    return set;
}

// Such labels name rows, and a row's members change with its set. The first report that used them pins the members.
void requireSameMembers(const LoadedStudy& loaded, const RoundSpec& round, Labelled& labelled) {
    Json members = Json::array();
    for (const Entry& entry : labelled.entries) {
        members.push_back(loaded.corpus.items.idsOf(loaded.corpus.items.sortedById(entry.cluster.members)));
    }
    labelled.membersId = fingerprintOfBytes(compactJson(members));
    const std::string file = loaded.outsideLabels.at(round.name).contentId + joined(round.sets);
    for (const Shown& report : loaded.history.shown()) {
        if (report.labelledMembers.contains(file) && report.labelledMembers.at(file) != labelled.membersId) {
            labelled = {.invalid = fmt::format("the rows that {} labels have other members than when it was first "
                                               "used; restore the sets, or label them again",
                                               round.labelsFile->file)};
            return;
        }
    }
}

Labelled fromTheFile(LoadedStudy& loaded, const RoundSpec& round) {
    Labelled labelled;
    std::map<std::string, Entry> rows;
    for (const std::string& name : round.sets) {
        const ClusterSet* set = openSet(loaded, name, labelled);
        if (set == nullptr) {
            return labelled;
        }
        for (const Cluster& cluster : set->clusters) {
            rows[rowNameOf(name, cluster)] = {name, cluster};
        }
    }
    std::map<std::string, int> labelOfKey;
    for (const auto& [row, line, label] : loaded.outsideLabels.at(round.name).entries) {
        const std::string set = row.substr(0, row.find('/'));
        const auto found = rows.find(row);
        if (found == rows.end() && (contains(round.sets, set) || findNamed(loaded.plan.sets, set) == nullptr)) {
            throw Refusal(
                round.labelsFile->file,
                fmt::format("there is no row {}. Name rows as SET/LABEL, from {}.", inQuotes(row), listed(round.sets)),
                line);
        }
        if (found == rows.end() || !loaded.measurer.isCandidate(found->second.cluster.members)) {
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
        if (loaded.measurer.isCandidate(entry.cluster.members)) {
            labelled.unlabelled.insert(entry.cluster.key);
        }
    }
    requireSameMembers(loaded, round, labelled);
    return labelled;
}

Labelled fromEarlierRounds(LoadedStudy& loaded, const RoundSpec& round) {
    Labelled labelled;
    std::map<std::string, KnownLabel> byKey;
    std::set<std::pair<std::string, std::string>> taken;
    Names covered;
    for (const std::string& name : round.labelsFrom) {
        const RoundSpec& source = *findNamed(loaded.plan.rounds, name);
        Labelled earlier = source.labelsFile ? fromTheFile(loaded, source) : fromTheSheet(loaded, source);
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
        const ClusterSet* set = openSet(loaded, name, labelled);
        if (set == nullptr) {
            return labelled;
        }
        for (const Cluster* cluster : loaded.sets.candidatesOf(*set)) {
            if (byKey.contains(cluster->key)) {
                labelled.entries.push_back({name, *cluster, byKey.at(cluster->key)});
            } else {
                labelled.unlabelled.insert(cluster->key);
            }
        }
    }
    return labelled;
}

} // namespace

Labelled labelledIn(LoadedStudy& loaded, const RoundSpec& round) {
    Labelled labelled = round.isBlind()    ? fromTheSheet(loaded, round)
                        : round.labelsFile ? fromTheFile(loaded, round)
                                           : fromEarlierRounds(loaded, round);
    markSpent(loaded, labelled.entries);
    return labelled;
}

std::vector<Entry> entriesToDraw(LoadedStudy& loaded, const RoundSpec& round) {
    std::vector<Entry> entries;
    for (const std::string& name : round.sets) {
        const ClusterSet* set = loaded.sets.find(name);
        if (set == nullptr) {
            return {};
        }
        for (const Cluster* cluster : loaded.sets.candidatesOf(*set)) {
            entries.push_back({name, *cluster});
        }
    }
    markSpent(loaded, entries);
    return entries;
}

Names cautionsAbout(const Plan& plan, const History& history, Names rounds) {
    Names cautions;
    for (std::size_t i = 0; i < rounds.size(); ++i) {
        const RoundSpec& round = *findNamed(plan.rounds, rounds[i]);
        rounds.insert(rounds.end(), round.labelsFrom.begin(), round.labelsFrom.end());
        if (round.labelsFile) {
            addOnce(cautions, fmt::format("{}: {}, and not blind here.", round.labelsFile->file,
                                          round.labelledBy.empty() ? "labels made elsewhere"
                                                                   : "model-labelled by " + round.labelledBy));
        } else if (const std::size_t count = fixedLabelsOf(history, round.name).models.size(); count > 0) {
            addOnce(cautions, fmt::format("Model-labelled in round {}: {}.", round.name, counted(count, "label")));
        }
    }
    return cautions;
}

std::vector<const Entry*> countedFor(const std::vector<Entry>& entries, const ClusterGroup& group,
                                     const std::string& gate) {
    std::vector<const Entry*> found;
    std::set<std::string_view> keys;
    for (const Entry& entry : entries) {
        if (entry.isIn(group) && !contains(entry.spent, gate) && keys.insert(entry.cluster.key).second) {
            found.push_back(&entry);
        }
    }
    return found;
}

void measureEntries(Measurer& measurer, std::vector<Entry>& entries, const Names& signalList) {
    std::vector<const Cluster*> clusters;
    std::ranges::transform(entries, std::back_inserter(clusters), [](const Entry& entry) { return &entry.cluster; });
    std::vector<Values> values = measurer.measureAll(clusters, signalList);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        entries[i].values = std::move(values[i]);
    }
}

LabelledMembers membersBehindResults(const Study& study, Job& job) {
    LockedBasis locked(study);
    LoadedStudy loaded(requirePlan(locked.basis().plan), locked.basis(), job, samenessBehind(locked.basis().history));
    LabelledMembers members{loaded.corpus.items};
    for (const RoundSpec& round : loaded.plan.rounds) {
        for (const Entry& entry : labelledIn(loaded, round).entries) {
            if (!loaded.hides(entry.cluster)) {
                members.byKey[entry.cluster.key] = entry.cluster.members;
            }
        }
    }
    return members;
}

} // namespace gatehouse::clusters
