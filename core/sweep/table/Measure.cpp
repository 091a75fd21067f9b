#include "core/sweep/table/Measure.h"

namespace gatehouse::sweep {
namespace {

/// Writes one population's values. A rate over no rows comes out as NaN, which `Values` leaves out.
class PopulationMeasurer {
public:
    PopulationMeasurer(const Population& population, const Scored& scored, const RowSet& rows, Values& values)
        : population_(population), scored_(scored), rows_(rows), plan_(rows.data().plan), values_(values) {}

    void ranking(const Trials& trials, double threshold) {
        if (trials.hasBothClasses()) {
            const auto corners = cornersOf(trials);
            for (const Cost& cost : plan_.costs) {
                setRounded(population_.name + "." + cost.name, minCost(corners, cost).cost);
            }
            const OperatingPoint best = minCost(corners, plan_.costs.front()).point;
            values_.set(population_.name + ".argmin_fa", best.falseAlarms);
            values_.set(population_.name + ".argmin_miss", best.misses);
            setRounded(population_.name + ".eer", equalErrorRate(trials));
            setRounded(population_.name + ".auc", areaUnderCurve(trials));
        }
        setRates(population_.name, pointAt(trials, threshold), trials.negatives(), trials.positives);
    }

    void slices(const Trials& trials, double threshold) {
        for (const Slicing& slicing : population_.slicings) {
            const auto results = measureSlices(trials, slicing, plan_.costs, threshold);
            for (std::uint32_t value = 0; value < results.size(); ++value) {
                const SliceResult& slice = results[value];
                const std::string name = cutName(population_.name, slicing.field, slicing.values[value]);
                values_.set(name + ".rows", slice.ownRows);
                for (std::size_t c = 0; c < slice.minCosts.size(); ++c) {
                    setRounded(name + "." + plan_.costs[c].name, slice.minCosts[c]);
                }
                setRates(name, slice.atThreshold, slice.negatives, slice.positives);
            }
        }
    }

    void calibration(const Trials& trials, const Platt& platt) {
        for (const Cost& cost : plan_.costs) {
            setRounded(population_.name + "." + cost.name + ".actual", actualCost(trials, platt.calibration, cost));
        }
        setRounded(population_.name + ".cllr", cllr(trials, platt.calibration));
    }

    void predictions(const Platt& platt) {
        std::vector<double> ours;
        std::vector<double> theirs;
        double called = 0;
        double crossings = 0;
        const auto& shipped = population_.spec->shipped;
        forEachRow([&](std::uint32_t row) {
            const double probability = platt.probability(scored_.scores[row], scored_.pinned[row] != 0);
            called += probability >= 0.5 ? 1 : 0;
            if (shipped &&
                (!shipped->pinnedBelow || population_.shipped[row - population_.begin] >= *shipped->pinnedBelow)) {
                // The scores' order, which rounding in the sigmoid cannot blur differently on another processor.
                ours.push_back(platt.calibration.slope > 0 ? scored_.scores[row] : probability);
                theirs.push_back(population_.shipped[row - population_.begin]);
                crossings += (probability >= 0.5) != (theirs.back() >= 0.5) ? 1 : 0;
            }
        });
        if (!population_.spec->labelled) {
            setRounded(population_.name + ".share_positive", called / rows_.countIn(population_));
        }
        if (!ours.empty()) {
            values_.set(population_.name + ".spearman", spearman(ours, theirs));
            values_.set(population_.name + ".crossings", crossings);
        }
    }

    void firings(const FittedStep& fitted) {
        const std::string name = population_.name + "." + fitted.step->name;
        const std::vector<double>& column = rows_.data().column(fitted.step->column).scores;
        const auto count = [&](const std::string& prefix, double below) {
            double fired = 0;
            double firedPositive = 0;
            forEachRow([&](std::uint32_t row) {
                if (fitted.eligible[row] != 0 && column[row] < below) {
                    ++fired;
                    firedPositive += rows_.data().populations.positive[row];
                }
            });
            values_.set(prefix + ".fired", fired);
            if (population_.spec->labelled) {
                values_.set(prefix + ".fired_positive", firedPositive);
            }
        };
        count(name, fitted.belows.empty() ? std::numeric_limits<double>::infinity() : std::ranges::max(fitted.belows));
        for (std::size_t tier = 0; tier < fitted.belows.size(); ++tier) {
            count(name + ".tier" + std::to_string(tier + 1), fitted.belows[tier]);
        }
    }

private:
    template <typename Visit>
    void forEachRow(Visit&& visit) const {
        for (std::uint32_t row = population_.begin; row < population_.end; ++row) {
            if (rows_.has(row)) {
                visit(row);
            }
        }
    }

    void setRounded(const std::string& name, double value) { values_.set(name, rounded(value, plan_.decimals)); }

    void setRates(const std::string& name, const OperatingPoint& point, double negatives, double positives) {
        setRounded(name + ".p_fa", point.falseAlarms / negatives);
        setRounded(name + ".p_miss", point.misses / positives);
    }

    const Population& population_;
    const Scored& scored_;
    const RowSet& rows_;
    const Plan& plan_;
    Values& values_;
};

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
        const PopulationSpec& spec = *population.spec;
        if (rows.countIn(population) == 0) {
            continue;
        }
        measured.values.set(population.name + ".rows", rows.countIn(population));
        PopulationMeasurer measurer(population, scored, rows, measured.values);
        if (spec.labelled) {
            const Trials& trials = trialsOf(population);
            measurer.ranking(trials, measured.threshold);
            if (platt && trials.hasBothClasses()) {
                measurer.calibration(trials, *platt);
            }
            measurer.slices(trials, measured.threshold);
            if (extras.bootstrap && !spec.resample.empty() && whyNoInterval(trials, {population.groups}).empty()) {
                measured.replicates[population.name] = bootstrapMinCosts({&trials}, groupsOf(trials, population.groups),
                                                                         data.plan.costs, data.plan.bootstrap, job)
                                                           .front();
            }
        }
        if (platt && (!spec.labelled || spec.shipped)) {
            measurer.predictions(*platt);
        }
        for (const FittedStep& step : scored.steps) {
            measurer.firings(step);
        }
    }
    return measured;
}

Values measureProbe(const Probe& probe, const RowSet& rows) {
    const Data& data = rows.data();
    const std::vector<double> current = score(data.plan.current, rows).scores;
    const Column& column = data.column(probe.column);
    const double currentThreshold = fitThreshold(current, rows);
    const double ownThreshold = fitThreshold(column.scores, rows);
    const std::vector<double>& ranks = rows.ranks(column);
    const std::vector<double>& rivals = rows.ranks(data.column(probe.against));
    Values values;
    for (const Population& population : data.populations.list) {
        double errors = 0;
        double corrected = 0;
        double caught = 0;
        for (std::uint32_t row = population.begin; row < population.end; ++row) {
            const bool positive = data.populations.positive[row] != 0;
            if (rows.has(row) && (current[row] >= currentThreshold) != positive) {
                ++errors;
                corrected += static_cast<double>(positive ? ranks[row] > rivals[row] : ranks[row] < rivals[row]);
                caught += static_cast<double>(positive && column.scores[row] >= ownThreshold);
            }
        }
        if (population.spec->labelled && rows.countIn(population) > 0) {
            values.set(population.name + ".new_catches", caught);
            values.set(population.name + ".corrective_share", corrected / errors);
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
