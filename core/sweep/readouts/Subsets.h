// The subsets that a sweep's report measures: labelled populations and their slices, worst first.
#pragma once

#include "core/report/TradeOffs.h"

namespace gatehouse::sweep {

struct Subset {
    ValueScope scope;
    double rows = 0;

    /// The field that cuts it; empty for a whole population.
    std::string field() const { return scope.slices.empty() ? "" : scope.slices.back().field; }
    /// So few rows that one or two errors move its cost a long way.
    bool isThin() const { return rows < 30; }
};

/// What a subset is measured by: a cost's name, "p_miss" or "p_fa"; as it is, or as its gain over CURRENT.
struct SubsetMeasure {
    std::string word;
    bool asDelta = false;

    ValueKey keyOf(const Subset& subset) const {
        return {.scope = subset.scope, .metric = word, .relation = asDelta ? Relation::Delta : Relation::Own};
    }
};

/// The subsets for which some row has the measure, worst for `row` first. `field` keeps only that field's slices.
std::vector<Subset> subsetsOf(const Report& report, const Row& row, const SubsetMeasure& measure,
                              const std::string& field = "");
/// The fields that slice some population, in the report's order.
Names slicedFields(const Report& report);
Names costNames(const Report& report);

} // namespace gatehouse::sweep
