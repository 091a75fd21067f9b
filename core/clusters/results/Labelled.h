// A round's labelled clusters, wherever their labels came from, and the labels that a gate may not be judged on.
#pragma once

#include "core/clusters/rounds/Workbench.h"

namespace gatehouse::clusters {

/// A labelled cluster as one set has it. One that is in two sets has two entries with one key.
struct Entry {
    std::string set;
    /// Without its members when it was read back from a report.
    Cluster cluster;
    KnownLabel given;
    bool seenBefore = false;
    Values values;
    /// The gates that accept it; those for which it is spent; those that lack a judge's reply for it.
    Names accepted;
    Names spent;
    Names unjudged;

    std::string row() const { return rowNameOf(set, cluster); }
    std::size_t size() const { return static_cast<std::size_t>(values.find("size").value_or(0)); }
};

struct Labelled {
    std::vector<Entry> entries;
    /// The keys of the candidates of the round's sets that have no label.
    std::set<std::string> unlabelled;
    /// Why there are no results yet, or why there can be none.
    std::string waiting;
    std::string invalid;
    /// For labels made elsewhere, which name rows: identifies the members of those rows.
    std::string membersId;
};

/// With each entry's size and `spent`, but no other signal and no gate's verdict.
Labelled labelledIn(Workbench& bench, const RoundSpec& round);
/// The candidates that a round would have if it were drawn now, without labels.
std::vector<Entry> entriesToDraw(Workbench& bench, const RoundSpec& round);

/// Says which of those rounds' labels were made elsewhere, or by a model.
Names cautionsAbout(const Plan& plan, Names rounds);

/// Also names each FIT by its judge's definition, which outlasts renaming the judge.
Names withJudgesByDefinition(Names signalList, const Plan& plan);
/// The searches that may have shaped a gate: those that ran before it was frozen, on a signal that it uses.
std::vector<const Event*> searchesBehind(const Gate& gate, const Workbench& bench);

} // namespace gatehouse::clusters
