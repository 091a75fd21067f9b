#include "core/sweep/table/MeasureItems.h"

#include "core/sweep/data/Outputs.h"
#include "core/sweep/table/Contest.h"
#include "core/sweep/table/Metrics.h"

namespace gatehouse::sweep {
namespace {

Replicates drawItems(const std::vector<ItemSeries>& metrics, const Indexes& items, const Draws& draws, Job& job) {
    const Trials unscored{.positive = std::vector<std::uint8_t>(items.size()), .rows = items};
    Replicates drawn{whyNoInterval(unscored, draws.groups(), false)};
    for (std::size_t m = 0; m < metrics.size() && drawn.whyNone.empty(); ++m) {
        drawn.cells.push_back(replicatesOn(metrics[m], items, draws, job));
    }
    return drawn;
}

} // namespace

std::vector<Indexes> itemsBySubset(const Population& population, const RowSet& rows) {
    std::vector<Indexes> all{rows.items(population).rows};
    for (const Slicing& slicing : population.slicings) {
        const std::size_t first = all.size();
        all.resize(first + slicing.values.size());
        for (const std::uint32_t row : all.front()) {
            if (slicing.valueOfRow[row] != StringIndex::none) {
                all[first + slicing.valueOfRow[row]].push_back(row);
            }
        }
    }
    return all;
}

Measured measureItems(const Rule& rule, const RowSet& rows, const Extras& extras, Job& job) {
    const Data& data = rows.data();
    Measured measured;
    for (const Population& population : data.populations.list) {
        if (rows.countIn(population) == 0) {
            continue;
        }
        std::vector<ItemSeries> metrics(data.plan.metrics.size());
        for (std::size_t m = 0; m < metrics.size(); ++m) {
            metrics[m] = seriesOf(data.column(rule.columns.front()), data.plan, m, population);
        }
        const std::vector<RowSubset> subsets = allSubsetsOf(population);
        const std::vector<Indexes> items = itemsBySubset(population, rows);
        for (std::size_t i = 0; i < subsets.size(); ++i) {
            const ValueScope scope = subsets[i].scope();
            SliceResult found{.ownRows = static_cast<std::uint32_t>(items[i].size())};
            std::ranges::transform(metrics, std::back_inserter(found.cells),
                                   [&](const ItemSeries& metric) { return valueOn(metric, items[i]); });
            measureFamily(Metric::Family::Detection, {{&population, scope}, found, &rows}, {}, measured.values);
            if (extras.resampled.contains(scope)) {
                measured.replicates[scope] = drawItems(metrics, items[i], rows.sharedDraws(population, job), job);
            }
        }
    }
    return measured;
}

std::vector<double> gainsOfExchangedItems(const Rule& baseline, const Rule& rule, const RowSet& rows,
                                          const ValueKey& cell, Job& job) {
    const Data& data = rows.data();
    const RowSubset subset = subsetAt(cell.scope, data.populations);
    const Population& population = *subset.population;
    // The coins belong to the population's groups, whichever items a rival lacks.
    const Indexes labels = population.groups.empty() ? firstIndexes(population.size()) : population.groups;
    const Draws dealt({labels, std::ranges::max(labels) + 1}, data.plan.bootstrap, Draws::enoughGroups);
    Indexes items = rows.items(population).rows;
    std::erase_if(items, [&](std::uint32_t row) { return !subset.includes(row, false); });
    const auto of = [&](const Rule& model) {
        return seriesOf(data.column(model.columns.front()), data.plan, positionOfCell(cell, data.plan), population);
    };
    std::vector<double> gains =
        differencesOfExchanges(of(baseline), of(rule), items, dealt.groups(), data.plan.bootstrap, job);
    const double sign = asLoss(cell, 1, data.plan.declared);
    std::ranges::transform(gains, gains.begin(), [&](double difference) { return sign * difference; });
    return gains;
}

} // namespace gatehouse::sweep
