#include "core/sweep/readouts/Uncertainty.h"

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
        for (std::size_t c = 0; c < own.minCosts.size(); ++c) {
            visit(cellOf(subsets[system / 2].scope(), plan.costs[c].name),
                  {std::move(own.minCosts[c]), std::move(baseline.minCosts[c])});
        }
    };
    bootstrap({2 * subsets.size(), trialsOf, take}, population.drawsOf(whole[0], plan.bootstrap), plan.costs, job);
}

/// The row's deciding gates, cut down to the rules that read nothing but cells.
class CellGates {
public:
    CellGates(const Candidate& candidate, const Data& data) : decimals_(data.plan.decimals) {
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
                    const ValueKey key = ValueKey::parse(read);
                    return cells.contains(key.relation == Relation::Delta ? key.as(Relation::Own) : key);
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
        if (names_.has(cell.text()) || names_.has(cell.as(Relation::Delta).text())) {
            draws_.emplace(cell, std::move(draws));
        }
    }

    /// Values that are no cells, such as a tightening's cause, stay as they are in `locked`.
    Verdict verdictIn(std::size_t replicate, const Values& locked) const {
        Values values;
        for (const ValueKey& key : read_) {
            const bool isGain = key.relation == Relation::Delta;
            const auto draws = draws_.find(isGain ? key.as(Relation::Own) : key);
            if (draws == draws_.end()) {
                values.set(key, locked.find(key).value_or(std::nan("")));
                continue;
            }
            const double own = rounded(draws->second.own[replicate], decimals_);
            values.set(key, isGain ? rounded(draws->second.baseline[replicate], decimals_) - own : own);
        }
        std::vector<GateResult> results(gates_.size());
        std::ranges::transform(gates_, results.begin(),
                               [&](const Gate& gate) { return evaluate(gate, names_, values); });
        return judge(results).verdict;
    }

private:
    int decimals_;
    std::vector<Gate> gates_;
    NameList names_;
    std::vector<ValueKey> read_;
    std::map<ValueKey, CellDraws> draws_;
};

} // namespace

Uncertainty uncertaintyOf(const LockedSweep& sweep, const std::string& row, Job& job) {
    const LockedSweep::Pair pair = sweep.pairOf(row);
    CellGates gates(pair.candidate, sweep.data());
    Uncertainty result{pair.baselineName, {}, sweep.data().plan.bootstrap.replicates, gates.rules()};
    std::mutex mutex;
    for (const Population& population : sweep.data().populations.list) {
        if (population.hasCosts()) {
            job.stage("Resampling " + population.name);
            bootstrapPopulation(population, pair, job, [&](const ValueKey& cell, CellDraws draws) {
                const CellInterval intervals{population.spec->resample.inWords(), intervalOf(draws.own),
                                             intervalOfDifference(draws.baseline, draws.own)};
                const std::scoped_lock lock(mutex);
                result.cells.emplace(cell, intervals);
                gates.offer(cell, std::move(draws));
            });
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
