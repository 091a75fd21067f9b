#include "core/sweep/table/Measure.h"

#include "core/sweep/table/Metrics.h"

namespace gatehouse::sweep {
namespace {

Subject subjectOf(const Population& population, ValueScope scope, const SliceResult& counts) {
    return {&population, std::move(scope), counts.negatives > 0, counts.positives > 0};
}

/// `sample` holds the rule and the population's trials, which are empty if it is unlabelled.
void measurePopulation(const Population& population, Sample sample, const Rule& rule, double threshold,
                       Values& values) {
    using Family = Metric::Family;
    const Trials& trials = *sample.trials;
    const std::vector<Cost>& costs = sample.rows->data().plan.costs;
    sample.counts = {sample.rows->countIn(population), trials.positives, trials.negatives(),
                     pointAt(trials, threshold)};
    sample.subject = subjectOf(population, population.scope, sample.counts);
    if (trials.hasBothClasses()) {
        const auto corners = cornersOf(trials);
        std::ranges::transform(costs, std::back_inserter(sample.counts.minCosts),
                               [&](const Cost& cost) { return minCost(corners, cost).cost; });
        sample.best = minCost(corners, costs.front()).point;
    }
    measureFamily(Family::Detection, sample, {}, values);
    if (sample.platt != nullptr) {
        measureFamily(Family::Calibration, sample, {}, values);
    }
    for (const Slicing& slicing : population.slicings) {
        const auto slices = measureSlices(trials, slicing, costs, threshold);
        for (std::uint32_t value = 0; value < slices.size(); ++value) {
            const Subject subject = subjectOf(population, population.scopeOf(slicing, value), slices[value]);
            measureFamily(Family::Detection, {subject, slices[value], sample.rows}, {}, values);
        }
    }
    if (sample.platt != nullptr) {
        measureFamily(Family::Predictions, sample, {}, values);
    }
    measureFamily(Family::Steps, sample, rule.steps, values);
}

double bestThreshold(const Trials& trials, const Plan& plan) {
    return minCost(cornersOf(trials), plan.costs.front()).point.threshold;
}

std::pair<std::string, const RowSet*> keyOf(const Rule& rule, const RowSet& rows) {
    return {compactJson(toJson(rule)), &rows};
}

} // namespace

double fitThreshold(const std::vector<double>& scores, const RowSet& rows) {
    return bestThreshold(rows.trials(rows.data().populations.fit(), scores), rows.data().plan);
}

Measured measure(const Rule& rule, const RowSet& rows, Extras extras, Job& job) {
    const Data& data = rows.data();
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
    Measured measured{.threshold = bestThreshold(trialsOf(data.populations.fit()), data.plan)};
    for (const Population& population : data.populations.list) {
        if (rows.countIn(population) == 0) {
            continue;
        }
        const Trials& trials = trialsOf(population);
        measurePopulation(population,
                          {.rows = &rows, .trials = &trials, .scored = &scored, .platt = platt ? &*platt : nullptr},
                          rule, measured.threshold, measured.values);
        if (extras.bootstrap && !population.spec->resample.empty()) {
            const Draws draws(groupsOf(trials, population.groups), data.plan.bootstrap);
            measured.replicates[population.scope] = bootstrap(trials, draws, data.plan.costs, job);
        }
    }
    return measured;
}

Values measureProbe(const Probe& probe, const RowSet& rows) {
    const Data& data = rows.data();
    Probed probed{.current = score(data.plan.current, rows).scores,
                  .column = &data.column(probe.column),
                  .against = &data.column(probe.against)};
    probed.currentThreshold = fitThreshold(probed.current, rows);
    probed.columnThreshold = fitThreshold(probed.column->scores, rows);
    Values values;
    for (const Population& population : data.populations.list) {
        if (rows.countIn(population) > 0) {
            measureFamily(Metric::Family::Probe,
                          {.subject = {&population, population.scope}, .rows = &rows, .probed = &probed}, {}, values);
        }
    }
    return values;
}

void Measurements::want(const Rule& rule, const RowSet& rows, Extras extras) {
    Entry& entry = entries_.try_emplace(keyOf(rule, rows), Entry{rule, &rows}).first->second;
    if ((extras.calibration && !entry.extras.calibration) || (extras.bootstrap && !entry.extras.bootstrap)) {
        entry.extras = {extras.calibration || entry.extras.calibration, extras.bootstrap || entry.extras.bootstrap};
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
