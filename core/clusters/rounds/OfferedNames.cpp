#include "core/clusters/rounds/OfferedNames.h"

namespace gatehouse::clusters {
namespace {

/// By row, the keys of the round's clusters that are not sealed.
std::map<std::string, std::string> openRowsOf(LoadedStudy& loaded, const RoundSpec& round) {
    std::map<std::string, std::string> rows;
    for (const std::string& name : round.sets) {
        const ClusterSet* set = loaded.hidesSet(name) ? nullptr : loaded.sets.find(name);
        for (const Cluster& cluster : set == nullptr ? std::span<const Cluster>() : set->clusters) {
            if (!loaded.hides(cluster)) {
                rows[rowNameOf(name, cluster)] = cluster.key;
            }
        }
    }
    return rows;
}

} // namespace

Names offeredNames(LoadedStudy& loaded) {
    KnownLabels labels = loaded.known;
    for (const RoundSpec& round : loaded.plan.rounds) {
        if (!round.labelsFile || !round.labelledBy.empty()) {
            continue;
        }
        const auto open = openRowsOf(loaded, round);
        for (const OutsideLabels::Entry& entry : loaded.outsideLabels.at(round.name).entries) {
            if (open.contains(entry.row)) {
                labels.try_emplace(open.at(entry.row), entry.label);
            }
        }
    }
    return knownNames(labels);
}

} // namespace gatehouse::clusters
