// The ways from the map to its texts: a group, a lasso, a search and a text's nearest neighbours.
#pragma once

#include "core/clusters/atlas/Colourings.h"

namespace gatehouse::clusters {

struct PickedTexts {
    /// Such as "12 texts in the lasso".
    std::string title;
    Names keywords;
    /// In the order to read them: the most central first, or the nearest.
    Indexes items;
    /// Only for neighbours: each one's cosine to the first item.
    std::vector<float> cosines;
    /// A word to mark in the texts.
    std::string marked;
};

/// `where` follows the count, as "in the lasso" does.
PickedTexts pickOf(const Atlas& atlas, const Indexes& items, const std::string& where);
/// What lies inside a closed outline, which may cross itself.
Indexes itemsInside(const Places& places, const Colouring& shown, std::span<const MapPoint> outline);
/// The texts that hold every word of `query` in any case, and the one whose id it is.
PickedTexts pickMatching(const Atlas& atlas, const Colouring& shown, const std::string& query, Job& job);
/// The item, and then its nearest by their vectors, wherever the map has put them.
PickedTexts pickAround(const Atlas& atlas, const Colouring& shown, std::uint32_t item, Job& job);

} // namespace gatehouse::clusters
