// Which cluster stands behind each id of a sheet, and the sealed file that keeps it until unblinding.
#pragma once

#include "core/clusters/StudyFiles.h"
#include "core/clusters/sets/Sets.h"

namespace gatehouse::clusters {

struct MappedCluster {
    /// Where it stands in one set. Its cluster has no members or key of its own.
    struct Place {
        std::string set;
        Cluster cluster;
    };

    std::string key;
    /// Empty if an earlier round had labelled it, so that it is not on the sheet.
    std::string id;
    /// The id under which it is shown a second time, if it is.
    std::string repeat;
    bool seenBefore = false;
    Names members;
    std::vector<Place> places;
};

struct HiddenMap {
    std::string round;
    /// Keeps anyone from testing a guess against the map's hash.
    std::string salt;
    std::string corpusId;
    std::vector<MappedCluster> clusters;
};

struct SealedMap {
    /// Its hash is the one in the ledger and on the sheet.
    std::string mapText;
    SealedSets sets;
};

SealedMap sealedMapOf(const HiddenMap& map, SealedSets sets);
HiddenMap parseMap(std::string_view text);
std::string encoded(const SealedMap& sealed);
/// The sealed file of the round that `drawn` drew; nothing if it is absent. Refuses one that was changed.
std::optional<SealedMap> openSealed(const Archive& archive, const Event& drawn);

} // namespace gatehouse::clusters
