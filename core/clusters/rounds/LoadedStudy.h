// A cluster study with its plan, history and inputs read. Its sets and signals are computed as they are wanted.
#pragma once

#include "core/clusters/rounds/KnownLabels.h"
#include "core/clusters/rounds/PostHoc.h"
#include "core/clusters/sets/Sets.h"
#include "core/study/Kind.h"

namespace gatehouse::clusters {

/// Maps each sealed set to a round that seals it. A blind round that is not over seals its sets, the sets that those
/// were made from, and whatever is made from either.
std::map<std::string, std::string> sealedSets(const Plan& plan, const History& history);

class LoadedStudy {
public:
    /// Reads every input, so that a report names the same ones whatever happens to be stored or sealed.
    LoadedStudy(Plan planned, const Basis& basis, Job& running, std::span<const Output> pending = {});
    LoadedStudy(const LoadedStudy&) = delete;
    LoadedStudy& operator=(const LoadedStudy&) = delete;

    bool hidesSet(const std::string& name) const { return sealed.contains(name); }
    /// Whether the cluster with that key is sealed, under whatever name.
    bool hides(const std::string& key);
    /// By round, the clusters that are sealed now, here or in the study that this one follows.
    std::map<std::string, ClusterKeys> seals();
    /// After new replies: sets that waited for a judge are tried again when they are next wanted.
    void retryWaitingSets();

    Job& job;
    const Plan plan;
    const History history;
    const std::map<std::string, std::string> sealed;
    const Corpus corpus;
    const FileSets files;
    const std::map<std::string, OutsideLabels> outsideLabels; // by round
    const KnownLabels known;
    const Fingerprints prints;
    const PostHoc postHoc;
    Replies replies;
    Measurer measurer;
    Sets sets;

private:
    std::optional<ClusterKeys> hiddenKeys_;
};

/// A study loaded with its frozen plan, and its inputs as they are now.
class FrozenStudy {
public:
    FrozenStudy(const Study& study, Job& job);

    LoadedStudy& operator*() { return loaded_; }
    LoadedStudy* operator->() { return &loaded_; }

private:
    Document plan_;
    Inputs inputs_;
    LoadedStudy loaded_;
};

/// Refuses a study of another kind, or one that is not frozen.
Plan frozenPlanOf(const Study& study);

} // namespace gatehouse::clusters
