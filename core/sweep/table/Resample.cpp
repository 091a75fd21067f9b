#include "core/sweep/table/Resample.h"

#include "core/stats/SliceBootstrap.h"

#include <iterator>

namespace gatehouse::sweep {

std::vector<Replicates> replicatesOfSubsets(std::span<const RowSubset> subsets, const Trials& trials,
                                            const Draws& draws, std::span<const Cost> costs, Job& job) {
    std::vector<Replicates> drawn;
    while (drawn.size() < subsets.size()) {
        const Slicing* slicing = subsets[drawn.size()].slicing;
        if (slicing == nullptr) {
            drawn.push_back(bootstrap(trials, draws, costs, job));
            continue;
        }
        Indexes values;
        for (std::size_t i = drawn.size(); i < subsets.size() && subsets[i].slicing == slicing; ++i) {
            values.push_back(subsets[i].value);
        }
        std::ranges::move(bootstrapSlices(trials, *slicing, values, draws, costs, job), std::back_inserter(drawn));
    }
    return drawn;
}

} // namespace gatehouse::sweep
