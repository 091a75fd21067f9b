#include "core/sweep/readouts/Uncertainty.h"

#include "core/sweep/table/MeasureItems.h"
#include "core/sweep/table/Metrics.h"
#include "core/sweep/table/RowSubset.h"
#include "core/sweep/table/ValueNames.h"

#include <set>

namespace gatehouse::sweep {
namespace {

struct CellDraws {
    std::vector<double> own;
    std::vector<double> baseline;
};

using CellVisitor = std::function<void(const ValueKey& cell, CellDraws draws)>;

void bootstrapPopulation(const Population& population, const LockedSweep::Pair& pair, Job& job,
                         const CellVisitor& visit) {
    const Plan& plan = pair.rows->data().plan;
    const std::array whole{pair.rows->trials(population, pair.scores), pair.rows->trials(population, pair.baseline)};
    const std::vector<RowSubset> subsets = allSubsetsOf(population);
    // Each subset is two systems, the row and its baseline, which are handed on once both are there.
    std::mutex mutex;
    std::map<std::size_t, Replicates> waiting;
    const auto trialsOf = [&](std::size_t system) { return subsets[system / 2].of(whole.at(system % 2)); };
    const auto take = [&](std::size_t system, const Trials&, Replicates drawn) {
        std::unique_lock lock(mutex);
        auto other = waiting.extract(system ^ 1U);
        if (other.empty()) {
            waiting.emplace(system, std::move(drawn));
            return;
        }
        lock.unlock();
        auto [own, baseline] = system % 2 == 0 ? std::tie(drawn, other.mapped()) : std::tie(other.mapped(), drawn);
        for (std::size_t c = 0; c < own.cells.size(); ++c) {
            visit(cellOf(subsets[system / 2].scope(), plan.costs[c].name),
                  {std::move(own.cells[c]), std::move(baseline.cells[c])});
        }
    };
    bootstrap({2 * subsets.size(), trialsOf, take}, population.drawsOf(whole[0], plan.bootstrap), plan.costs, job);
}

void bootstrapItems(const LockedSweep::Pair& pair, Job& job, const CellVisitor& visit) {
    const Data& data = pair.rows->data();
    Extras everything;
    for (const Population& population : data.populations.list) {
        for (const RowSubset& subset : allSubsetsOf(population)) {
            everything.resampled.insert(subset.scope());
        }
    }
    Measured own = measureItems(pair.candidate.rule, *pair.rows, everything, job);
    Measured baseline = measureItems(pair.baselineRule, *pair.rows, everything, job);
    for (auto& [scope, drawn] : own.replicates) {
        for (std::size_t m = 0; m < drawn.cells.size(); ++m) {
            visit(cellOf(scope, data.plan.metrics[m].name),
                  {std::move(drawn.cells[m]), std::move(baseline.replicates.at(scope).cells.at(m))});
        }
    }
}

/// The cell whose draws give a value; any other value's own key.
ValueKey cellBehind(const ValueKey& key) {
    return key.relation == Relation::Delta || key.relation == Relation::Current ? key.as(Relation::Own) : key;
}

/// The row's deciding gates, cut down to the rules that read nothing but cells.
class CellGates {
public:
    CellGates(const Candidate& candidate, const Data& data)
        : decimals_(data.plan.decimals), declared_(data.plan.declared) {
        const ValueNames valueNames(data);
        const NameList& all = valueNames.deciding().of(candidate, roleOf(candidate));
        const std::set<ValueKey> cells(valueNames.cells().begin(), valueNames.cells().end());
        const auto namesIn = [&](const Gate& gate) {
            Names found;
            for (const std::string& pattern : gate.mentions()) {
                std::ranges::copy(all.matching(pattern), std::back_inserter(found));
            }
            return found;
        };
        for (const std::string& name : candidate.gates) {
            Gate& gate = gates_.emplace_back(*findNamed(data.plan.gates, name));
            std::erase_if(gate.rules, [&](const GateRule& rule) {
                return !std::ranges::all_of(namesIn({.rules = {rule}}), [&](const std::string& read) {
                    return cells.contains(cellBehind(ValueKey::parse(read)));
                });
            });
            for (const std::string& read : namesIn(gate)) {
                if (names_.add(read)) {
                    read_.push_back(ValueKey::parse(read));
                }
            }
        }
    }

    Names rules() const {
        Names found;
        for (const Gate& gate : gates_) {
            for (const GateRule& rule : gate.rules) {
                found.push_back(gate.name + "/" + rule.name);
            }
        }
        return found;
    }

    void offer(const ValueKey& cell, CellDraws draws) {
        if (names_.has(cell.text()) || names_.has(cell.as(Relation::Delta).text()) ||
            names_.has(cell.as(Relation::Current).text())) {
            draws_.emplace(cell, std::move(draws));
        }
    }

    /// Values that are no cells, such as a tightening's cause, stay as they are in `locked`.
    Verdict verdictIn(std::size_t replicate, const Values& locked) const {
        Values values;
        for (const ValueKey& key : read_) {
            const auto draws = draws_.find(cellBehind(key));
            if (draws == draws_.end()) {
                values.set(key, locked.find(key).value_or(std::nan("")));
                continue;
            }
            const double own = rounded(draws->second.own[replicate], decimals_);
            const double baseline = rounded(draws->second.baseline[replicate], decimals_);
            values.set(key, key.relation == Relation::Delta ? asLoss(draws->first, baseline - own, declared_)
                                                            : (key.relation == Relation::Own ? own : baseline));
        }
        std::vector<GateResult> results(gates_.size());
        std::ranges::transform(gates_, results.begin(),
                               [&](const Gate& gate) { return evaluate(gate, names_, values); });
        return judge(results).verdict;
    }

private:
    int decimals_;
    Declared declared_;
    std::vector<Gate> gates_;
    NameList names_;
    std::vector<ValueKey> read_;
    std::map<ValueKey, CellDraws> draws_;
};

} // namespace

Uncertainty uncertaintyOf(const LockedSweep& sweep, const std::string& row, Job& job) {
    const LockedSweep::Pair pair = sweep.pairOf(row);
    CellGates gates(pair.candidate, sweep.data());
    const Plan& plan = sweep.data().plan;
    Uncertainty result{pair.baselineName, {}, plan.bootstrap.replicates, gates.rules(), {}, plan.isOfItems()};
    std::mutex mutex;
    const CellVisitor take = [&](const ValueKey& cell, CellDraws draws) {
        const CellInterval intervals{
            findNamed(plan.populations, cell.scope.name)->resample.inWords(), intervalOf(draws.own),
            betterOf(cell, plan.declared) == Better::Higher ? intervalOfDifference(draws.own, draws.baseline)
                                                            : intervalOfDifference(draws.baseline, draws.own)};
        const std::scoped_lock lock(mutex);
        result.cells.emplace(cell, intervals);
        gates.offer(cell, std::move(draws));
    };
    if (plan.isOfItems()) {
        job.stage("Resampling");
        bootstrapItems(pair, job, take);
    }
    for (const Population& population : sweep.data().populations.list) {
        if (!plan.isOfItems() && population.hasCosts()) {
            job.stage("Resampling " + population.name);
            bootstrapPopulation(population, pair, job, take);
        }
    }
    std::vector<Verdict> verdicts(result.cellRules.empty() ? 0 : result.replicates);
    const Values& locked = findNamed(sweep.report().rows, row)->values;
    job.forEach(verdicts.size(),
                [&](std::size_t replicate) { verdicts[replicate] = gates.verdictIn(replicate, locked); });
    const auto held = static_cast<double>(std::ranges::count(verdicts, Verdict::Pass));
    const auto failed = static_cast<double>(std::ranges::count(verdicts, Verdict::Fail));
    result.shareHolding = held + failed > 0 ? std::optional(held / (held + failed)) : std::nullopt;
    return result;
}

} // namespace gatehouse::sweep
