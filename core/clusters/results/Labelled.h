// A round's labelled clusters, wherever their labels came from.
#pragma once

#include "core/clusters/rounds/LoadedStudy.h"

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
    bool isIn(const ClusterGroup& group) const {
        return contains(group.sets, set) &&
               (!group.band || (size() >= group.band->least && size() <= group.band->most));
    }

    void jsonFields(auto& field) {
        std::string name = row();
        field("row", name);
        field("id", given.id);
        field("key", cluster.key);
        field("label", given.label);
        field("name", given.name);
        field("note", given.note);
        field("labelled_in", given.round);
        field("seen_before_labelling", seenBefore);
        field("accepted_by", accepted);
        field("spent_for", spent);
        field("values", values);
        field.ifAny("stopped_by", cluster.stop);
        field.ifAny("overrule", given.overrule);
        field.ifAny("model_labelled", given.model);
        field.ifAny("flag", given.flagged);
        if (set.empty()) { // it is being read
            set = name.substr(0, name.find('/'));
            cluster.label = name.substr(name.find('/') + 1);
        }
    }
};

/// The clusters that a gate is judged on in a group: each once, and none that is spent.
std::vector<const Entry*> countedFor(const std::vector<Entry>& entries, const ClusterGroup& group,
                                     const std::string& gate);
/// Sets their values to at least those signals.
void measureEntries(Measurer& measurer, std::vector<Entry>& entries, const Names& signalList);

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
Labelled labelledIn(LoadedStudy& loaded, const RoundSpec& round);
/// The candidates that a round would have if it were drawn now, without labels.
std::vector<Entry> entriesToDraw(LoadedStudy& loaded, const RoundSpec& round);

/// Says which of those rounds' labels were made elsewhere, or by a model.
Names cautionsAbout(const Plan& plan, const History& history, Names rounds);

/// The texts behind a report's results, for spot-checking their labels.
struct LabelledMembers {
    Items items;
    /// Of the labelled clusters that are not sealed.
    std::map<std::string, Indexes> byKey;
};

LabelledMembers membersBehindResults(const Study& study, Job& job);

} // namespace gatehouse::clusters
