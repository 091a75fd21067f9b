#include "core/sweep/brief/Aim.h"

#include "core/sweep/table/Contest.h"
#include "core/sweep/table/Demands.h"

namespace gatehouse::sweep {
namespace {

/// One check, as the gain over CURRENT that just meets it.
struct Ask {
    ValueKey cell;
    /// Below 0 if it allows a loss.
    double gain = 0;
    bool isDemand = false;
    bool isOnInterval = false;
};

std::optional<Ask> askOf(const Check& check, const Row& row, const Plan& plan) {
    const ValueKey key = ValueKey::parse(check.name);
    const ValueKey cell = key.base();
    const auto own = row.values.find(cell);
    const auto gained = row.values.find(cell.as(Relation::Delta));
    const bool isGain = key.relation == Relation::Delta;
    if (!isCell(key) || !check.bar || !own || !gained || (!isGain && key.relation != Relation::Own) ||
        key.statistic == Statistic::SmallestGain) {
        return std::nullopt;
    }
    if (key.statistic == Statistic::Luck || key.statistic == Statistic::ShareBetter) {
        return key.statistic == Statistic::Luck || *check.bar > 0.5 ? std::optional(Ask{cell, 0, true}) : std::nullopt;
    }
    const bool isFloor = check.op == Operator::AtLeast || check.op == Operator::Above;
    if (check.op == Operator::Equal || isFloor != (betterOf(key, plan.declared) == Better::Higher)) {
        return std::nullopt;
    }
    const double gain = rounded(isGain ? *check.bar : *gained + asLoss(cell, *own - *check.bar, plan.declared), 10);
    const bool isStrict = check.op == Operator::Above || check.op == Operator::Below;
    return Ask{cell, gain, gain > 0 || (gain == 0 && isStrict), key.statistic != Statistic::Estimate};
}

std::vector<Ask> asksOf(const Row& row, const Plan& plan) {
    std::vector<Ask> asks;
    for (const Check* check : decidingChecksOf(row)) {
        if (auto ask = askOf(*check, row, plan)) {
            asks.push_back(std::move(*ask));
        }
    }
    return asks;
}

bool demandsOnMetric(const std::vector<Ask>& asks, const ValueKey& cell) {
    return std::ranges::any_of(asks, [&](const Ask& ask) { return ask.isDemand && ask.cell.metric == cell.metric; });
}

std::optional<ValueKey> cellOfDecision(const ValueNames& names, const Plan& plan) {
    const Names cells = names.decisionCells();
    return plan.decision.isDeclared() && cells.size() == 1 && isCell(ValueKey::parseOwn(cells.front()))
               ? std::optional(ValueKey::parseOwn(cells.front()))
               : std::nullopt;
}

/// The first on which a rule demands a gain; or else one of the first rows that the gates read, if possible outside
/// the fit population.
ValueKey cellOfGates(const Row& row, const ValueNames& names, const Data& data) {
    for (const Check* demand : demandsOn(row)) {
        if (ValueKey cell = ValueKey::parse(demand->name).base();
            contains(names.cells(), cell)) { // not a held-back one
            return cell;
        }
    }
    const std::vector<ValueKey> read = names.decidingFor(data.plan.candidateOfRow(row.name));
    const auto firstRead = [&](const ValueKey& cell) {
        return std::ranges::find(read, cell.scope, &ValueKey::scope) - read.begin();
    };
    return std::ranges::min(names.deciding().cells(), {}, [&](const ValueKey& cell) {
        return std::pair(cell.scope.name == data.populations.fit().scope.name, firstRead(cell));
    });
}

/// "More accurate, at up to twice the price" has the same shape as "cheaper, and nearly as accurate". So only a metric
/// that comes before the gain's is held: those of quality come first, and otherwise the plan's order decides.
std::optional<Aim::Held> heldBeside(const std::optional<ValueKey>& gainOn, const std::vector<Ask>& asks,
                                    const Plan& plan) {
    const auto placeOf = [&](const ValueKey& cell) {
        const std::size_t position = positionOfCell(cell, plan);
        return std::pair(!plan.metrics[position].higherIsBetter && !plan.metrics[position].needsTruth(), position);
    };
    std::vector<Ask> bounds;
    std::ranges::copy_if(asks, std::back_inserter(bounds), [&](const Ask& ask) {
        return !demandsOnMetric(asks, ask.cell) && ask.cell.scope.slices.empty() &&
               (!gainOn || placeOf(ask.cell) < placeOf(*gainOn));
    });
    if (bounds.empty()) {
        return std::nullopt;
    }
    const Ask first = std::ranges::min(
        bounds, {}, [&](const Ask& ask) { return std::tuple(placeOf(ask.cell), !ask.isOnInterval, -ask.gain); });
    return Aim::Held{first.cell, std::abs(first.gain)};
}

} // namespace

Aim aimOf(const Row& row, const ValueNames& names, const Data& data) {
    const Plan& plan = data.plan;
    std::optional<ValueKey> gainOn = cellOfDecision(names, plan);
    std::vector<Ask> asks = plan.isOfItems() ? asksOf(row, plan) : std::vector<Ask>{};
    std::erase_if(asks, [&](const Ask& ask) { return !contains(names.cells(), ask.cell); }); // held-back ones
    const auto demand = std::ranges::find_if(asks, &Ask::isDemand);
    // The decision only chooses among passers, and may do so by another metric than the one that they must gain in.
    if (demand != asks.end() && (!gainOn || !demandsOnMetric(asks, *gainOn))) {
        gainOn = demand->cell;
    }
    if (const auto held = gainOn ? heldBeside(gainOn, asks, plan) : std::nullopt) {
        return {*gainOn, held};
    }
    if (const auto held = heldBeside({}, asks, plan); held && demand == asks.end() && !checksOnEvidence(row).empty()) {
        return {held->cell, held};
    }
    return {gainOn ? *gainOn : cellOfGates(row, names, data)};
}

double gainDemanded(const Row& row, const ValueKey& cell, const Plan& plan) {
    double most = 0;
    for (const Ask& ask : asksOf(row, plan)) {
        most = ask.cell == cell && !ask.isOnInterval ? std::max(most, ask.gain) : most;
    }
    return most;
}

std::vector<const Check*> checksOnEvidence(const Row& row) {
    std::vector<const Check*> checks = decidingChecksOf(row);
    std::erase_if(checks, [](const Check* check) { return ValueKey::parse(check->name).scope.name != evidenceScope; });
    return checks;
}

} // namespace gatehouse::sweep
