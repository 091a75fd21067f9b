#include "core/clusters/atlas/OpenTexts.h"

#include "core/clusters/corpus/Central.h"

#include <unordered_map>

namespace gatehouse::clusters {

OpenTexts::OpenTexts(const Kind& kind, const Study& study, Job& job) : study_(study) {
    if (const std::string why = whyTextsWait(study); !why.empty()) {
        throw Refusal(why);
    }
    const std::string planText = study.isFrozen() ? study.frozenPlan() : study.planOnDisk();
    Plan plan = parsePlan(planText);
    if (study.hasReport() && kind.whyWithheld(study).empty()) {
        plan = requirePlan(locked_.emplace(study).basis().plan);
    } else {
        inForce_.emplace(study, planText);
    }
    try {
        loaded_.emplace(std::move(plan), basis(), job, locked_ ? samenessBehind(basis().history) : Sameness::ByMembers);
    } catch (const InputChanged& changed) {
        throw Refusal(changed.what());
    }
    if (const std::string why = whyTextsWait(basis(), *loaded_); !why.empty()) {
        throw Refusal(why);
    }
}

Basis OpenTexts::basis() {
    return locked_ ? locked_->basis() : Basis{inForce_->plan, inForce_->inputs, study_.events(), study_};
}

std::vector<OpenCluster> OpenTexts::clusters() {
    if (!locked_) {
        return {};
    }
    std::unordered_map<std::string_view, const Row*> rows;
    for (const Row& row : locked_->report().rows) {
        rows[row.name] = &row;
    }
    std::vector<OpenCluster> open;
    for (const SetSpec& spec : loaded_->plan.sets) {
        const ClusterSet* set = loaded_->hidesSet(spec.name) ? nullptr : loaded_->sets.find(spec.name);
        for (const Cluster& cluster : set == nullptr ? std::span<const Cluster>() : set->clusters) {
            if (const auto row = rows.find(rowNameOf(spec.name, cluster)); row != rows.end()) {
                open.push_back({row->second, spec.name, &cluster});
            }
        }
    }
    return open;
}

std::map<std::string, std::string> namesOfRows(const std::vector<OpenCluster>& clusters, const KnownLabels& known,
                                               std::span<const NamedSituation> situations) {
    std::unordered_multimap<std::uint32_t, const NamedSituation*> situationsOf;
    for (const NamedSituation& situation : situations) {
        for (const std::uint32_t item : situation.members) {
            situationsOf.emplace(item, &situation);
        }
    }
    std::map<std::string, std::string> names;
    for (const OpenCluster& open : clusters) {
        std::string& name = names[open.row->name];
        if (const auto label = known.find(open.cluster->key); label != known.end()) {
            name = label->second.finalName();
        }
        std::map<const NamedSituation*, std::size_t> held;
        for (const std::uint32_t item : open.cluster->members) {
            for (auto [entry, end] = situationsOf.equal_range(item); entry != end; ++entry) {
                ++held[entry->second];
            }
        }
        const auto most = std::ranges::max_element(held, {}, [](const auto& entry) { return entry.second; });
        if (most != held.end() && 2 * most->second > open.cluster->members.size() && !most->first->name.empty()) {
            name = most->first->name;
        }
    }
    return names;
}

TextsByRow textsOfClusters(const Kind& kind, const Study& study, Job& job) {
    constexpr std::size_t mostShown = 5;
    OpenTexts open(kind, study, job);
    const std::vector<OpenCluster> clusters = open.clusters();
    TextsByRow byRow;
    if (clusters.empty()) {
        return byRow;
    }
    for (auto& [row, name] : namesOfRows(clusters, open.loaded().known, currentSituations(kind, study, job))) {
        byRow[row].name = std::move(name);
    }
    const Corpus& corpus = open.loaded().corpus;
    const Words& words = open.loaded().measurer.words();
    job.forEach(clusters.size(), [&](std::size_t i) {
        const Indexes& members = clusters[i].cluster->members;
        RowTexts& texts = byRow.at(clusters[i].row->name);
        texts.keywords = words.keywordsOf(members);
        texts.members = members.size();
        for (const std::uint32_t item : centralFirst(corpus.vectors, members)) {
            if (texts.central.size() < mostShown) {
                addOnce(texts.central, corpus.items.texts[item]);
            }
        }
    });
    return byRow;
}

} // namespace gatehouse::clusters
