#include "core/sweep/table/Measure.h"

#include "core/sweep/table/MeasureItems.h"
#include "core/sweep/table/Metrics.h"
#include "core/sweep/table/Resample.h"
#include "core/sweep/table/RowSubset.h"

namespace gatehouse::sweep {
namespace {

Subject subjectOf(const Population& population, ValueScope scope, const SliceResult& counts) {
    return {&population, std::move(scope), counts.negatives > 0, counts.positives > 0};
}

/// `sample` holds the rule and the population's trials, which are empty if it is unlabelled.
void measurePopulation(const Population& population, Sample sample, const Rule& rule, Measured& measured) {
    const double threshold = measured.threshold;
    Values& values = measured.values;
    using Family = Metric::Family;
    const Trials& trials = *sample.trials;
    const std::vector<Cost>& costs = sample.rows->data().plan.costs;
    sample.counts = {sample.rows->countIn(population), trials.positives, trials.negatives(),
                     pointAt(trials, threshold)};
    sample.subject = subjectOf(population, population.scope, sample.counts);
    if (trials.hasBothClasses()) {
        const auto corners = cornersOf(trials);
        std::ranges::transform(costs, std::back_inserter(sample.counts.cells),
                               [&](const Cost& cost) { return minCost(corners, cost).cost; });
        sample.best = minCost(corners, costs.front()).point;
    }
    if (population.spec->labelled) {
        measured.counts[population.scope] = sample.counts;
    }
    measureFamily(Family::Detection, sample, {}, values);
    sample.threshold = rule.threshold;
    sample.measured = &values;
    measureFamily(Family::Calibration, sample, {}, values);
    for (const Slicing& slicing : population.slicings) {
        const auto slices = measureSlices(trials, slicing, costs, threshold);
        for (std::uint32_t value = 0; value < slices.size(); ++value) {
            const Subject subject = subjectOf(population, population.scopeOf(slicing, value), slices[value]);
            measureFamily(Family::Detection, {subject, slices[value], sample.rows}, {}, values);
        }
    }
    measureFamily(Family::Folds, sample, {}, values);
    if (sample.platt != nullptr) {
        measureFamily(Family::Predictions, sample, {}, values);
    }
    measureFamily(Family::Steps, sample, rule.steps, values);
}

void resample(const std::vector<RowSubset>& subsets, const Trials& trials, const RowSet& rows, Measured& measured,
              Job& job) {
    if (subsets.empty()) {
        return;
    }
    std::vector<Replicates> drawn = replicatesOfSubsets(
        subsets, trials, rows.sharedDraws(*subsets.front().population, job), rows.data().plan.costs, job);
    for (std::size_t i = 0; i < subsets.size(); ++i) {
        measured.replicates[subsets[i].scope()] = std::move(drawn[i]);
    }
}

double bestThreshold(const Trials& trials, const Plan& plan) {
    return minCost(cornersOf(trials), plan.costs.front()).point.threshold;
}

std::pair<std::string, const RowSet*> keyOf(const Rule& rule, const RowSet& rows) {
    return {compactJson(toJson(rule)), &rows};
}

} // namespace

double thresholdOf(const Rule& rule, const std::vector<double>& scores, const RowSet& rows) {
    return rule.threshold ? *rule.threshold
                          : bestThreshold(rows.trials(rows.data().populations.fit(), scores), rows.data().plan);
}

Measured measure(const Rule& rule, const RowSet& rows, const Extras& extras, Job& job) {
    const Data& data = rows.data();
    if (data.plan.isOfItems()) {
        return measureItems(rule, rows, extras, job);
    }
    const Scored scored = score(rule, rows);
    std::optional<Platt> platt;
    std::vector<Trials> sorted(data.populations.list.size());
    job.forEach(sorted.size() + 1, [&](std::size_t task) {
        if (task == 0) {
            platt = extras.calibration ? fitPlatt(scored, rows) : std::nullopt;
        } else if (const Population& population = data.populations.list[task - 1]; population.spec->labelled) {
            sorted[task - 1] = rows.trials(population, scored.scores);
        }
    });
    const auto trialsOf = [&](const Population& population) -> const Trials& {
        return sorted[static_cast<std::size_t>(&population - data.populations.list.data())];
    };
    Measured measured{.threshold = rule.threshold ? *rule.threshold
                                                  : bestThreshold(trialsOf(data.populations.fit()), data.plan)};
    for (const Population& population : data.populations.list) {
        if (rows.countIn(population) == 0) {
            continue;
        }
        const Trials& trials = trialsOf(population);
        measurePopulation(population,
                          {.rows = &rows, .trials = &trials, .scored = &scored, .platt = platt ? &*platt : nullptr},
                          rule, measured);
        resample(subsetsAmong(extras.resampled, population), trials, rows, measured, job);
    }
    return measured;
}

Values measureProbe(const Probe& probe, const RowSet& rows) {
    const Data& data = rows.data();
    Probed probed{.current = score(data.plan.current, rows).scores,
                  .column = &data.column(probe.column),
                  .against = &data.column(probe.against)};
    probed.currentThreshold = thresholdOf(data.plan.current, probed.current, rows);
    probed.columnThreshold = thresholdOf({}, probed.column->scores, rows);
    Values values;
    for (const Population& population : data.populations.list) {
        if (rows.countIn(population) > 0) {
            measureFamily(Metric::Family::Probe,
                          {.subject = {&population, population.scope}, .rows = &rows, .probed = &probed}, {}, values);
        }
    }
    return values;
}

void Measurements::want(const Rule& rule, const RowSet& rows, const Extras& extras) {
    Entry& entry = entries_.try_emplace(keyOf(rule, rows), Entry{rule, &rows}).first->second;
    if ((extras.calibration && !entry.extras.calibration) ||
        !std::ranges::includes(entry.extras.resampled, extras.resampled)) {
        entry.extras.calibration = extras.calibration || entry.extras.calibration;
        entry.extras.resampled.insert(extras.resampled.begin(), extras.resampled.end());
        entry.result.reset();
    }
}

void Measurements::takeAll(Job& job) {
    std::vector<Entry*> waiting;
    for (auto& [key, entry] : entries_) {
        if (!entry.result) {
            waiting.push_back(&entry);
        }
    }
    job.forEach(waiting.size(), [&](std::size_t i) {
        Entry& entry = *waiting[i];
        try {
            entry.result = measure(entry.rule, *entry.rows, entry.extras, job);
        } catch (const Refusal& refusal) {
            entry.result = Measured{.failure = refusal.what()};
        }
    });
}

const Measured& Measurements::of(const Rule& rule, const RowSet& rows) const {
    return entries_.at(keyOf(rule, rows)).result.value();
}

} // namespace gatehouse::sweep
