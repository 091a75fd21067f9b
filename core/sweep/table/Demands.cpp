#include "core/sweep/table/Demands.h"

#include "core/sweep/table/Metrics.h"

namespace gatehouse::sweep {
namespace {

bool demandsAGain(const Check& check) {
    const ValueKey key = ValueKey::parse(check.name);
    if (key.relation != Relation::Delta || !isCell(key) || key.statistic == Statistic::SmallestGain) {
        return false;
    }
    return key.statistic == Statistic::Luck || (check.op == Operator::Above && check.bar >= 0) ||
           (check.op == Operator::AtLeast && check.bar > 0);
}

} // namespace

bool isCell(const ValueKey& key) {
    return metricOf(key) != nullptr && metricOf(key)->isCell();
}

bool liesIn(const ValueKey& key, const Population& population) {
    const auto& cuts = population.scope.slices;
    return key.scope.name == population.scope.name && key.scope.slices.size() >= cuts.size() &&
           std::equal(cuts.begin(), cuts.end(), key.scope.slices.begin());
}

std::vector<const Check*> decidingChecksOf(const Row& row) {
    std::vector<const Check*> checks;
    for (const GateResult& gate : row.gates) {
        for (const RuleResult& rule : gate.decides ? std::span(gate.rules) : std::span<const RuleResult>()) {
            std::ranges::transform(rule.checks, std::back_inserter(checks), [](const Check& check) { return &check; });
        }
    }
    return checks;
}

std::vector<const Check*> demandsOn(const Row& row) {
    std::vector<const Check*> demands = decidingChecksOf(row);
    std::erase_if(demands, [](const Check* check) { return !demandsAGain(*check); });
    return demands;
}

std::vector<const Population*> populationsJudging(const Row& row, const Populations& populations) {
    enum Weight : std::uint8_t { Fit, Shown, FitRead, Read, Demanded };
    std::map<const Population*, Weight> weights;
    for (const Population& population : populations.list) {
        if (population.spec->labelled && row.values.find(rowsOf(population.scope))) {
            weights[&population] = population.spec->isFit ? Fit : Shown;
        }
    }
    for (const Check* check : decidingChecksOf(row)) {
        const ValueKey key = ValueKey::parse(check->name);
        for (auto& [population, weight] : weights) {
            if (liesIn(key, *population)) {
                weight = std::max(weight, population->spec->isFit ? FitRead : (demandsAGain(*check) ? Demanded : Read));
            }
        }
    }
    std::vector<const Population*> judging;
    Weight most = Fit;
    for (const auto& [population, weight] : weights) {
        if (weight > most) {
            judging.clear();
            most = weight;
        }
        if (weight == most) {
            judging.push_back(population);
        }
    }
    return judging;
}

} // namespace gatehouse::sweep
