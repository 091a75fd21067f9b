#include "core/sweep/readouts/Uncertainty.h"

#include "core/sweep/table/ValueNames.h"

#include <set>

namespace gatehouse::sweep {
namespace {

struct CellDraws {
    std::vector<double> own;
    std::vector<double> baseline;
};

using CellVisitor = std::function<void(const std::string& cell, CellDraws draws)>;

void bootstrapPopulation(const Population& population, const LockedSweep::Pair& pair, Job& job,
                         const CellVisitor& visit) {
    const Plan& plan = pair.rows->data().plan;
    const Trials own = pair.rows->trials(population, pair.scores);
    const Trials baseline = pair.rows->trials(population, pair.baseline);
    const Groups groups = groupsOf(own, population.groups);
    if (!whyNoInterval(own, groups).empty()) {
        return;
    }
    Names parts{population.name};
    std::vector<Trials> held{own, baseline};
    std::size_t heldSize = 0;
    const auto drawHeld = [&] {
        std::vector<const Trials*> systems(held.size());
        std::ranges::transform(held, systems.begin(), [](const Trials& trials) { return &trials; });
        auto costs = bootstrapMinCosts(systems, groups, plan.costs, plan.bootstrap, job);
        for (std::size_t p = 0; p < parts.size(); ++p) {
            for (std::size_t c = 0; c < plan.costs.size(); ++c) {
                visit(parts[p] + "." + plan.costs[c].name,
                      {std::move(costs[2 * p][c]), std::move(costs[2 * p + 1][c])});
            }
        }
        parts.clear();
        held.clear();
        heldSize = 0;
    };
    for (const Slicing& slicing : population.slicings) {
        for (std::uint32_t value = 0; value < slicing.values.size(); ++value) {
            job.checkpoint();
            // Each slice copies the uncut class, so slices go in batches; the seed gives every batch the same draws.
            constexpr std::size_t batchSize = 4'000'000;
            if (heldSize > batchSize) {
                drawHeld();
            }
            if (Trials slice = trialsOfSlice(own, slicing, value); whyNoInterval(slice, groups).empty()) {
                heldSize += slice.size() + plan.bootstrap.replicates * plan.costs.size();
                parts.push_back(cutName(population.name, slicing.field, slicing.values[value]));
                held.push_back(std::move(slice));
                held.push_back(trialsOfSlice(baseline, slicing, value));
            }
        }
    }
    drawHeld();
}

std::string withoutDelta(const std::string& name) {
    return name.substr(name.starts_with("delta.") ? 6 : 0);
}

/// The row's deciding gates, cut down to the rules that read nothing but cells.
class CellGates {
public:
    CellGates(const Candidate& candidate, const Data& data) : decimals_(data.plan.decimals) {
        const ValueNames valueNames(data);
        const NameList all = valueNames.of(candidate, roleOf(candidate));
        const std::set<std::string> cells(valueNames.cells().begin(), valueNames.cells().end());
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
                    return cells.contains(withoutDelta(read));
                });
            });
            for (const std::string& read : namesIn(gate)) {
                names_.add(read);
                read_.insert(withoutDelta(read));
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

    void offer(const std::string& cell, CellDraws draws) {
        if (read_.contains(cell)) {
            draws_.emplace(cell, std::move(draws));
        }
    }

    /// Values that are no cells, such as a tightening's cause, stay as they are in `locked`.
    Verdict verdictIn(std::size_t replicate, const Values& locked) const {
        Values values;
        for (const std::string& name : names_.all()) {
            const auto draws = draws_.find(withoutDelta(name));
            if (draws == draws_.end()) {
                values.set(name, locked.find(name).value_or(std::nan("")));
                continue;
            }
            const double own = rounded(draws->second.own[replicate], decimals_);
            values.set(name, name == draws->first ? own : rounded(draws->second.baseline[replicate], decimals_) - own);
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
    std::set<std::string> read_;
    std::map<std::string, CellDraws> draws_;
};

} // namespace

Uncertainty uncertaintyOf(const LockedSweep& sweep, const std::string& row, Job& job) {
    const LockedSweep::Pair pair = sweep.pairOf(row);
    CellGates gates(pair.candidate, sweep.data());
    Uncertainty result{pair.baselineName, {}, sweep.data().plan.bootstrap.replicates, gates.rules()};
    for (const Population& population : sweep.data().populations.list) {
        if (population.hasCosts()) {
            job.stage("Resampling " + population.name);
            bootstrapPopulation(population, pair, job, [&](const std::string& cell, CellDraws draws) {
                result.cells.push_back({cell, population.spec->resample, intervalOf(draws.own),
                                        intervalOfDifference(draws.baseline, draws.own)});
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
