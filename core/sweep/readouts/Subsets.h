// The subsets that a sweep's report measures: labelled populations and their slices, worst first.
#pragma once

#include "core/report/TradeOffs.h"
#include "core/sweep/plan/Plan.h"

namespace gatehouse::sweep {

struct Subset {
    ValueScope scope;
    double rows = 0;

    /// The field that cuts it; empty for a whole population.
    std::string field() const { return scope.slices.empty() ? "" : scope.slices.back().field; }
    /// So few rows that one or two errors move its cost a long way.
    bool isThin() const { return rows < 30; }
};

/// What a subset is measured by: a cost's or metric's name, "p_miss" or "p_fa"; as it is, or as its gain over CURRENT.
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
/// The costs or the metrics.
Names costNames(const Report& report);

/// False for an error rate of the class that a slice leaves whole, which says nothing of the slice.
bool isOwnMeasure(const std::string& word, const Subset& subset, const std::vector<PopulationSpec>& populations);

/// The populations whose rows can be looked into, in the order that the gates mention them.
std::vector<ValueScope> shownPopulations(const Report& report);

/// "false alarms", "even cost", or a metric's name.
std::string measureInWords(const std::string& word, bool isOfItems);
/// "12.3%", with one more decimal under 1%.
std::string percentOf(double share);
/// Where the row is worst among `subsets`, and how far its error rates as shipped lie apart on them.
std::string sourcesInWords(const Report& report, const Row& row, const std::vector<Subset>& subsets,
                           const SubsetMeasure& measure);

struct QualityAndExpense {
    std::string quality;
    /// Such as a latency or a price: less is better, and it needs no truth.
    std::string expense;
};

/// Two cells of the population that the gates mention first, if the plan has such metrics.
std::optional<QualityAndExpense> qualityAndExpense(const Plan& plan, const Report& report);

} // namespace gatehouse::sweep
