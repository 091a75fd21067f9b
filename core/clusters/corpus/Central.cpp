#include "core/clusters/corpus/Central.h"

#include "core/stats/Kernels.h"

#include <algorithm>

namespace gatehouse::clusters {

Indexes centralFirst(const Matrix& vectors, const Indexes& members) {
    std::vector<double> sum(vectors.columns());
    for (const std::uint32_t item : members) {
        addTo(sum, vectors.row(item));
    }
    std::vector<double> remoteness(members.size());
    std::ranges::transform(members, remoteness.begin(),
                           [&](std::uint32_t item) { return -dot(vectors.row(item), sum); });
    Indexes order = risingOrder(remoteness);
    std::ranges::transform(order, order.begin(), [&](std::uint32_t position) { return members[position]; });
    return order;
}

} // namespace gatehouse::clusters
