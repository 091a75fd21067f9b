#include "core/sweep/table/RowSubset.h"

namespace gatehouse::sweep {

std::vector<RowSubset> allSubsetsOf(const Population& population) {
    std::vector<RowSubset> subsets(population.spec->labelled ? 1 : 0, {&population});
    for (const Slicing& slicing : population.slicings) {
        for (std::uint32_t value = 0; value < slicing.values.size(); ++value) {
            subsets.push_back({&population, &slicing, value});
        }
    }
    return subsets;
}

std::vector<RowSubset> subsetsAmong(const std::set<ValueScope>& scopes, const Population& population) {
    std::vector<RowSubset> subsets = scopes.empty() ? std::vector<RowSubset>{} : allSubsetsOf(population);
    std::erase_if(subsets, [&](const RowSubset& subset) { return !scopes.contains(subset.scope()); });
    return subsets;
}

RowSubset subsetAt(const ValueScope& scope, const Populations& populations) {
    for (const Population& population : populations.list) {
        if (const auto found = subsetsAmong({scope}, population); !found.empty()) {
            return found.front();
        }
    }
    throw Refusal(inQuotes(scope.text()) + " is not a labelled population or slice, so its rows are never shown.");
}

} // namespace gatehouse::sweep
