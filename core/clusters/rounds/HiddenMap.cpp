#include "core/clusters/rounds/HiddenMap.h"

#include "core/io/Sha256.h"
#include "core/io/Version.h"

namespace gatehouse::clusters {

SealedMap sealedMapOf(const HiddenMap& map, SealedSets sets) {
    Json clusters = Json::array();
    for (const MappedCluster& cluster : map.clusters) {
        Json places = Json::array();
        for (const MappedCluster::Place& place : cluster.places) {
            writeOrigin(place.cluster, places.emplace_back(Json{{"set", place.set}, {"label", place.cluster.label}}));
        }
        clusters.push_back({{"id", cluster.id},
                            {"repeat", cluster.repeat},
                            {"key", cluster.key},
                            {"seen_before_labelling", cluster.seenBefore},
                            {"rows", places},
                            {"members", cluster.members}});
    }
    std::string text = prettyJson({{"format", storedFormat},
                                   {"round", map.round},
                                   {"salt", map.salt},
                                   {"corpus", map.corpusId},
                                   {"sets_sha256", sha256(compactJson(sets))},
                                   {"clusters", clusters}});
    return {std::move(text), std::move(sets)};
}

HiddenMap parseMap(std::string_view text) {
    const Json json = parseJson(text, "map.json");
    HiddenMap map{textOf(json, "round"), textOf(json, "salt"), textOf(json, "corpus")};
    for (const Json& entry : memberOf(json, "clusters")) {
        MappedCluster& cluster = map.clusters.emplace_back(
            MappedCluster{textOf(entry, "key"), textOf(entry, "id"), textOf(entry, "repeat"),
                          memberOf(entry, "seen_before_labelling") == true, textsOf(memberOf(entry, "members"))});
        for (const Json& place : memberOf(entry, "rows")) {
            cluster.places.push_back({textOf(place, "set"), {textOf(place, "label")}});
            readOrigin(place, cluster.places.back().cluster);
        }
    }
    return map;
}

// Encoded against being read by chance, as in a search of the folder; it is not encrypted.
std::string encoded(const SealedMap& sealed) {
    return QByteArray::fromStdString(compactJson({{"map", sealed.mapText}, {"sets", sealed.sets}}))
        .toBase64()
        .toStdString();
}

std::optional<SealedMap> openSealed(const Archive& archive, const Event& drawn) {
    const std::string hash = textOf(drawn.detail, "map_sha256");
    const std::string file = sealedFileOf(hash);
    const auto text = archive.looseText(file);
    if (!text) {
        return std::nullopt;
    }
    Json json;
    Problems damage;
    collectRefusal(damage, [&] {
        const auto bytes = QByteArray::fromBase64Encoding(QByteArray::fromStdString(*text).trimmed(),
                                                          QByteArray::AbortOnBase64DecodingErrors);
        json = parseJson(viewOf(*bytes), file);
    });
    const std::string mapText = textOf(json, "map");
    const Json& sets = memberOf(json, "sets");
    if (sha256(mapText) != hash || textOf(parseJson(mapText, file), "sets_sha256") != sha256(compactJson(sets))) {
        throw Refusal(file, fmt::format("the hidden map of round {} has changed since it was drawn. Restore it from a "
                                        "backup, or abandon the round.",
                                        inQuotes(textOf(drawn.detail, "round"))));
    }
    return SealedMap{mapText, sets.get<SealedSets>()};
}

} // namespace gatehouse::clusters
