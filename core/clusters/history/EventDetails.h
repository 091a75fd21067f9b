// What a cluster study's events record in the ledger.
#pragma once

#include "core/seen/Seen.h"

#include <set>

namespace gatehouse::clusters {

constexpr const char* sheetEvent = "sheet";
constexpr const char* unblindEvent = "unblind";
constexpr const char* overruleEvent = "overrule";
constexpr const char* tuneEvent = "tune";
constexpr const char* judgeEvent = "judge";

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

    void jsonFields(auto& field) {
        field("gates", gates);
        field("success", success);
        field.ifAny("canonical_gates", canonicalGates);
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

    void jsonFields(auto& field) {
        field("round", round);
        field("cluster", key);
        field("label", label);
        field("name", name);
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

/// What a report showed, and what it rested on.
struct Shown {
    /// The keys of those that no earlier report had shown.
    Names clusters;
    /// For each file of labels made elsewhere, a fingerprint of the members of the rows that it names.
    std::map<std::string, std::string> labelledMembers;
    std::vector<Pairing> pairings;

    bool empty() const { return clusters.empty() && labelledMembers.empty() && pairings.empty(); }
    void jsonFields(auto& field) {
        field.ifAny("clusters", clusters);
        field.ifAny("labels", labelledMembers);
        field.ifAny("pairings", pairings);
    }
};

/// What a study remembers of the one that it follows.
struct Inheritance {
    struct CopiedEvent {
        Event event;
        /// The texts of its files.
        std::map<std::string, std::string> texts;

        void jsonFields(auto& field) {
            field("event", event.type);
            field("by", event.by);
            field("reason", event.reason);
            field("detail", event.detail);
            field("files", texts);
        }
    };

    std::vector<CopiedEvent> events;
    ClusterKeys seen;
    /// What was still sealed there, by round.
    std::map<std::string, ClusterKeys> seals;

    void jsonFields(auto& field) {
        field("events", events);
        field("seen", seen);
        field("seals", seals);
    }
};

} // namespace gatehouse::clusters
