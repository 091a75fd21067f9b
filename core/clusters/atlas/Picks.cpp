#include "core/clusters/atlas/Picks.h"

#include "core/clusters/corpus/Central.h"
#include "core/stats/vectors/Nearest.h"

#include <QStringList>

namespace gatehouse::clusters {

PickedTexts pickOf(const Atlas& atlas, const Indexes& items, const std::string& where) {
    constexpr std::size_t keywords = 6;
    return {(items.empty() ? "No text" : counted(items.size(), "text")) + " " + where,
            atlas.words.keywordsOf(items, keywords), centralFirst(atlas.vectors, items)};
}

Indexes itemsInside(const Places& places, const Colouring& shown, std::span<const MapPoint> outline) {
    Indexes inside;
    for (std::uint32_t item = 0; item < places.size(); ++item) {
        const auto [x, y] = places[item];
        int turns = 0; // not the parity, so that going round twice keeps what it encloses
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const MapPoint from = outline[i];
            const MapPoint to = outline[(i + 1) % outline.size()];
            if ((from.y <= y) != (to.y <= y) && x < from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x)) {
                turns += to.y > from.y ? 1 : -1;
            }
        }
        if (turns != 0 && shown.offers(item)) {
            inside.push_back(item);
        }
    }
    return inside;
}

PickedTexts pickMatching(const Atlas& atlas, const Colouring& shown, const std::string& query, Job& job) {
    Names words;
    for (const QString& word : QString::fromStdString(folded(query)).split(' ')) {
        words.push_back(word.toStdString());
    }
    const std::uint32_t named = atlas.items.ids.find(trimmed(query));
    Indexes found;
    for (std::uint32_t item = 0; item < atlas.items.size(); ++item) {
        job.checkpoint();
        const std::string text = folded(atlas.items.texts[item]);
        const auto holds = [&](const std::string& word) { return text.find(word) != std::string::npos; };
        if (item == named || (shown.offers(item) && std::ranges::all_of(words, holds))) {
            found.push_back(item);
        }
    }
    PickedTexts picked = pickOf(atlas, found, "with " + inQuotes(trimmed(query)));
    picked.marked = std::ranges::max(words, {}, [](const std::string& word) { return word.size(); });
    return picked;
}

PickedTexts pickAround(const Atlas& atlas, const Colouring& shown, std::uint32_t item, Job& job) {
    constexpr std::size_t neighbours = 15;
    Indexes others = firstIndexes(atlas.items.size());
    std::erase_if(others, [&](std::uint32_t other) { return other == item || !shown.offers(other); });
    PickedTexts picked{.items = {item}, .cosines = {1}};
    const std::vector<NearRows> found = nearestRows(atlas.vectors, {item}, atlas.vectors, others, neighbours, job);
    for (const NearRow& near : found.front()) {
        picked.items.push_back(near.row);
        picked.cosines.push_back(near.cosine);
    }
    picked.title = fmt::format("A text and its {} nearest", picked.items.size() - 1);
    picked.keywords = atlas.words.keywordsOf(picked.items);
    return picked;
}

} // namespace gatehouse::clusters
