#include "core/sweep/table/Contest.h"

#include "core/stats/Luck.h"
#include "core/sweep/table/AcrossSlices.h"
#include "core/sweep/table/MeasureItems.h"
#include "core/sweep/table/Metrics.h"
#include "core/sweep/table/RowSubset.h"

namespace gatehouse::sweep {
namespace {

bool isOfBootstrap(Statistic statistic) {
    return statistic >= Statistic::P5 && statistic <= Statistic::ShareBetter;
}

double figureOf(const Interval& interval, Statistic statistic) {
    constexpr int digits = 14; // drops the noise of subtracting equal costs
    switch (statistic) {
    case Statistic::P5: return rounded(interval.p5, digits);
    case Statistic::P50: return rounded(interval.p50, digits);
    case Statistic::P95: return rounded(interval.p95, digits);
    default: return interval.shareAboveZero;
    }
}

double derivedEstimate(const ValueKey& key, const Measured& own, const Measured& baseline, const Data& data) {
    const Plan& plan = data.plan;
    const ValueKey base = key.base();
    const auto valueIn = [&](const Measured& rule) {
        return isAcrossSlices(base) ? valueAcrossSlices(base, rule.values, data)
                                    : rule.values.find(base).value_or(std::nan(""));
    };
    if (key.relation == Relation::Own || key.relation == Relation::Current) {
        return valueIn(key.relation == Relation::Own ? own : baseline);
    }
    const double gain = asLoss(base, valueIn(baseline) - valueIn(own), plan.declared);
    return rounded(gain, metricOf(base)->digits == Metric::Digits::Rounded ? plan.decimals : 12);
}

/// Each contest's gains in every trial, by cell. They mean nothing where it lacks the cell.
std::vector<std::vector<std::vector<double>>> gainsOn(const Population& population,
                                                      const std::vector<Contest>& contests,
                                                      const std::vector<ValueKey>& cells, Job& job) {
    const Data& data = contests.front().rows->data();
    // The coins belong to the population's groups, whichever rows a rival lacks.
    const Indexes labels = population.groups.empty() ? firstIndexes(population.size()) : population.groups;
    const Groups groups{labels, std::ranges::max(labels) + 1};
    std::vector gains(cells.size(), std::vector<std::vector<double>>(contests.size()));
    if (data.plan.isOfItems()) {
        job.forEach(cells.size() * contests.size(), [&](std::size_t task) {
            const Contest& contest = contests[task % contests.size()];
            gains[task / contests.size()][task % contests.size()] = gainsOfExchangedItems(
                *contest.baseline, *contest.rule, *contest.rows, cells[task / contests.size()], job);
        });
        return gains;
    }
    constexpr std::size_t rowsInABatch = 2'000'000;
    const std::size_t batch = std::max<std::size_t>(2, rowsInABatch / population.size());
    for (std::size_t first = 0; first < contests.size(); first += batch) {
        std::vector<PooledRanks> whole(std::min(batch, contests.size() - first));
        job.forEach(whole.size(), [&](std::size_t i) {
            const Contest& contest = contests[first + i];
            const auto trialsOf = [&](const Rule* rule) {
                return contest.rows->trials(population, score(*rule, *contest.rows).scores);
            };
            whole[i] = pooledRanks(trialsOf(contest.baseline), trialsOf(contest.rule));
        });
        for (std::size_t c = 0; c < cells.size(); ++c) {
            const RowSubset subset = subsetAt(cells[c].scope, data.populations);
            std::vector<PooledRanks> own(subset.slicing == nullptr ? 0 : whole.size());
            job.forEach(own.size(), [&](std::size_t i) {
                std::ranges::copy_if(whole[i], std::back_inserter(own[i]),
                                     [&](const RankedScore& it) { return subset.includes(it.row, it.positive); });
            });
            const Cost& cost = data.plan.costs[positionOfCell(cells[c], data.plan)];
            std::ranges::move(gainsOfExchanges(own.empty() ? whole : own, groups, cost, data.plan.bootstrap, job),
                              gains[c].begin() + first);
        }
    }
    return gains;
}

void setLuck(const ValueKey& cell, const std::vector<Contest>& contests,
             const std::vector<std::vector<double>>& gains) {
    Luckiest luckiest;
    for (std::size_t i = 0; i < contests.size(); ++i) {
        if (contests[i].isRival && contests[i].values->find(cell)) {
            luckiest.addRival(gains[i]);
        }
    }
    for (std::size_t i = 0; i < contests.size(); ++i) {
        if (contests[i].values->find(cell)) {
            const auto [luck, smallestGain] = luckiest.findingFor(gains[i]);
            const ValueKey gain = cell.as(Relation::Delta);
            contests[i].values->set(gain.as(Statistic::Luck), luck);
            contests[i].values->set(gain.as(Statistic::SmallestGain),
                                    rounded(smallestGain, contests[i].rows->data().plan.decimals));
        }
    }
}

} // namespace

std::size_t positionOfCell(const ValueKey& cell, const Plan& plan) {
    const Names names = plan.cellNames();
    return static_cast<std::size_t>(std::ranges::find(names, cell.metric) - names.begin());
}

Interval intervalOfGain(const ValueKey& cell, const Measured& own, const Measured& baseline, const Plan& plan) {
    const std::vector<double>& ours = own.replicates.at(cell.scope).cells[positionOfCell(cell, plan)];
    const std::vector<double>& theirs = baseline.replicates.at(cell.scope).cells[positionOfCell(cell, plan)];
    return betterOf(cell, plan.declared) == Better::Higher ? intervalOfDifference(ours, theirs)
                                                           : intervalOfDifference(theirs, ours);
}

Extras extrasFor(const std::vector<ValueKey>& keys) {
    Extras extras;
    for (const ValueKey& key : keys) {
        const Metric* metric = metricOf(key);
        extras.calibration =
            extras.calibration || (metric != nullptr && (metric->family == Metric::Family::Calibration ||
                                                         metric->family == Metric::Family::Predictions));
        if (isOfBootstrap(key.statistic)) {
            extras.resampled.insert(key.scope);
        }
    }
    return extras;
}

Names setDerived(const std::vector<ValueKey>& keys, const Measured& own, const Measured& baseline, const Data& data,
                 Values& values) {
    const Plan& plan = data.plan;
    Names lacking;
    std::map<ValueKey, Interval> intervals;
    for (const ValueKey& key : keys) {
        const auto drawn = own.replicates.find(key.scope);
        if (key.statistic == Statistic::Estimate) {
            values.set(key, derivedEstimate(key, own, baseline, data));
        } else if (!isOfBootstrap(key.statistic) || drawn == own.replicates.end()) {
            continue;
        } else if (!drawn->second.whyNone.empty()) {
            addOnce(lacking, fmt::format("No interval on {}: {}.", key.scope.text(), drawn->second.whyNone));
        } else {
            const auto [interval, isNew] = intervals.try_emplace(key.as(Statistic::Estimate));
            if (isNew) {
                const Replicates& side = (key.relation == Relation::Own ? own : baseline).replicates.at(key.scope);
                interval->second = key.relation == Relation::Delta ? intervalOfGain(key.base(), own, baseline, plan)
                                                                   : intervalOf(side.cells[positionOfCell(key, plan)]);
            }
            values.set(key, figureOf(interval->second, key.statistic));
            if (key.statistic == Statistic::P95) {
                values.set(skippedReplicatesOf(key.scope), static_cast<double>(interval->second.skipped));
            }
        }
    }
    return lacking;
}

void addLuck(const std::vector<Contest>& contests, const std::set<ValueKey>& cells, Job& job) {
    if (contests.empty()) {
        return;
    }
    const Populations& populations = contests.front().rows->data().populations;
    std::map<const Population*, std::vector<ValueKey>> byPopulation;
    for (const ValueKey& cell : cells) {
        byPopulation[subsetAt(cell.scope, populations).population].push_back(cell);
    }
    for (const auto& [population, own] : byPopulation) {
        if (population->size() == 0) {
            continue;
        }
        const auto gains = gainsOn(*population, contests, own, job);
        for (std::size_t c = 0; c < own.size(); ++c) {
            setLuck(own[c], contests, gains[c]);
        }
    }
}

} // namespace gatehouse::sweep
