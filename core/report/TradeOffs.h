// What a locked report says about trade-offs: fronts, bars, dominance, and the rule nearest its bar.
#pragma once

#include "core/report/Report.h"
#include "core/stats/Pareto.h"

namespace gatehouse {

struct Measure {
    std::string name;
    Better better = Better::Unknown;
};

/// The direction in which the gates push the value.
Better betterByGates(const Report& report, const std::string& name);
/// The report's columns, with those that the gates mention first.
Names mostGatedFirst(const Report& report);

struct Scatter {
    /// The rows that have both values, and where they lie.
    std::vector<const Row*> rows;
    std::vector<PlanePoint> points;
    /// Positions in `points`, along the front of the rows that could be chosen: the passers and CURRENT. Both fronts
    /// are empty unless both directions are known.
    std::vector<std::size_t> front;
    std::vector<std::size_t> frontOfAll;
};

Scatter scatterOf(const Report& report, const Measure& x, const Measure& y);

struct Bar {
    std::string rule;
    Operator op = Operator::AtLeast;
    double at = 0;
};

/// Where the row's deciding rules hold the value `name`, also through its delta, which is above 0 if better.
std::vector<Bar> barsOn(const Row& row, const std::string& name, Better better = Better::Lower);

/// How one row stands to another over some measures. A measure that either lacks takes no part.
struct Matchup {
    const Row* rival = nullptr;
    Names betterIn;
    Names worseIn;
    Names lacking;

    bool dominates() const { return !betterIn.empty() && worseIn.empty() && lacking.empty(); }
    bool isDominated() const { return betterIn.empty() && !worseIn.empty() && lacking.empty(); }
};

/// Against every other row that has values, in the report's order.
std::vector<Matchup> matchupsOf(const Report& report, const Row& row, const std::vector<Measure>& measures);

struct NearestRule {
    std::string rule;
    /// The comparison on which the rule turns.
    Check check;
};

/// Of a failing row's failed rules, or else of all its deciding ones, the one with the least margin.
std::optional<NearestRule> nearestRule(const Row& row);
/// The failing row whose failed rules miss their bars by the least, all told; null if none fails.
const Row* closestMiss(const std::vector<Row>& rows);
/// The row that a reader wants first: the pick, a passer, or else the closest miss. Null if there are no rows.
const Row* mostTellingRow(const Report& report);

} // namespace gatehouse
