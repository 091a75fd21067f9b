// Whole counts over a large range, of which few are not zero.
#pragma once

#include "core/stats/Order.h"

#include <utility>

namespace gatehouse {

template <typename Count>
class SparseCounts {
public:
    explicit SparseCounts(std::size_t range) : counts_(range) {}

    void add(std::uint32_t index, Count count) {
        if (counts_[index] == 0) {
            used_.push_back(index);
        }
        counts_[index] += count;
    }

    /// Calls `visit(index, count)` for each, in the order of first addition, and forgets them.
    template <typename Visit>
    void drain(const Visit& visit) {
        for (const std::uint32_t index : used_) {
            visit(index, std::exchange(counts_[index], 0));
        }
        used_.clear();
    }

private:
    std::vector<Count> counts_;
    Indexes used_;
};

} // namespace gatehouse
