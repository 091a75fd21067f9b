// The ways to divide a corpus into groups on its map, each with the sentence that sums it up.
#pragma once

#include "core/clusters/atlas/TextMap.h"

namespace gatehouse::clusters {

struct TextGroup {
    std::string name;
    /// Set small beside the name, such as its keywords.
    std::string detail;
    Indexes members;
    /// Of a cluster.
    std::string row;
    /// Of a group of clusters.
    std::optional<Verdict> verdict;
};

struct Colouring {
    /// `Ranges` of a numeric field rise.
    enum class By { Situation, Uncovered, Verdict, Set, Field, Ranges };

    By by = By::Field;
    std::string title;
    std::string sentence;
    std::vector<TextGroup> groups;
    /// The items that are in no group.
    TextGroup rest;
    /// For each item, the first group that holds it, or `StringIndex::none`.
    Indexes groupOf;
    /// The map's keywords while this is shown.
    std::shared_ptr<const std::vector<Region>> regions;

    /// Whether searches and lassos take that item: among what is uncovered, they leave out the rest.
    bool offers(std::uint32_t item) const { return by != By::Uncovered || groupOf[item] != StringIndex::none; }
};

/// Never empty, with the most telling first. Texts count as covered by the situations, or until there are any, by the
/// clusters that pass.
std::vector<Colouring> colouringsOf(const Atlas& atlas, const Places& places, Job& job);

} // namespace gatehouse::clusters
