#include "core/clusters/signals/NullModel.h"

#include "core/clusters/signals/Geometry.h"
#include "core/stats/Random.h"
#include "core/stats/vectors/KMeans.h"

#include <cmath>

namespace gatehouse::clusters {
namespace {

/// A size is given up if fewer than one attempt in this many meets the conditions.
constexpr std::size_t attemptsToADraw = 200;

struct NullDraw {
    Indexes items;
    /// The sizes that it serves, rising, each with the place of its S1 in that size's sample.
    std::vector<std::pair<std::size_t, std::size_t>> serves;
};

/// Finds the draws from story counts alone, so that rejected attempts never touch a vector.
class DrawFinder {
public:
    DrawFinder(const Plan& plan, const Items& items, const std::set<std::size_t>& sizes)
        : plan_(plan), items_(items), order_(firstIndexes(items.size())), inStory_(items.stories.size()) {
        for (const std::size_t size : sizes) {
            open_.emplace_back(size, 0);
        }
    }

    bool isDone() const { return open_.empty(); }

    NullDraw attempt() {
        Random random(plan_.nullSeed * 0x9e3779b97f4a7c15U + attempts_++);
        NullDraw draw;
        StoryCounts counts;
        Indexes swapped;
        for (auto& [size, found] : open_) {
            for (auto at = static_cast<std::uint32_t>(counts.size); at < size; ++at) {
                swapped.push_back(at + random.below(static_cast<std::uint32_t>(order_.size()) - at));
                std::swap(order_[at], order_[swapped.back()]);
                counts.add(inStory_[items_.storyOf[order_[at]]]++);
            }
            if (qualifies(counts)) {
                draw.serves.emplace_back(size, found++);
            }
        }
        draw.items.assign(order_.begin(), order_.begin() + (draw.serves.empty() ? 0 : draw.serves.back().first));
        for (std::size_t at = swapped.size(); at-- > 0;) {
            inStory_[items_.storyOf[order_[at]]] = 0;
            std::swap(order_[at], order_[swapped[at]]);
        }
        std::erase_if(open_, [&](const auto& entry) {
            return entry.second == plan_.nullDraws || attempts_ > (entry.second + 10) * attemptsToADraw;
        });
        return draw;
    }

private:
    bool qualifies(const StoryCounts& counts) {
        const auto [known, isNew] = verdicts_.try_emplace({counts.size, counts.stories, counts.largest});
        if (isNew) {
            known->second = counts.stories > 1 && counts.meet(plan_.candidate);
        }
        return known->second;
    }

    const Plan& plan_;
    const Items& items_;
    Indexes order_;
    Indexes inStory_;
    /// The sizes that still need draws, with how many each has.
    std::vector<std::pair<std::size_t, std::size_t>> open_;
    std::map<std::array<std::uint64_t, 3>, bool> verdicts_;
    std::size_t attempts_ = 0;
};

} // namespace

void NullModel::prepare(const std::set<std::size_t>& sizes, Job& job) {
    std::set<std::size_t> missing;
    std::map<std::size_t, std::vector<double>> found;
    for (const std::size_t size : sizes) {
        if (size <= corpus_.items.size() && !samples_.contains(size)) {
            missing.insert(size);
            found[size];
        }
    }
    for (DrawFinder finder(plan_, corpus_.items, missing); !finder.isDone();) {
        constexpr std::size_t drawsAtOnce = 128; // bounds the memory that large sizes take
        std::vector<NullDraw> draws;
        while (draws.size() < drawsAtOnce && !finder.isDone()) {
            job.checkpoint();
            if (NullDraw draw = finder.attempt(); !draw.serves.empty()) {
                for (const auto& [size, place] : draw.serves) {
                    found[size].resize(place + 1);
                }
                draws.push_back(std::move(draw));
            }
        }
        job.forEach(draws.size(), [&](std::size_t number) {
            PairSums sums(corpus_.vectors, corpus_.items.storyOf);
            for (const auto& [size, place] : draws[number].serves) {
                while (sums.counts().size < size) {
                    sums.add(draws[number].items[sums.counts().size]);
                }
                found.at(size)[place] = sums.meanAcrossStories();
            }
        });
    }
    for (auto& [size, sample] : found) {
        std::ranges::sort(sample);
        samples_[size] = sample.size() == plan_.nullDraws ? Sample{sample, spreadOf(sample)} : Sample{};
    }
}

std::pair<double, double> NullModel::compare(double s1, std::size_t size) const {
    const Sample& sample = samples_.at(size);
    if (sample.sorted.empty() || !std::isfinite(s1)) {
        return {std::nan(""), std::nan("")};
    }
    // Sets that differ only by rounding, as those of identical vectors do, are no evidence of anything.
    constexpr double noise = 1e-7;
    const auto below = std::ranges::lower_bound(sample.sorted, s1 - noise) - sample.sorted.begin();
    return {sample.spread.deviation > noise ? (s1 - sample.spread.mean) / sample.spread.deviation : std::nan(""),
            static_cast<double>(below) / static_cast<double>(sample.sorted.size())};
}

} // namespace gatehouse::clusters
