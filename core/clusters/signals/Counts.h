// How a cluster's members fall into stories, and whether that makes it a candidate.
#pragma once

#include "core/clusters/plan/Signals.h"
#include "core/stats/Order.h"

namespace gatehouse::clusters {

struct StoryCounts {
    std::uint64_t size = 0;
    std::uint64_t stories = 0;
    std::uint64_t largest = 0;
    std::uint64_t sumOfSquares = 0;

    /// Counts one more member, whose story already had `earlier`.
    void add(std::uint64_t earlier) {
        ++size;
        stories += earlier == 0 ? 1 : 0;
        largest = std::max(largest, earlier + 1);
        sumOfSquares += 2 * earlier + 1;
    }
    /// Ordered pairs of members from different stories.
    double crossPairs() const { return static_cast<double>(size * size - sumOfSquares); }
    ClusterFacts facts() const;
    /// The signals that counts are enough for.
    Values values() const;
    bool meet(const Gate& candidate) const;
};

/// `members` split by story.
std::vector<Indexes> byStory(const Indexes& members, const Indexes& storyOf);
StoryCounts countsOf(const Indexes& members, const Indexes& storyOf);

} // namespace gatehouse::clusters
