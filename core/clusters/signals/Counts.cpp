#include "core/clusters/signals/Counts.h"

#include "core/clusters/plan/RoundMetrics.h"
#include "core/gate/Evaluate.h"

namespace gatehouse::clusters {

ClusterFacts StoryCounts::facts() const {
    return {static_cast<double>(size), static_cast<double>(stories), static_cast<double>(largest),
            static_cast<double>(sumOfSquares)};
}

Values StoryCounts::values() const {
    Values values;
    setSignals(SignalSource::Counts, facts(), values);
    return values;
}

bool StoryCounts::meet(const Gate& candidate) const {
    static const NameList names = countNames();
    return size > 0 && evaluate(candidate, names, values()).passed();
}

std::vector<Indexes> byStory(const Indexes& members, const Indexes& storyOf) {
    Indexes sorted = members;
    std::ranges::stable_sort(sorted, {}, [&](std::uint32_t item) { return storyOf[item]; });
    std::vector<Indexes> groups;
    for (const std::uint32_t item : sorted) {
        if (groups.empty() || storyOf[groups.back().front()] != storyOf[item]) {
            groups.emplace_back();
        }
        groups.back().push_back(item);
    }
    return groups;
}

StoryCounts countsOf(const Indexes& members, const Indexes& storyOf) {
    StoryCounts counts;
    for (const Indexes& group : byStory(members, storyOf)) {
        for (std::size_t earlier = 0; earlier < group.size(); ++earlier) {
            counts.add(earlier);
        }
    }
    return counts;
}

} // namespace gatehouse::clusters
