// Finds twins: clusters that share at least half of the members of each, and so count as the same.
#pragma once

#include "core/clusters/history/Traces.h"

namespace gatehouse::clusters {

struct Twin {
    /// In the order in which the clusters were added.
    std::size_t number = 0;
    /// The share of the larger one's members that both have.
    double closeness = 0;

    bool hasSameMembers() const { return closeness == 1; }
};

class Twins {
public:
    void add(const Recalled& cluster);
    /// By rising number.
    std::vector<Twin> of(const Recalled& cluster) const;
    std::vector<Twin> of(const Indexes& members) const { return of(Recalled::of(members)); }

private:
    std::vector<Indexes> clustersOfItem_;
    std::vector<std::size_t> sizes_;
};

} // namespace gatehouse::clusters
