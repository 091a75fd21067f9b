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

LoadedStudy::LoadedStudy(Plan planned, const Basis& basis, Job& running, Sameness same, std::span<const Output> pending)
    : job(running), plan(std::move(planned)), history(basis.study, basis.history, pending),
      sealed(sealedSets(plan, history)), corpus(plan, basis.inputs, job, history.inputRules()),
      files(readFileSets(plan, corpus, basis.inputs, job)), outsideLabels(readOutsideLabels(plan, basis.inputs)),
      sameness(same), tracer(corpus, job), memory(history, tracer, sameness),
      sheetsElsewhere(history.sheetsElsewhere()), known(knownLabels(history, memory)),
      prints(plan, corpus, files, corpus.reading), rules(plan, history, corpus, files, tracer),
      postHoc(plan, history, rules, memory), replies(plan, history),
      measurer(
          plan, corpus, replies, [this] { return sets.runLabels(); },
          [this](const std::string& set) -> const std::vector<Cluster>& { return sets.require(set).clusters; }, job),
      sets(plan, corpus, files, prints, history, setsInSealedFiles(history), measurer, job) {}

std::map<std::string, std::vector<const Cluster*>> LoadedStudy::ownSeals() {
    std::map<std::string, std::vector<const Cluster*>> byRound;
    for (const RoundSpec& round : plan.rounds) {
        for (const std::string& name : isSealing(round, history) ? plan.withAncestors(round.sets) : Names{}) {
            const ClusterSet* set = sets.find(name);
            for (const Cluster& cluster : set == nullptr ? std::span<const Cluster>() : set->clusters) {
                byRound[round.name].push_back(&cluster);
            }
        }
    }
    return byRound;
}

LoadedStudy::Hidden& LoadedStudy::hidden() {
    if (hidden_) {
        return *hidden_;
    }
    Hidden all;
    for (const auto& [round, clusters] : ownSeals()) {
        // A round may be declared long before it is drawn, and must not hold up the review of other sets meanwhile.
        const bool isOut = history.statusOf(round) == RoundStatus::Drawn;
        for (const Cluster* cluster : clusters) {
            all.keys.insert(cluster->key);
            if (isOut && measurer.isCandidate(cluster->members)) {
                all.candidates.add(Recalled::of(cluster->members));
            }
        }
    }
    for (auto& [round, keys] : history.inheritedSeals()) {
        all.keys.merge(keys);
    }
    for (const auto& [round, traces] : history.inheritedSealedTraces()) {
        for (const Recalled& cluster : tracer.recall(traces)) {
            all.candidates.add(cluster);
        }
    }
    for (const SheetElsewhere& sheet : sheetsElsewhere) {
        all.keys.insert(sheet.withheld.begin(), sheet.withheld.end());
    }
    return hidden_.emplace(std::move(all));
}

bool LoadedStudy::hides(const Cluster& cluster) {
    return hidden().keys.contains(cluster.key) ||
           (sameness == Sameness::ByMembers && !hidden().candidates.of(cluster.members).empty());
}

bool LoadedStudy::hides(const std::string& key) {
    if (!std::exchange(hidden().hasTwins, true)) {
        for (const SetSpec& spec : plan.sets) {
            const ClusterSet* set = sets.find(spec.name);
            for (const Cluster& cluster : set == nullptr ? std::span<const Cluster>() : set->clusters) {
                if (hides(cluster)) {
                    hidden().keys.insert(cluster.key);
                }
            }
        }
    }
    return hidden().keys.contains(key);
}

void LoadedStudy::retryWaitingSets() {
    sets.forgetWaiting();
    hidden_.reset();
}

FrozenStudy::FrozenStudy(const Study& study, Job& job)
    : plan_(planDocument(study.frozenPlan())), inputs_(study.locatorOf(plan_)),
      loaded_(frozenPlanOf(study), {plan_, inputs_, study.events(), study}, job) {
    loaded_.replies.ignoreUnparseable();
}

Plan frozenPlanOf(const Study& study) {
    return parsePlan(study.frozenPlan());
}

} // namespace gatehouse::clusters
