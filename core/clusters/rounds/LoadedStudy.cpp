#include "core/clusters/rounds/LoadedStudy.h"

#include "core/clusters/rounds/HiddenMap.h"

namespace gatehouse::clusters {
namespace {

bool isSealing(const RoundSpec& round, const History& history) {
    return round.isBlind() && isSealed(history.statusOf(round.name));
}

// The sets of a sealed file that is absent or damaged are made again; the audit reports the file.
SealedSets setsInSealedFiles(const History& history) {
    SealedSets sets;
    for (const SheetDetail& sheet : history.sheets()) {
        Problems damage;
        collectRefusal(damage, [&] {
            if (auto sealed = openSealed(history, sheet)) {
                sets.merge(sealed->sets);
            }
        });
    }
    return sets;
}

} // namespace

std::map<std::string, std::string> sealedSets(const Plan& plan, const History& history) {
    std::map<std::string, std::string> sealed;
    for (const RoundSpec& round : plan.rounds) {
        const Names sources = isSealing(round, history) ? plan.withAncestors(round.sets) : Names{};
        for (const SetSpec& set : plan.sets) {
            if (const Names lineage = plan.withAncestors({set.name});
                std::ranges::find_first_of(lineage, sources) != lineage.end()) {
                sealed.try_emplace(set.name, round.name);
            }
        }
    }
    return sealed;
}

LoadedStudy::LoadedStudy(Plan planned, const Basis& basis, Job& running, std::span<const Output> pending)
    : job(running), plan(std::move(planned)), history(basis.study, basis.history, pending),
      sealed(sealedSets(plan, history)), corpus(plan, basis.inputs, job, history.inputRules()),
      files(readFileSets(plan, corpus, basis.inputs, job)), outsideLabels(readOutsideLabels(plan, basis.inputs)),
      known(knownLabels(history)), prints(plan, corpus, files, corpus.reading), postHoc(plan, history, corpus, files),
      replies(plan, history), measurer(
                                  plan, corpus, replies, [this] { return sets.runLabels(); }, job),
      sets(plan, corpus, files, prints, history, setsInSealedFiles(history), measurer, job) {}

std::map<std::string, ClusterKeys> LoadedStudy::seals() {
    auto byRound = history.inheritedSeals();
    for (const RoundSpec& round : plan.rounds) {
        for (const std::string& name : isSealing(round, history) ? plan.withAncestors(round.sets) : Names{}) {
            const ClusterSet* set = sets.find(name);
            for (const Cluster& cluster : set == nullptr ? std::span<const Cluster>() : set->clusters) {
                byRound[round.name].insert(cluster.key);
            }
        }
    }
    return byRound;
}

bool LoadedStudy::hides(const std::string& key) {
    if (!hiddenKeys_) {
        ClusterKeys keys;
        for (auto& [round, held] : seals()) {
            keys.merge(held);
        }
        hiddenKeys_ = std::move(keys);
    }
    return hiddenKeys_->contains(key);
}

void LoadedStudy::retryWaitingSets() {
    sets.forgetWaiting();
    hiddenKeys_.reset();
}

FrozenStudy::FrozenStudy(const Study& study, Job& job)
    : plan_(planDocument(study.frozenPlan())), inputs_(study.locatorOf(plan_)),
      loaded_(frozenPlanOf(study), {plan_, inputs_, study.events(), study}, job) {}

Plan frozenPlanOf(const Study& study) {
    return parsePlan(study.frozenPlan());
}

} // namespace gatehouse::clusters
