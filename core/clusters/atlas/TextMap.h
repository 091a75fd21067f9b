// Where each text lies on the map, and the regions that keywords name.
#pragma once

#include "core/clusters/atlas/Atlas.h"
#include "core/stats/vectors/Layout.h"

namespace gatehouse::clusters {

/// One to an item.
using Places = std::vector<MapPoint>;

/// Laying out takes long, so the latest few maps are kept in the folder `cache`. One that is damaged is made again.
Places placesOf(const Atlas& atlas, const Path& cache, Job& job);
/// Writes "id,x,y", and returns the number of texts. Refuses while a sheet of them is out.
std::size_t writeMap(const Kind& kind, const Study& study, const Path& file, Job& job);

struct Region {
    /// 0 is the coarsest. Each level splits the one before in four, so it suits twice the magnification.
    int level = 0;
    Indexes members;
    Names keywords;
    MapPoint middle;
};

/// Of those items, the coarse before the fine, and then the large before the small.
std::vector<Region> regionsOf(const Atlas& atlas, const Places& places, const Indexes& items, Job& job);
/// The place of the member that is nearest their median, so never in a gap between them. There must be one.
MapPoint middleOf(const Places& places, const Indexes& members);

} // namespace gatehouse::clusters
