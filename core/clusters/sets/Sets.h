// The plan's sets, each taken from where it is stored or else made when it is first wanted.
#pragma once

#include "core/clusters/sets/Fingerprints.h"
#include "core/clusters/signals/Measurer.h"
#include "core/stats/vectors/Spaces.h"

namespace gatehouse::clusters {

struct ClusterSet {
    std::vector<Cluster> clusters;
    /// Clusters that pruning could not save.
    std::size_t gaveUp = 0;
};

/// A set's file, which names the members by their ids.
struct StoredSet {
    struct Item {
        Cluster cluster;
        Names members;

        void jsonFields(auto& field) {
            cluster.jsonFields(field);
            field("members", members);
        }
    };

    std::size_t gaveUp = 0;
    std::vector<Item> clusters;

    void jsonFields(auto& field) {
        field("gave_up", gaveUp);
        field("clusters", clusters);
    }
};

/// Stored sets that are not in the ledger because they are sealed, by file name.
using SealedSets = std::map<std::string, std::string>;

class Sets {
public:
    Sets(const Plan& plan, const Corpus& corpus, const FileSets& files, const Fingerprints& prints,
         const History& history, SealedSets sealed, Measurer& measurer, Job& job);

    /// Null while it waits for a judge's replies.
    const ClusterSet* find(const std::string& name);
    /// Refuses a set that waits.
    const ClusterSet& require(const std::string& name);
    std::vector<const Cluster*> candidatesOf(const ClusterSet& set) const;
    RunLabels runLabels();

    /// The sets and stability runs that have been wanted so far.
    std::vector<const SetSpec*> made() const;
    /// The file in which such a set is stored.
    Output stored(const SetSpec& spec) const;
    std::string fileOf(const SetSpec& spec) const;
    /// The clusters that waiting sets wait for, by judge.
    const std::map<std::string, std::vector<Cluster>>& unjudged() const { return unjudged_; }
    void forgetWaiting();

private:
    const std::optional<ClusterSet>& get(const SetSpec& spec);
    void settleStops(const SetSpec& spec, ClusterSet& set);
    std::optional<ClusterSet> make(const SetSpec& spec);
    std::optional<ClusterSet> derive(const SetSpec& spec, const ClusterSet& parent);
    ClusterSet partition(std::vector<Cluster> clusters) const;
    std::vector<Partition> runs();
    std::optional<ClusterSet> accepted(const ClusterSet& from, const Gate& gate);
    std::optional<ClusterSet> reclustered(const SetSpec& spec, const ClusterSet& parent, ClusterSet kept);
    ClusterSet reshaped(const SetSpec& spec, const ClusterSet& from);

    const Plan& plan_;
    const Corpus& corpus_;
    const FileSets& files_;
    const Fingerprints& prints_;
    const History& history_;
    SealedSets sealed_;
    Measurer& measurer_;
    Job& job_;
    std::map<std::string, std::optional<ClusterSet>> sets_;
    std::map<std::string, std::vector<Cluster>> unjudged_;
};

/// "SET/LABEL".
std::string rowNameOf(const std::string& set, const Cluster& cluster);

} // namespace gatehouse::clusters
