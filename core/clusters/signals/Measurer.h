// Measures clusters, doing only the work that the wanted signals need.
#pragma once

#include "core/clusters/history/Replies.h"
#include "core/clusters/signals/NullModel.h"
#include "core/clusters/signals/Words.h"

namespace gatehouse::clusters {

/// For each stability run, each item's cluster, or `StringIndex::none`.
using RunLabels = std::vector<Indexes>;

/// How many of the runs' pairs of `members` stand together, as ordered pairs summed over the runs.
double pairsTogether(const RunLabels& runs, const Indexes& members);

using ClustersOfSet = std::function<const std::vector<Cluster>&(const std::string& set)>;

class Measurer {
public:
    /// `runs` is called only if S5 is wanted, since it may cost many a k-means.
    Measurer(const Plan& plan, const Corpus& corpus, const Replies& replies, std::function<RunLabels()> runs,
             ClustersOfSet clustersOf, Job& job);

    const NameList& names() const { return names_; }
    bool isCandidate(const Indexes& members) const;

    /// Must come before `measure` is asked for those signals, on clusters of those sizes.
    void prepare(const Names& wanted, const std::set<std::size_t>& sizes);
    /// At least the wanted signals, less those that the cluster does not have. Any thread may call.
    Values measure(const Cluster& cluster, const Names& wanted) const;
    /// Prepares, and measures on all threads.
    std::vector<Values> measureAll(const std::vector<const Cluster*>& clusters, const Names& wanted);

    const Words& words();
    const RunLabels& runs();

private:
    void placeRowsOf(const OwnSignalSpec& spec);
    double ownValueOf(const std::string& signal, const Cluster& cluster) const;

    const Plan& plan_;
    const Corpus& corpus_;
    const Replies& replies_;
    std::function<RunLabels()> makeRuns_;
    ClustersOfSet clustersOf_;
    Job& job_;
    NameList names_;
    NullModel null_;
    std::optional<Words> words_;
    std::optional<RunLabels> runs_;
    std::optional<double> proseMean_;
    /// The numbers from tables of clusters, by signal and the cluster's key.
    std::map<std::string, std::map<std::string, double>> ownByKey_;
};

} // namespace gatehouse::clusters
