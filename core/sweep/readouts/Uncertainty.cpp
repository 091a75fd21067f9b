#include "core/sweep/readouts/Uncertainty.h"

#include "core/sweep/table/MeasureItems.h"
#include "core/sweep/table/Metrics.h"
#include "core/sweep/table/Resample.h"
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

/// The subsets are of one population.
void bootstrapSubsets(std::span<const RowSubset> subsets, const LockedSweep::Pair& pair, Job& job,
                      const CellVisitor& visit) {
    constexpr std::size_t heldAtOnce = 256;
    const Population& population = *subsets.front().population;
    const std::vector<Cost>& costs = pair.rows->data().plan.costs;
    std::array<Trials, 2> whole;
    job.runAll({[&] { pair.rows->sharedDraws(population, job); },
                [&] { whole[0] = pair.rows->trials(population, pair.scores); },
                [&] { whole[1] = pair.rows->trials(population, pair.baseline); }});
    const Draws& draws = pair.rows->sharedDraws(population, job);
    for (std::size_t first = 0; first < subsets.size(); first += heldAtOnce) {
        const auto some = subsets.subspan(first, std::min(heldAtOnce, subsets.size() - first));
        std::array<std::vector<Replicates>, 2> drawn;
        job.forEach(2, [&](std::size_t i) { drawn.at(i) = replicatesOfSubsets(some, whole.at(i), draws, costs, job); });
        job.forEach(some.size(), [&](std::size_t i) {
            for (std::size_t c = 0; c < drawn[0][i].cells.size(); ++c) {
                visit(cellOf(some[i].scope(), costs[c].name),
                      {std::move(drawn[0][i].cells[c]), std::move(drawn[1][i].cells[c])});
            }
        });
    }
}

void bootstrapItems(std::span<const RowSubset> subsets, const LockedSweep::Pair& pair, Job& job,
                    const CellVisitor& visit) {
    const Data& data = pair.rows->data();
    Extras wanted;
    std::ranges::transform(subsets, std::inserter(wanted.resampled, wanted.resampled.end()), &RowSubset::scope);
    Measured own = measureItems(pair.candidate.rule, *pair.rows, wanted, job);
    Measured baseline = measureItems(pair.baselineRule, *pair.rows, wanted, job);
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
                    reads_.push_back({read, ValueKey::parse(read)});
                    readsOfCell_[cellBehind(reads_.back().key)].push_back(reads_.size() - 1);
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

    std::set<ValueScope> scopes() const {
        std::set<ValueScope> found;
        for (const Read& read : reads_) {
            found.insert(read.key.scope);
        }
        return found;
    }

    /// Safe to call for different cells at once.
    void offer(const ValueKey& cell, CellDraws draws) {
        const auto readers = readsOfCell_.find(cell);
        if (readers == readsOfCell_.end()) {
            return;
        }
        for (std::vector<double>* side : {&draws.own, &draws.baseline}) {
            std::ranges::transform(*side, side->begin(), [&](double value) { return rounded(value, decimals_); });
        }
        const double sign = asLoss(cell, 1, declared_);
        for (const std::size_t place : readers->second) {
            Read& read = reads_[place];
            read.drawn = read.key.relation == Relation::Own ? draws.own : draws.baseline;
            if (read.key.relation == Relation::Delta) {
                std::ranges::transform(draws.baseline, draws.own, read.drawn.begin(),
                                       [&](double baseline, double own) { return sign * (baseline - own); });
            }
        }
    }

    /// Values that are no cells, such as a tightening's cause, stay as they are in `locked`.
    Verdict verdictIn(std::size_t replicate, const Values& locked) const {
        Values values;
        for (const Read& read : reads_) {
            values.set(read.name,
                       read.drawn.empty() ? locked.find(read.name).value_or(std::nan("")) : read.drawn[replicate]);
        }
        std::vector<GateResult> results(gates_.size());
        std::ranges::transform(gates_, results.begin(),
                               [&](const Gate& gate) { return evaluate(gate, names_, values); });
        return judge(results).verdict;
    }

private:
    struct Read {
        std::string name;
        ValueKey key;
        /// By replicate; empty unless its cell has been offered.
        std::vector<double> drawn;
    };

    int decimals_;
    Declared declared_;
    std::vector<Gate> gates_;
    NameList names_;
    std::vector<Read> reads_;
    std::map<ValueKey, std::vector<std::size_t>> readsOfCell_;
};

std::optional<double> shareOfHolding(const CellGates& gates, std::size_t replicates, const Values& locked, Job& job) {
    std::vector<Verdict> verdicts(replicates);
    job.forEach(verdicts.size(),
                [&](std::size_t replicate) { verdicts[replicate] = gates.verdictIn(replicate, locked); });
    const auto held = static_cast<double>(std::ranges::count(verdicts, Verdict::Pass));
    const auto failed = static_cast<double>(std::ranges::count(verdicts, Verdict::Fail));
    return held + failed > 0 ? std::optional(held / (held + failed)) : std::nullopt;
}

std::size_t countOfSlices(const Data& data) {
    std::size_t count = 0;
    for (const Population& population : data.populations.list) {
        for (const Slicing& slicing : population.slicings) {
            count += slicing.values.size();
        }
    }
    return count;
}

Uncertainty resampleRow(const LockedSweep& sweep, const std::string& row,
                        std::optional<std::set<ValueScope>> onlySlices, Job& job) {
    constexpr std::size_t fewSlices = 64;
    const LockedSweep::Pair pair = sweep.pairOf(row);
    const Plan& plan = sweep.data().plan;
    std::optional<CellGates> gates;
    if (!onlySlices || countOfSlices(sweep.data()) <= fewSlices) {
        gates.emplace(pair.candidate, sweep.data());
    }
    if (onlySlices && gates) {
        onlySlices->merge(gates->scopes());
    }
    Uncertainty result{.baselineName = pair.baselineName,
                       .replicates = plan.bootstrap.replicates,
                       .cellRules = gates ? gates->rules() : Names{},
                       .isOfItems = plan.isOfItems()};
    std::mutex mutex;
    const CellVisitor take = [&](const ValueKey& cell, CellDraws draws) {
        const CellInterval intervals{
            findNamed(plan.populations, cell.scope.name)->resample.inWords(), intervalOf(draws.own),
            betterOf(cell, plan.declared) == Better::Higher ? intervalOfDifference(draws.own, draws.baseline)
                                                            : intervalOfDifference(draws.baseline, draws.own)};
        if (gates) {
            gates->offer(cell, std::move(draws));
        }
        const std::scoped_lock lock(mutex);
        result.cells.emplace(cell, intervals);
    };
    for (const Population& population : sweep.data().populations.list) {
        std::vector<RowSubset> subsets = allSubsetsOf(population);
        const std::size_t leftOut = std::erase_if(subsets, [&](const RowSubset& subset) {
            return onlySlices && subset.slicing != nullptr && !onlySlices->contains(subset.scope());
        });
        if ((leftOut > 0 || !gates) && !result.onlySlices) {
            result.onlySlices = onlySlices;
        }
        if (plan.isOfItems() || population.hasCosts()) {
            job.stage("Resampling " + population.name);
            (plan.isOfItems() ? bootstrapItems : bootstrapSubsets)(subsets, pair, job, take);
        }
    }
    if (gates && !result.cellRules.empty()) {
        result.shareHolding =
            shareOfHolding(*gates, result.replicates, findNamed(sweep.report().rows, row)->values, job);
    }
    return result;
}

} // namespace

Uncertainty uncertaintyOf(const LockedSweep& sweep, const std::string& row, Job& job) {
    return resampleRow(sweep, row, std::nullopt, job);
}

Uncertainty firstUncertaintyOf(const LockedSweep& sweep, const std::string& row, std::set<ValueScope> slices,
                               Job& job) {
    return resampleRow(sweep, row, std::move(slices), job);
}

} // namespace gatehouse::sweep
