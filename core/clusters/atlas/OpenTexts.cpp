#include "core/clusters/atlas/OpenTexts.h"

#include "core/clusters/corpus/Central.h"
#include "core/clusters/neighbours/Witness.h"
#include "core/seen/Neighbours.h"

#include <unordered_map>

namespace gatehouse::clusters {
namespace {

std::string waitingFor(const std::string& round, const std::string& where) {
    return fmt::format(
        "The sheet of round {} is out{}. The texts would tell where its clusters come from, so they wait "
        "until that round is unblinded or abandoned.",
        inQuotes(round), where);
}

// Asked each time: a report knows only of the sheets that were out when it was locked.
void refuseForNeighboursSheets(const Study& study, const LoadedStudy& loaded, const Inputs& inputs) {
    for (const Study& neighbour : neighboursOf(study, inputs, loaded.job)) {
        std::string why;
        Problems damage; // a neighbour's trouble must not stop this study
        collectRefusal(damage, [&] {
            const Witness witness(neighbour, loaded.tracer);
            for (const Witness::Deed* deed : witness.sheetsOut()) {
                const auto sheet = deed->event->detailAs<SheetDetail>();
                const auto isHere = [](const Recalled& theirs) { return 2 * theirs.members.size() > theirs.size; };
                if (!loaded.history.hasLiftedSealOf(sheet) &&
                    std::ranges::any_of(loaded.tracer.recall(witness.drawnBy(*deed)), isHere)) {
                    why = waitingFor(sheet.round, " in the study " + inQuotes(witness.name()));
                }
            }
        });
        if (!why.empty()) {
            throw Refusal(why);
        }
    }
}

} // namespace

std::string whyTextsWait(const Study& study) {
    const History history(study);
    for (const SheetDetail& sheet : history.sheets()) {
        if (history.statusOf(sheet.round) == RoundStatus::Drawn) {
            return waitingFor(sheet.round, "");
        }
    }
    const auto inherited = history.inheritedSeals();
    return inherited.empty() || history.handedOn().sheets.empty()
               ? ""
               : waitingFor(inherited.begin()->first, " in the study that this one follows");
}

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
    refuseForNeighboursSheets(study, *loaded_, basis().inputs);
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
