#include "core/sweep/table/Coverage.h"

#include <array>

namespace gatehouse::sweep {
namespace {

struct Covered {
    std::size_t scored = 0;
    std::size_t listed = 0;
};

using CoveredByClass = std::array<Covered, 2>; // negatives, positives

void countRow(CoveredByClass& covered, const RowSet& rows, std::uint32_t row) {
    Covered& own = covered.at(rows.data().populations.positive[row]);
    own.scored += rows.has(row) ? 1 : 0;
    ++own.listed;
}

std::optional<Shortfall> shortfallOf(const ValueScope& scope, const CoveredByClass& covered, double least) {
    const Covered all{covered[0].scored + covered[1].scored, covered[0].listed + covered[1].listed};
    for (const auto& [own, noun] : {std::pair{all, "row"}, {covered[1], "positive"}, {covered[0], "negative"}}) {
        if (all.scored == 0 || (own.listed > 0 && holds(1.0 * own.scored / own.listed, Operator::Below, least))) {
            return Shortfall{scope, fmt::format("its columns cover {} of the {} of {}; min_coverage is {}.", own.scored,
                                                counted(own.listed, noun), scope.text(), exact(least))};
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<Shortfall> thinPopulations(const RowSet& rows) {
    std::vector<Shortfall> found;
    for (const Population& population : rows.data().populations.list) {
        if (population.spec->isInline || rows.countIn(population) == population.size()) {
            continue;
        }
        CoveredByClass covered;
        for (std::uint32_t row = population.begin; row < population.end; ++row) {
            countRow(covered, rows, row);
        }
        if (auto shortfall = shortfallOf(population.scope, covered, rows.data().plan.minCoverage)) {
            found.push_back(std::move(*shortfall));
        }
    }
    return found;
}

std::vector<Shortfall> thinSlices(const RowSet& rows) {
    std::vector<Shortfall> found;
    for (const Population& population : rows.data().populations.list) {
        if (population.spec->isInline || rows.countIn(population) == population.size()) {
            continue;
        }
        for (const Slicing& slicing : population.slicings) {
            std::vector<CoveredByClass> covered(slicing.values.size());
            for (std::uint32_t i = 0; i < population.size(); ++i) {
                if (slicing.valueOfRow[i] != StringIndex::none) {
                    countRow(covered[slicing.valueOfRow[i]], rows, population.begin + i);
                }
            }
            for (std::uint32_t value = 0; value < covered.size(); ++value) {
                if (auto shortfall =
                        shortfallOf(population.scopeOf(slicing, value), covered[value], rows.data().plan.minCoverage)) {
                    found.push_back(std::move(*shortfall));
                }
            }
        }
    }
    return found;
}

} // namespace gatehouse::sweep
