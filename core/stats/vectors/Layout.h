// A map of vectors on a plane, by the method of UMAP (McInnes, Healy and Melville, 2018).
#pragma once

#include "core/io/Job.h"
#include "core/io/Matrix.h"
#include "core/stats/Order.h"

namespace gatehouse {

struct MapPoint {
    float x = 0;
    float y = 0;

    bool operator==(const MapPoint&) const = default;
};

/// A place for each of `rows`, in their order, that keeps it beside its nearest by cosine. The vectors have length 1.
/// Places are finite and centred on 0, have no fixed scale, and are the same for any number of threads.
/// Starts stages of `job`.
std::vector<MapPoint> layOutRows(const Matrix& vectors, const Indexes& rows, std::uint64_t seed, Job& job);

} // namespace gatehouse
