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
    LoadedStudy(Plan planned, const Basis& basis, Job& running, Sameness same = Sameness::ByMembers,
                std::span<const Output> pending = {});
    LoadedStudy(const LoadedStudy&) = delete;
    LoadedStudy& operator=(const LoadedStudy&) = delete;

    bool hidesSet(const std::string& name) const { return sealed.contains(name); }
    /// Whether the cluster or a twin of it is sealed, under whatever name, here or in another study.
    bool hides(const Cluster& cluster);
    /// The same, for a cluster that is sealed or is in one of the plan's sets.
    bool hides(const std::string& key);
    /// By round, the clusters of the sets that this study's own rounds seal now.
    std::map<std::string, std::vector<const Cluster*>> ownSeals();
    /// After new replies: sets that waited for a judge are tried again when they are next wanted.
    void retryWaitingSets();

    Job& job;
    const Plan plan;
    const History history;
    const std::map<std::string, std::string> sealed;
    /// Not const only so that its last user can take the texts, and need not copy them.
    Corpus corpus;
    const FileSets files;
    const std::map<std::string, OutsideLabels> outsideLabels; // by round
    const Sameness sameness;
    const Tracer tracer;
    Recollection memory;
    /// A report that is being locked sets them anew, before anything is hidden.
    std::vector<SheetElsewhere> sheetsElsewhere;
    const KnownLabels known;
    const Fingerprints prints;
    const RulePrints rules;
    const PostHoc postHoc;
    Replies replies;
    Measurer measurer;
    Sets sets;

private:
    struct Hidden {
        ClusterKeys keys;
        Twins candidates;
        /// Whether `keys` holds the twins in the plan's sets too.
        bool hasTwins = false;
    };

    Hidden& hidden();

    std::optional<Hidden> hidden_;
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
