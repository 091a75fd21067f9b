#include "core/clusters/signals/Geometry.h"

#include "core/stats/Kernels.h"
#include "core/stats/vectors/KMeans.h"

namespace gatehouse::clusters {

PairSums::PairSums(const Matrix& vectors, const Indexes& storyOf)
    : vectors_(vectors), storyOf_(storyOf), total_(vectors.columns()) {}

PairSums::PairSums(const Matrix& vectors, const Indexes& storyOf, const Indexes& members) : PairSums(vectors, storyOf) {
    for (const std::uint32_t item : members) {
        add(item);
    }
}

void PairSums::add(std::uint32_t item) {
    const auto vector = vectors_.row(item);
    Story& story = stories_[storyOf_[item]];
    if (story.count == 0) {
        story.first = item;
    } else {
        within_ += 2 * dotWith(story, item);
        if (story.sum.empty()) {
            story.sum.resize(total_.size());
            addTo(story.sum, vectors_.row(story.first));
        }
        addTo(story.sum, vector);
    }
    counts_.add(story.count++);
    addTo(total_, vector);
    squares_ += dot(vector, vector);
}

double PairSums::dotWith(const Story& story, std::uint32_t item) const {
    return story.sum.empty() ? dot(vectors_.row(item), vectors_.row(story.first)) : dot(vectors_.row(item), story.sum);
}

double PairSums::dotOfTotal() const {
    return dot(total_, total_);
}

double PairSums::meanOfAll() const {
    return (dotOfTotal() - squares_) / static_cast<double>(counts_.size * (counts_.size - 1));
}

double PairSums::likenessOf(std::uint32_t member) const {
    const Story& story = stories_.at(storyOf_[member]);
    return (dot(vectors_.row(member), total_) - dotWith(story, member)) /
           static_cast<double>(counts_.size - story.count);
}

std::pair<std::size_t, double> weakestMember(const PairSums& sums, const Indexes& members) {
    std::vector<double> likeness(members.size());
    std::ranges::transform(members, likeness.begin(), [&](std::uint32_t member) { return sums.likenessOf(member); });
    const auto weakest = std::ranges::min_element(likeness);
    return {weakest - likeness.begin(), *weakest};
}

double corpusMeanAcrossStories(const Matrix& vectors, const Indexes& storyOf) {
    std::vector<double> total(vectors.columns());
    double within = 0;
    auto crossPairs = static_cast<double>(storyOf.size() * storyOf.size());
    for (const Indexes& story : byStory(firstIndexes(storyOf.size()), storyOf)) {
        std::vector<double> sum(vectors.columns());
        for (const std::uint32_t item : story) {
            addTo(sum, vectors.row(item));
            addTo(total, vectors.row(item));
        }
        within += dot(sum, sum);
        crossPairs -= static_cast<double>(story.size() * story.size());
    }
    return (dot(total, total) - within) / crossPairs;
}

} // namespace gatehouse::clusters
