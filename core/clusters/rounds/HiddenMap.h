// Which cluster stands behind each id of a sheet, and the sealed file that keeps it until unblinding.
#pragma once

#include "core/clusters/sets/Sets.h"

namespace gatehouse::clusters {

struct MappedCluster {
    /// Where it stands in one set. Its cluster has no members or key of its own.
    struct Place {
        std::string set;
        Cluster cluster;

        void jsonFields(auto& field) {
            field("set", set);
            cluster.jsonFields(field);
        }
    };

    std::string key;
    /// Empty if an earlier round had labelled it, so that it is not on the sheet.
    std::string id;
    /// The id under which it is shown a second time, if it is.
    std::string repeat;
    bool seenBefore = false;
    Names members;
    std::vector<Place> places;

    void jsonFields(auto& field) {
        field("id", id);
        field("repeat", repeat);
        field("key", key);
        field("seen_before_labelling", seenBefore);
        field("rows", places);
        field("members", members);
    }
};

struct HiddenMap {
    std::string round;
    /// Keeps anyone from testing a guess against the map's hash.
    std::string salt;
    std::string corpusId;
    std::vector<MappedCluster> clusters;
    /// Of the sets that are sealed with it.
    std::string setsSha256;
    /// Unlike `corpusId`, it outlasts reordered items and retouched texts.
    std::string printOfVectors;

    void jsonFields(auto& field) {
        field.derived("format", [] { return storedFormat; });
        field("round", round);
        field("salt", salt);
        field("corpus", corpusId);
        field.ifAny("vectors", printOfVectors);
        field("sets_sha256", setsSha256);
        field("clusters", clusters);
    }
};

struct SealedMap {
    /// Its hash is the one in the ledger and on the sheet.
    std::string mapText;
    SealedSets sets;

    HiddenMap map() const { return fromJson<HiddenMap>(parseJson(mapText, mapFileName), mapFileName); }
    /// Against being read by chance, as in a search of the folder; it is not encrypted.
    std::string encoded() const { return QByteArray::fromStdString(compactJson(*this)).toBase64().toStdString(); }
    void jsonFields(auto& field) {
        field("map", mapText);
        field("sets", sets);
    }
};

/// The sealed file of that sheet; nothing if it is absent. Refuses one that was changed.
std::optional<SealedMap> openSealed(const History& history, const SheetDetail& sheet);

} // namespace gatehouse::clusters
