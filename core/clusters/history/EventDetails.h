// What a cluster study's events record in the ledger.
#pragma once

#include "core/clusters/history/Traces.h"
#include "core/seen/Seen.h"

#include <set>

namespace gatehouse::clusters {

constexpr const char* sheetEvent = "sheet";
constexpr const char* unblindEvent = "unblind";
constexpr const char* overruleEvent = "overrule";
constexpr const char* tuneEvent = "tune";
constexpr const char* judgeEvent = "judge";
constexpr const char* pilotEvent = "pilot";

/// Clusters, by `Items::keyOf`.
using ClusterKeys = std::set<std::string>;

struct SheetDetail {
    std::string round;
    std::string mapSha256;
    /// What its ids start with.
    std::string tag;
    Names sets;
    /// The fingerprint of all that it was drawn from.
    std::string basis;
    bool usualInputRules = false;

    void jsonFields(auto& field) {
        field("round", round);
        field("map_sha256", mapSha256);
        field("tag", tag);
        field("sets", sets);
        field("basis", basis);
        field("usual_reading", usualInputRules);
    }
};

/// Fingerprints of the gates by name, and of the success rules by round and name.
struct RulesInForce {
    using ByName = std::map<std::string, std::string>;

    ByName gates;
    std::map<std::string, ByName> success;
    /// Whether they rest on `fingerprintOfGate`, or else on `fingerprintOfGateText`.
    bool canonicalGates = false;
    /// Whether they are blind to names, to the order of the items and to retouched texts. Only then are there `sets`.
    bool byContent = false;
    ByName sets;
    /// Of each round's predictions.
    std::map<std::string, Names> known;

    void jsonFields(auto& field) {
        field("gates", gates);
        field("success", success);
        field.ifAny("canonical_gates", canonicalGates);
        field.ifAny("by_content", byContent);
        field.ifAny("sets", sets);
        field.ifAny("known", known);
    }
};

struct UnblindDetail {
    std::string round;
    bool abandoned = false;
    RulesInForce rules;
    /// Only if inherited: what its map cannot say was seen, because a joined clone had shown it.
    std::optional<ClusterKeys> seenBefore;

    void jsonFields(auto& field) {
        field("round", round);
        field("abandoned", abandoned);
        field("rules", rules);
        field.ifAny("seen_before", seenBefore);
    }
};

struct OverruleDetail {
    std::string round;
    std::string key;
    int label = 0;
    std::string name;
    /// On that round's sheet. Unlike the key, it outlasts a retouch.
    std::string id;

    void jsonFields(auto& field) {
        field("round", round);
        field("cluster", key);
        field("label", label);
        field("name", name);
        field.ifAny("id", id);
    }
};

struct TuneDetail {
    std::string search;
    Names signalList;
    /// Fingerprints of the gates that were frozen already, which it cannot have shaped.
    Names gatesBefore;
    /// The keys of the clusters whose labels it used.
    Names spent;

    void jsonFields(auto& field) {
        field("search", search);
        field("signals", signalList);
        field("gates_before", gatesBefore);
        field("spent", spent);
    }
};

/// Hashes of what a file gave to which item. Only the sample depends on the order of the rows.
struct Pairing {
    struct Item {
        std::string id;
        std::string text;
        std::string vector;

        bool operator==(const Item&) const = default;
        void jsonFields(auto& field) {
            field("id", id);
            field("text", text);
            field("vector", vector);
        }
    };

    std::string file;
    /// What the file holds, and the texts and ids that there are.
    std::string content;
    std::string texts;
    std::string ids;
    /// Which text, and which id, has which part of the content.
    std::string byText;
    std::string byId;
    /// Of a file of vectors: a few items, to follow when others come and go.
    std::vector<Item> sample;

    bool operator==(const Pairing&) const = default;
    void jsonFields(auto& field) {
        field("file", file);
        field("content", content);
        field("texts", texts);
        field("ids", ids);
        field("by_text", byText);
        field("by_id", byId);
        field.ifAny("sample", sample);
    }
};

/// Clusters that were shown together.
struct Sightings {
    /// The neighbour that showed them, by its folder's name; empty for this study.
    std::string study;
    /// `fingerprintOfGate` of the deciding gate, if there was one.
    std::string gate;
    Traces clusters;

    void jsonFields(auto& field) {
        field.ifAny("study", study);
        field.ifAny("gate", gate);
        field("clusters", clusters);
    }
};

/// Labels that became known together, by an unblinding or from a file.
struct Disclosure {
    /// As in `Sightings`.
    std::string study;
    std::string round;
    /// Empty for a blind round.
    std::string file;
    /// Whatever any of these holds came before the labels.
    std::vector<RulesInForce> rules;
    Traces clusters;
    /// If it was learned: what from, so that it is learned once.
    std::string origin;

    void jsonFields(auto& field) {
        field.ifAny("study", study);
        field("round", round);
        field.ifAny("file", file);
        field("rules", rules);
        field("clusters", clusters);
        field.ifAny("origin", origin);
    }
};

/// The content of each kept file that `Traced` and `Learned` name.
struct Remembered {
    std::vector<Sightings> shown;
    std::vector<Disclosure> labels;

    bool empty() const { return shown.empty() && labels.empty(); }
    void jsonFields(auto& field) {
        field.ifAny("shown", shown);
        field.ifAny("labels", labels);
    }
};

/// The kept files with what a report was the first in its study to show or seal. Any of them may be empty.
struct Traced {
    std::string shown;
    /// The gate of those sightings, so that a neighbour can tell whether to read them.
    std::string gate;
    std::string labelled;
    std::string drawn;

    void jsonFields(auto& field) {
        field.ifAny("shown", shown);
        field.ifAny("gate", gate);
        field.ifAny("labelled", labelled);
        field.ifAny("drawn", drawn);
    }
};

struct SheetElsewhere {
    std::string study;
    std::string round;
    /// Those of this study's clusters that it seals.
    ClusterKeys withheld;

    void jsonFields(auto& field) {
        field("study", study);
        field("round", round);
        field("withheld", withheld);
    }
};

/// What a report took from the study's neighbours.
struct Learned {
    std::string file;
    /// These hold for that report alone.
    std::vector<SheetElsewhere> sheets;

    void jsonFields(auto& field) {
        field.ifAny("file", file);
        field.ifAny("sheets", sheets);
    }
};

/// What a report showed, and what it rested on.
struct Shown {
    /// Only without `traced`: the keys of those that no earlier report had shown.
    Names clusters;
    /// For each file of labels made elsewhere, a fingerprint of the members of the rows that it names.
    std::map<std::string, std::string> labelledMembers;
    std::vector<Pairing> pairings;
    /// Absent from the reports of versions that knew a cluster by its key alone.
    std::optional<Traced> traced;
    /// It left out stored replies that are no answer, to which earlier versions gave FIT 0.
    bool ignoredReplies = false;

    void jsonFields(auto& field) {
        field.ifAny("ignored_replies", ignoredReplies);
        field.ifAny("clusters", clusters);
        field.ifAny("labels", labelledMembers);
        field.ifAny("pairings", pairings);
        field.ifAny("traced", traced);
    }
};

/// Of any event that locks a report.
struct ReportDetail {
    Shown seen;
    Learned learned;

    void jsonFields(auto& field) {
        field("seen", seen);
        field("learned", learned);
    }
};

/// What a study remembers of the one that it follows.
struct Inheritance {
    struct CopiedEvent {
        Event event;
        /// The texts of its files.
        std::map<std::string, std::string> texts;
        /// The positions of the earlier events that it did not know of, since they happened in another clone.
        std::set<std::size_t> unawareOf;

        void jsonFields(auto& field) {
            field("event", event.type);
            field("by", event.by);
            field("reason", event.reason);
            field("detail", event.detail);
            field("files", texts);
            field.ifAny("unaware_of", unawareOf);
        }
    };

    std::vector<CopiedEvent> events;
    ClusterKeys seen;
    /// What was still sealed there, by round.
    std::map<std::string, ClusterKeys> seals;
    std::map<std::string, Traces> sealedTraces;
    /// The hashes of the hidden maps of the sheets that were out.
    Names sheets;
    /// As in `Shown`.
    std::map<std::string, std::string> labelledMembers;

    void jsonFields(auto& field) {
        field("events", events);
        field("seen", seen);
        field("seals", seals);
        field.ifAny("sealed_traces", sealedTraces);
        field.ifAny("sheets", sheets);
        field.ifAny("labels", labelledMembers);
    }
};

} // namespace gatehouse::clusters
