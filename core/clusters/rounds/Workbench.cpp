#include "core/clusters/rounds/Workbench.h"

#include "core/clusters/rounds/HiddenMap.h"

namespace gatehouse::clusters {
namespace {

bool seals(const RoundSpec& round, const Archive& archive) {
    return round.isBlind() && isSealed(archive.stageOf(round.name));
}

// Where a sealed file is absent or damaged, which the audit says, its sets are made again.
SealedSets setsInSealedFiles(const Archive& archive) {
    SealedSets sets;
    for (const Event& event : archive.events()) {
        Problems damage;
        collectRefusal(damage, [&] {
            if (auto sealed = event.type == sheetEvent ? openSealed(archive, event) : std::nullopt) {
                sets.merge(sealed->sets);
            }
        });
    }
    return sets;
}

} // namespace

std::map<std::string, std::string> sealedSets(const Plan& plan, const Archive& archive) {
    std::map<std::string, std::string> sealed;
    for (const RoundSpec& round : plan.rounds) {
        const Names sources = seals(round, archive) ? plan.withAncestors(round.sets) : Names{};
        for (const SetSpec& set : plan.sets) {
            if (const Names lineage = plan.withAncestors({set.name});
                std::ranges::find_first_of(lineage, sources) != lineage.end()) {
                sealed.try_emplace(set.name, round.name);
            }
        }
    }
    return sealed;
}

Workbench::Workbench(Plan planned, const Basis& basis, Job& running, std::span<const Output> pending)
    : job(running), plan(std::move(planned)), archive(basis.study, basis.history, pending),
      sealed(sealedSets(plan, archive)), corpus(plan, basis.inputs, job, archive.reading()),
      files(readFileSets(plan, corpus, basis.inputs, job)), outsideLabels(readOutsideLabels(plan, basis.inputs)),
      known(knownLabels(archive)), prints(plan, corpus, files, corpus.reading),
      literalPrints(plan, corpus, files, InputReading::Literal), replies(plan, archive),
      measurer(
          plan, corpus, replies, [this] { return sets.runLabels(); }, job),
      sets(plan, corpus, files, prints, archive, setsInSealedFiles(archive), measurer, job) {}

bool Workbench::hides(const std::string& key) {
    if (!hiddenKeys_) {
        std::set<std::string> keys;
        for (const RoundSpec& round : plan.rounds) {
            keys.merge(keysSealedBy(*this, round));
        }
        for (const auto& [round, inherited] : archive.inheritedSeals().items()) {
            const Names held = isSealed(archive.stageOf(round)) ? textsOf(inherited) : Names{};
            keys.insert(held.begin(), held.end());
        }
        hiddenKeys_ = std::move(keys);
    }
    return hiddenKeys_->contains(key);
}

void Workbench::retryWaitingSets() {
    sets.forgetWaiting();
    hiddenKeys_.reset();
}

FrozenBench::FrozenBench(const Study& study, Job& job)
    : plan_(planDocument(study.frozenPlan())), inputs_(study.locatorOf(plan_)),
      bench_(frozenPlanOf(study), {plan_, inputs_, study.events(), study}, job) {}

std::set<std::string> keysSealedBy(Workbench& bench, const RoundSpec& round) {
    std::set<std::string> keys;
    for (const std::string& name : seals(round, bench.archive) ? bench.plan.withAncestors(round.sets) : Names{}) {
        if (const ClusterSet* set = bench.sets.find(name)) {
            std::ranges::transform(set->clusters, std::inserter(keys, keys.end()), &Cluster::key);
        }
    }
    return keys;
}

Plan frozenPlanOf(const Study& study) {
    return parsePlan(study.frozenPlan());
}

} // namespace gatehouse::clusters
