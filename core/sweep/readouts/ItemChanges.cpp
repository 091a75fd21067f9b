#include "core/sweep/readouts/ItemChanges.h"

#include "core/sweep/table/RowSubset.h"

#include <cmath>

namespace gatehouse::sweep {
namespace {

double figureOfItem(ItemMetric::Form form, const ItemTerms& terms, std::uint32_t row) {
    switch (form) {
    case ItemMetric::Form::MacroF1: return terms.amounts[row] == terms.others[row] ? 1 : 0;
    case ItemMetric::Form::Ratio: return terms.amounts[row] == 0 ? 0 : terms.amounts[row] / terms.others[row];
    case ItemMetric::Form::Rmse: return std::sqrt(terms.amounts[row]);
    default: return terms.amounts[row];
    }
}

} // namespace

ItemChanges itemChangesOf(const LockedSweep& sweep, const std::string& row, const ValueKey& cell,
                          const std::string& against) {
    const Data& data = sweep.data();
    const RowSubset subset = sweep.shownSubset(cell.scope);
    const Population& population = *subset.population;
    const ItemMetric* metric = findNamed(data.plan.metrics, cell.metric);
    if (metric == nullptr) {
        throw Refusal(inQuotes(cell.metric) + " is not one of the plan's metrics.");
    }
    const LockedSweep::Pair pair = sweep.pairOf(row, against);
    const auto termsOf = [&](const std::string& name) -> const ItemTerms& {
        return sweep.modelOf(name).terms[static_cast<std::size_t>(metric - data.plan.metrics.data())];
    };
    const ItemTerms& own = termsOf(row);
    const ItemTerms& baseline = termsOf(pair.baselineName);
    ItemChanges changes{metric, metric->isOfClasses() || metric->form == ItemMetric::Form::Mean};
    for (std::uint32_t at = population.begin; at < population.end; ++at) {
        if (!pair.rows->has(at)) {
            continue;
        }
        ItemChange item{at, figureOfItem(metric->form, own, at), figureOfItem(metric->form, baseline, at)};
        // On the whole population, so that all its slices are spoken of alike.
        changes.isRightOrWrong =
            changes.isRightOrWrong && (item.own == 0 || item.own == 1) && (item.baseline == 0 || item.baseline == 1);
        if (subset.includes(at - population.begin, false)) {
            if (!holds(item.own, Operator::Equal, item.baseline) && item.own != item.baseline) {
                item.gain = metric->higherIsBetter ? item.own - item.baseline : item.baseline - item.own;
            }
            changes.better += item.gain > 0 ? 1 : 0;
            changes.worse += item.gain < 0 ? 1 : 0;
            changes.items.push_back(item);
        }
    }
    return changes;
}

std::string changesInWords(const ItemChanges& changes) {
    const auto number = [](std::size_t count) { return fmt::format("{}", fmt::group_digits(count)); };
    return fmt::format("{} {} and {} {}, of {}", changes.isRightOrWrong ? "fixes" : "improves",
                       counted(changes.better, "item"), changes.isRightOrWrong ? "breaks" : "worsens",
                       number(changes.worse), number(changes.items.size()));
}

std::string figureInWords(const ItemMetric& metric) {
    switch (metric.form) {
    case ItemMetric::Form::Wer: return "word errors";
    case ItemMetric::Form::Mae:
    case ItemMetric::Form::Rmse: return "absolute error";
    default: return metric.name;
    }
}

} // namespace gatehouse::sweep
