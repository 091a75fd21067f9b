#include "core/stats/Draws.h"

#include "core/io/StringIndex.h"
#include "core/io/Text.h"

#include <mutex>

namespace gatehouse {

Groups groupsOf(const Trials& trials, std::span<const std::uint32_t> labels) {
    Groups groups{Indexes(trials.rows.empty() ? 0 : *std::ranges::max_element(trials.rows) + 1, StringIndex::none)};
    for (const std::uint32_t row : trials.rows) {
        groups.ofRow[row] = 0;
    }
    Indexes numberOfLabel(labels.empty() ? groups.ofRow.size() : *std::ranges::max_element(labels) + 1,
                          StringIndex::none);
    for (std::uint32_t row = 0; row < groups.ofRow.size(); ++row) {
        if (groups.ofRow[row] != StringIndex::none) {
            std::uint32_t& number = numberOfLabel[labels.empty() ? row : labels[row]];
            number = number == StringIndex::none ? groups.count++ : number;
            groups.ofRow[row] = number;
        }
    }
    return groups;
}

Groups groupsOf(const Trials& trials, std::span<const std::uint32_t> labels, std::span<const Stratum> strata) {
    Groups groups = groupsOf(trials, labels);
    if (strata.empty()) {
        return groups;
    }
    Indexes numberOfLabel(std::ranges::max(labels) + 1, StringIndex::none);
    for (const std::uint32_t row : trials.rows) {
        numberOfLabel[labels[row]] = 0;
    }
    std::uint32_t next = 0;
    std::uint32_t firstLabel = 0;
    for (Stratum stratum : strata) {
        const std::uint32_t first = next;
        for (std::uint32_t& number : std::span(numberOfLabel).subspan(firstLabel, stratum.groups)) {
            number = number == StringIndex::none ? number : next++;
        }
        firstLabel += std::exchange(stratum.groups, next - first);
        if (stratum.groups > 0) {
            groups.strata.push_back(std::move(stratum));
        }
    }
    for (const std::uint32_t row : trials.rows) {
        groups.ofRow[row] = numberOfLabel[labels[row]];
    }
    return groups;
}

std::string whyNoInterval(const Trials& trials, const Groups& groups, bool hasClasses) {
    constexpr std::size_t fewestGroups = 3; // with fewer, the draws hardly vary, and any gain would look certain
    for (const std::uint8_t side : {1, 0}) {
        Indexes seen;
        for (std::uint32_t i = 0; i < trials.size() && seen.size() < fewestGroups; ++i) {
            if (trials.positive[i] == side && !contains(seen, groups.ofRow[trials.rows[i]])) {
                seen.push_back(groups.ofRow[trials.rows[i]]);
            }
        }
        if (seen.size() < fewestGroups && (hasClasses || side == 0)) {
            return fmt::format("{} lie in only {}, and resampling needs {}",
                               side == 1 ? "its positives" : (hasClasses ? "its negatives" : "its items"),
                               counted(seen.size(), "group"), fewestGroups);
        }
    }
    for (const Stratum& stratum : groups.strata) {
        if (!stratum.isFixed && stratum.groups < fewestGroups) {
            return fmt::format("the stratum {} lies in only {}, and resampling needs {} unless it is fixed",
                               inQuotes(stratum.name), counted(stratum.groups, "group"), fewestGroups);
        }
    }
    return !groups.strata.empty() && std::ranges::all_of(groups.strata, &Stratum::isFixed) ? "every stratum is fixed"
                                                                                           : "";
}

Draws::Draws(Groups groups, const BootstrapPlan& plan, std::uint32_t mostGroups)
    : groups_(std::move(groups)), replicates_(plan.replicates), start_(plan.seed) {
    if (groups_.strata.empty() && groups_.count > mostGroups) {
        Indexes places = firstIndexes(groups_.count);
        start_.shuffle(places);
        for (std::uint32_t& group : groups_.ofRow) {
            group = group < places.size() ? places[group] % mostGroups : group;
        }
        groups_.count = mostGroups;
    }
}

void Draws::keep(Job& job) {
    constexpr std::size_t mostWeights = 16'000'000;
    if (groups_.count * replicates_ <= mostWeights) {
        std::vector<std::vector<Weights>> blocks((replicates_ + lanes - 1) / lanes);
        forEachBlock(job, [&](std::size_t first, const Weights* weights) {
            blocks[first / lanes].assign(weights, weights + groups_.count);
        });
        kept_ = std::move(blocks);
    }
}

void Draws::forEachBlock(Job& job, const std::function<void(std::size_t, const Weights*)>& scan) const {
    if (!kept_.empty()) {
        job.forEach(kept_.size(), [&](std::size_t block) { scan(block * lanes, kept_[block].data()); });
        return;
    }
    std::mutex inOrder; // blocks are drawn in the generator's order, whichever thread asks
    Random random = start_;
    std::vector<std::uint16_t> tally(groups_.count); // apart from the lanes, so that the random writes stay in cache
    std::size_t drawn = 0;
    const auto strata = groups_.strata.empty() ? std::vector{Stratum{.groups = groups_.count}} : groups_.strata;
    job.forEach((replicates_ + lanes - 1) / lanes, [&](std::size_t /*block*/) {
        std::vector<Weights> weights(groups_.count);
        std::unique_lock lock(inOrder);
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            std::uint16_t* own = tally.data();
            for (const Stratum& stratum : strata) {
                for (std::uint32_t draw = 0; draw < stratum.groups; ++draw) {
                    ++own[stratum.isFixed ? draw : random.below(stratum.groups)];
                }
                own += stratum.groups;
            }
            for (std::uint32_t group = 0; group < groups_.count; ++group) {
                weights[group][lane] = std::exchange(tally[group], 0);
            }
        }
        const std::size_t first = std::exchange(drawn, drawn + lanes);
        lock.unlock();
        scan(first, weights.data());
    });
}

} // namespace gatehouse
