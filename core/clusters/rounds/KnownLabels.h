// The labels that are no longer secret: those of rounds that are over, and those made elsewhere.
#pragma once

#include "core/clusters/rounds/Recollection.h"

namespace gatehouse::clusters {

struct Overrule {
    int label = 0;
    std::string name;
    std::string by;
    std::string reason;

    void jsonFields(auto& field) {
        field("label", label);
        field("name", name);
        field("by", by);
        field("reason", reason);
    }
};

struct KnownLabel {
    int label = 0;
    std::string name;
    std::string note;
    /// The round in which it was given, and the cluster's id on that round's sheet.
    std::string round;
    std::string id;
    std::optional<Overrule> overrule;
    /// The reader that gave it blind, if that is a model and no person gave it too.
    std::string model;
    bool flagged = false;

    /// With any overrule applied.
    int finalLabel() const { return overrule ? overrule->label : label; }
    const std::string& finalName() const { return overrule ? overrule->name : name; }
};

/// By the cluster's key.
using KnownLabels = std::map<std::string, KnownLabel>;

/// From blind rounds that are over. A label stays with the members that its reader saw, and never passes to a twin.
KnownLabels knownLabels(const History& history, const Recollection& memory);
/// The distinct names among them, sorted, so that their order says nothing.
Names knownNames(const KnownLabels& known);

struct OutsideLabels {
    struct Entry {
        std::string row;
        std::size_t line = 0;
        KnownLabel label;
    };

    std::string contentId;
    std::vector<Entry> entries;
};

/// For each round that has a file of labels.
std::map<std::string, OutsideLabels> readOutsideLabels(const Plan& plan, Inputs& inputs);

} // namespace gatehouse::clusters
