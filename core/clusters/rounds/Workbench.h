// Everything that computing on a cluster study draws on, read once and wired together.
#pragma once

#include "core/clusters/rounds/KnownLabels.h"
#include "core/clusters/sets/Sets.h"
#include "core/study/Kind.h"

namespace gatehouse::clusters {

/// For each sealed set, a round that seals it: the sets of blind rounds that are not over, the sets that those were
/// drawn from, and whatever is made from either.
std::map<std::string, std::string> sealedSets(const Plan& plan, const Archive& archive);

class Workbench {
public:
    /// Reads every input, so that a report names the same ones whatever happens to be stored or sealed.
    Workbench(Plan planned, const Basis& basis, Job& running, std::span<const Output> pending = {});
    Workbench(const Workbench&) = delete;
    Workbench& operator=(const Workbench&) = delete;

    bool hidesSet(const std::string& name) const { return sealed.contains(name); }
    /// Whether the cluster with that key is sealed, under whatever name.
    bool hides(const std::string& key);
    /// After new replies: sets that waited for a judge are tried again when they are next wanted.
    void retryWaitingSets();

    Job& job;
    const Plan plan;
    const Archive archive;
    const std::map<std::string, std::string> sealed;
    const Corpus corpus;
    const FileSets files;
    const std::map<std::string, OutsideLabels> outsideLabels; // by round
    const KnownLabels known;
    const Fingerprints prints;
    /// To compare with what was recorded of a round that was drawn under `InputReading::Literal`.
    const Fingerprints literalPrints;
    Replies replies;
    Measurer measurer;
    Sets sets;

private:
    std::optional<std::set<std::string>> hiddenKeys_;
};

/// A workbench on the frozen plan and the inputs as they are now.
class FrozenBench {
public:
    FrozenBench(const Study& study, Job& job);

    Workbench& operator*() { return bench_; }
    Workbench* operator->() { return &bench_; }

private:
    Document plan_;
    Inputs inputs_;
    Workbench bench_;
};

/// The keys of the clusters that a round that is not over seals.
std::set<std::string> keysSealedBy(Workbench& bench, const RoundSpec& round);
/// Refuses a study of another kind, or one that is not frozen.
Plan frozenPlanOf(const Study& study);

} // namespace gatehouse::clusters
