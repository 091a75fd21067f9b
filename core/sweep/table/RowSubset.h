// A labelled population or one of its slices, as rows.
#pragma once

#include "core/sweep/data/Populations.h"

#include <set>

namespace gatehouse::sweep {

struct RowSubset {
    const Population* population = nullptr;
    /// Null for the whole population.
    const Slicing* slicing = nullptr;
    std::uint32_t value = 0;

    ValueScope scope() const { return slicing == nullptr ? population->scope : population->scopeOf(*slicing, value); }
    /// `row` counts from the population's start.
    bool includes(std::uint32_t row, bool positive) const {
        return slicing == nullptr || slicing->includes(value, row, positive);
    }
    /// Its own among the population's trials.
    Trials of(const Trials& whole) const { return slicing == nullptr ? whole : trialsOfSlice(whole, *slicing, value); }
};

/// The whole first; none if it is unlabelled.
std::vector<RowSubset> allSubsetsOf(const Population& population);
std::vector<RowSubset> subsetsAmong(const std::set<ValueScope>& scopes, const Population& population);
/// Refuses a scope that is unknown or unlabelled.
RowSubset subsetAt(const ValueScope& scope, const Populations& populations);

} // namespace gatehouse::sweep
