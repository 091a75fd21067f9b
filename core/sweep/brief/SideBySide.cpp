#include "core/sweep/brief/SideBySide.h"

#include "core/sweep/readouts/ItemChanges.h"
#include "core/sweep/table/Contest.h"
#include "core/sweep/table/Metrics.h"

#include <cmath>

namespace gatehouse::sweep {

std::optional<CellPair> pairOn(const ValueKey& cell, const Values& own, const Values& other, const Plan& plan) {
    const auto ours = own.find(cell);
    const auto theirs = other.find(cell);
    return ours && theirs
               ? std::optional(CellPair{cell, *ours, *theirs, betterOf(cell, plan.declared) == Better::Higher})
               : std::nullopt;
}

std::vector<CellPair> worseCells(const Values& own, const Values& other, const std::vector<ValueKey>& cells,
                                 const Plan& plan) {
    std::vector<CellPair> worse;
    for (const ValueKey& cell : cells) {
        if (const auto pair = pairOn(cell, own, other, plan); pair && holds(pair->gain(), Operator::Below, 0)) {
            worse.push_back(*pair);
        }
    }
    std::ranges::stable_sort(worse, {}, [&](const CellPair& pair) {
        return std::pair(plan.isOfItems() ? positionOfCell(pair.cell, plan) : 0, pair.gain());
    });
    return worse;
}

void dropSlicesOfWorseWholes(std::vector<CellPair>& worse, const std::string& atStake, const Plan& plan) {
    std::set<ValueKey> cells;
    std::ranges::transform(worse, std::inserter(cells, cells.end()), &CellPair::cell);
    std::erase_if(worse, [&](const CellPair& pair) {
        const ValueKey& cell = pair.cell;
        return plan.isOfItems() && cell.metric != atStake && !cell.scope.slices.empty() &&
               cells.contains(cellOf({cell.scope.name}, cell.metric));
    });
}

std::vector<ShippedErrors> errorsAsShipped(const Pairing& pair, const std::string& cost) {
    std::vector<ShippedErrors> all;
    for (const Population& population : pair.rows->data().populations.list) {
        const auto errorsOf = [&](const Measured& rule) -> ShippedErrors::OfRule {
            const OperatingPoint& point = rule.counts.at(population.scope).atThreshold;
            return {point.falseAlarms, point.misses, rule.values.find(actualCostOf(population.scope, cost))};
        };
        if (const auto own = pair.own.counts.find(population.scope); own != pair.own.counts.end()) {
            all.push_back({population.name, population.spec->isFit, pair.reads(population), cost, own->second.negatives,
                           own->second.positives, errorsOf(pair.own), errorsOf(pair.current)});
        }
    }
    std::ranges::stable_sort(
        all, {}, [](const ShippedErrors& errors) { return std::pair(errors.isFit, !errors.isReadByGates); });
    return all;
}

std::vector<MetricChanges> changesOfItems(const LockedSweep& sweep, const Pairing& pair) {
    const Data& data = pair.rows->data();
    std::vector<MetricChanges> all;
    std::vector<MetricChanges> unread;
    for (const Population& population : data.populations.list) {
        for (std::size_t m = 0; m < data.plan.metrics.size(); ++m) {
            const ValueKey cell = cellOf(population.scope, data.plan.metrics[m].name);
            if (const auto both = pairOn(cell, pair.own.values, pair.current.values, data.plan)) {
                const ItemChanges found = itemChangesOf(sweep, pair.candidate.name, cell);
                (pair.reads(population) ? all : unread)
                    .push_back({*both, static_cast<std::uint32_t>(found.items.size()),
                                static_cast<std::uint32_t>(found.better), static_cast<std::uint32_t>(found.worse),
                                found.isRightOrWrong});
            }
        }
    }
    std::ranges::move(unread, std::back_inserter(all));
    return all;
}

std::vector<Unanswered> unansweredIn(const Pairing& pair) {
    const Data& data = pair.rows->data();
    std::vector<Unanswered> all;
    for (const auto& [model, rule] :
         {std::pair{pair.candidate.name, pair.candidate.rule}, {currentName, data.plan.current}}) {
        const Column& column = data.column(rule.columns.front());
        for (const Population& population : data.populations.list) {
            const auto counted = column.unanswered.find(population.name);
            const auto lacked =
                std::ranges::count_if(population.part(column.scores), [](double term) { return std::isnan(term); });
            if (counted != column.unanswered.end() || lacked > 0) {
                all.push_back({model, population.name, counted == column.unanswered.end() ? 0 : counted->second,
                               static_cast<std::size_t>(lacked)});
            }
        }
    }
    return all;
}

} // namespace gatehouse::sweep
