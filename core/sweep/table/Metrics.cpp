#include "core/sweep/table/Metrics.h"

#include <array>
#include <cmath>
#include <numeric>

namespace gatehouse::sweep {
namespace {

using Family = Metric::Family;
using Digits = Metric::Digits;

bool always(const Subject& /*subject*/) {
    return true;
}

bool wholeWithBothClasses(const Subject& subject) {
    return subject.isWhole() && subject.hasBothClasses();
}

bool labelled(const Subject& subject) {
    return subject.population->spec->labelled;
}

bool shipped(const Subject& subject) {
    return subject.population->spec->shipped.has_value();
}

/// The rows of the sample's population that the rule scores and `holds` accepts.
double countRows(const Sample& sample, const auto& holds) {
    double count = 0;
    for (std::uint32_t row = sample.subject.population->begin; row < sample.subject.population->end; ++row) {
        count += sample.rows->has(row) && holds(row) ? 1 : 0;
    }
    return count;
}

bool isPositive(const Sample& sample, std::uint32_t row) {
    return sample.rows->data().populations.positive[row] != 0;
}

double probabilityOf(const Sample& sample, std::uint32_t row) {
    return sample.platt->probability(sample.scored->scores[row], sample.scored->pinned[row] != 0);
}

/// `compare` of our figure and the shipped file's, on the rows that the file has not pinned.
double againstShipped(const Sample& sample, bool byScore,
                      double (*compare)(std::span<const double>, std::span<const double>)) {
    const Population& population = *sample.subject.population;
    const auto pinnedBelow = population.spec->shipped->pinnedBelow;
    std::vector<double> ours;
    std::vector<double> theirs;
    for (std::uint32_t row = population.begin; row < population.end; ++row) {
        if (const double other = population.shipped[row - population.begin];
            sample.rows->has(row) && (!pinnedBelow || other >= *pinnedBelow)) {
            ours.push_back(byScore ? sample.scored->scores[row] : probabilityOf(sample, row));
            theirs.push_back(other);
        }
    }
    return ours.empty() ? std::nan("") : compare(ours, theirs);
}

double crossings(std::span<const double> ours, std::span<const double> theirs) {
    return std::transform_reduce(ours.begin(), ours.end(), theirs.begin(), 0.0, std::plus(),
                                 [](double a, double b) { return (a >= 0.5) != (b >= 0.5) ? 1 : 0; });
}

double firings(const Sample& sample, const Parameter& step, bool positivesOnly) {
    const std::span all = sample.scored->steps[step.position].fired;
    const std::span tiers = step.tier ? all.subspan(*step.tier, 1) : all;
    return countRows(sample, [&](std::uint32_t row) {
        return std::ranges::any_of(tiers, [&](const auto& fired) { return fired[row] != 0; }) &&
               (!positivesOnly || isPositive(sample, row));
    });
}

double meanOverFolds(const Sample& sample, const Parameter& cost) {
    const Population& population = *sample.subject.population;
    double sum = 0;
    double cells = 0;
    for (std::uint32_t fold = 0; fold < population.folds()->values.size(); ++fold) {
        const auto cell = sample.measured->find(cellOf(population.scopeOf(*population.folds(), fold), cost.name));
        sum += cell.value_or(0);
        cells += cell ? 1 : 0;
    }
    return sum / cells;
}

double costAsShipped(const Sample& sample, const Parameter& parameter) {
    const Cost& cost = sample.rows->data().plan.costs[parameter.position];
    if (const SliceResult& counts = sample.counts; sample.threshold) {
        return cost.at(1.0 * counts.atThreshold.falseAlarms / counts.negatives,
                       1.0 * counts.atThreshold.misses / counts.positives);
    }
    return sample.platt == nullptr ? std::nan("") : actualCost(*sample.trials, sample.platt->calibration, cost);
}

bool currentErrs(const Sample& sample, std::uint32_t row) {
    return (sample.probed->current[row] >= sample.probed->currentThreshold) != isPositive(sample, row);
}

double newCatches(const Sample& sample, const Parameter& /*none*/) {
    return countRows(sample, [&](std::uint32_t row) {
        return currentErrs(sample, row) && isPositive(sample, row) &&
               sample.probed->column->scores[row] >= sample.probed->columnThreshold;
    });
}

double correctiveShare(const Sample& sample, const Parameter& /*none*/) {
    const std::vector<double>& ranks = sample.rows->ranks(*sample.probed->column);
    const std::vector<double>& rivals = sample.rows->ranks(*sample.probed->against);
    const double corrected = countRows(sample, [&](std::uint32_t row) {
        return currentErrs(sample, row) &&
               (isPositive(sample, row) ? ranks[row] > rivals[row] : ranks[row] < rivals[row]);
    });
    return corrected / countRows(sample, [&](std::uint32_t row) { return currentErrs(sample, row); });
}

// clang-format off
const auto metrics = std::to_array<Metric>({
    {"rows", Family::Detection, false, Better::Unknown, Digits::Exact, always,
     [](auto& sample, auto&) -> double { return sample.counts.ownRows; },
     "The number of rows scored. For a slice, the rows that have its value."},
    {"", Family::Detection, true, Better::Lower, Digits::Rounded, [](auto& it) { return it.hasCells(); },
     [](auto& sample, auto& cost) { return sample.counts.cells[cost.position]; },
     "Minimum detection cost (minDCF) over all thresholds. 0 is perfect; 1 is no better than always giving one answer."},
    {"argmin_fa", Family::Detection, false, Better::Lower, Digits::Exact, wholeWithBothClasses,
     [](auto& sample, auto&) -> double { return sample.best.falseAlarms; },
     "False alarms at this population's own best threshold, under the first cost."},
    {"argmin_miss", Family::Detection, false, Better::Lower, Digits::Exact, wholeWithBothClasses,
     [](auto& sample, auto&) -> double { return sample.best.misses; },
     "Misses at this population's own best threshold, under the first cost."},
    {"eer", Family::Detection, false, Better::Lower, Digits::Rounded, wholeWithBothClasses,
     [](auto& sample, auto&) { return equalErrorRate(*sample.trials); },
     "Equal error rate: the mean of both error rates where they are closest. Lower is better."},
    {"auc", Family::Detection, false, Better::Higher, Digits::Rounded, wholeWithBothClasses,
     [](auto& sample, auto&) { return areaUnderCurve(*sample.trials); },
     "The chance that a positive outscores a negative, ties counting half. Higher is better."},
    {"p_fa", Family::Detection, false, Better::Lower, Digits::Rounded, [](auto& it) { return it.hasNegatives; },
     [](auto& sample, auto&) { return 1.0 * sample.counts.atThreshold.falseAlarms / sample.counts.negatives; },
     "The share of negatives called positive, at the declared threshold or else the fit population's best."},
    {"p_miss", Family::Detection, false, Better::Lower, Digits::Rounded, [](auto& it) { return it.hasPositives; },
     [](auto& sample, auto&) { return 1.0 * sample.counts.atThreshold.misses / sample.counts.positives; },
     "The share of positives missed, at the declared threshold or else the fit population's best."},

    {"macro", Family::Folds, true, Better::Lower, Digits::Rounded,
     [](auto& it) { return it.population->folds() != nullptr; }, meanOverFolds,
     "The mean of the folds' cells. Lower is better."},

    {"actual", Family::Calibration, true, Better::Lower, Digits::Rounded, wholeWithBothClasses, costAsShipped,
     "The cost as shipped: at the rule's declared threshold, or else at the Bayes threshold of the score as calibrated "
     "on the fit rows. Lower is better."},
    {"cllr", Family::Calibration, false, Better::Lower, Digits::Rounded, wholeWithBothClasses,
     [](auto& sample, auto&) { return sample.platt ? cllr(*sample.trials, sample.platt->calibration) : std::nan(""); },
     "Log-likelihood-ratio cost in bits, of the score as calibrated on the fit rows. 0 is perfect; 1 says nothing."},

    {"share_positive", Family::Predictions, false, Better::Unknown, Digits::Rounded, [](auto& it) { return !labelled(it); },
     [](auto& sample, auto&) {
         return countRows(sample, [&](auto row) { return probabilityOf(sample, row) >= 0.5; }) / sample.counts.ownRows;
     },
     "The share of unlabelled rows with a probability of at least 0.5."},
    // By the scores' order, which rounding in the sigmoid cannot blur differently on another processor.
    {"spearman", Family::Predictions, false, Better::Higher, Digits::Exact, shipped,
     [](auto& sample, auto&) { return againstShipped(sample, sample.platt->calibration.slope > 0, spearman); },
     "Rank correlation with the shipped file."},
    {"crossings", Family::Predictions, false, Better::Lower, Digits::Exact, shipped,
     [](auto& sample, auto&) { return againstShipped(sample, false, crossings); },
     "Rows whose probability is on the other side of 0.5 from the shipped file's."},

    {"fired", Family::Steps, false, Better::Unknown, Digits::Exact, always,
     [](auto& sample, auto& step) { return firings(sample, step, false); },
     "Rows that meet this step's or tier's condition."},
    {"fired_positive", Family::Steps, false, Better::Unknown, Digits::Exact, labelled,
     [](auto& sample, auto& step) { return firings(sample, step, true); },
     "Positive rows that meet this step's or tier's condition."},

    {"new_catches", Family::Probe, false, Better::Higher, Digits::Exact, labelled, newCatches,
     "CURRENT's misses that the probed column alone flags, each at its own fit threshold."},
    {"corrective_share", Family::Probe, false, Better::Higher, Digits::Exact, labelled, correctiveShare,
     "Of CURRENT's errors, the share where the probed column ranks the row better than its rival does."},

    // The bootstrap of a gain counts these itself.
    {"skipped_replicates", Family::Resampling, false, Better::Unknown, Digits::Exact,
     [](auto& it) { return it.hasCells() && !it.population->spec->resample.empty(); }, nullptr,
     "Bootstrap draws that held a single class, and were left out."},

    {"looks", Family::Memory, false, Better::Unknown, Digits::Exact, labelled, nullptr,
     "The rules that other studies, or the score command, had shown on these rows before this one was."},

    // Where no direction is given, it is that of the slices' own value.
    {"spread", Family::AcrossSlices, true, Better::Lower, Digits::Rounded, labelled, nullptr,
     "How far the worst slice of this field is from the best. 0 is even."},
    {"worst", Family::AcrossSlices, true, Better::Unknown, Digits::Rounded, labelled, nullptr,
     "The value on the worst slice of this field."},
    {"best", Family::AcrossSlices, true, Better::Unknown, Digits::Rounded, labelled, nullptr,
     "The value on the best slice of this field."},
});
// clang-format on

bool needsParameter(const Metric& metric) {
    return !metric.isCell() && (metric.perCost || metric.family == Family::Steps);
}

/// Each step, followed by its tiers.
std::vector<Parameter> stepParameters(const Plan& plan, const Names& steps) {
    std::vector<Parameter> parameters;
    for (std::size_t position = 0; position < steps.size(); ++position) {
        const Step* step = findNamed(plan.steps, steps[position]);
        parameters.push_back({steps[position], position});
        for (std::size_t tier = 0; step != nullptr && tier < step->tiers.size(); ++tier) {
            parameters.push_back({fmt::format("{}.tier{}", step->name, tier + 1), position, tier});
        }
    }
    return parameters;
}

} // namespace

void forEachMetric(Family family, const Subject& subject, const Plan& plan, const Names& steps,
                   const MetricVisitor& visit) {
    const Names cells = plan.cellNames();
    for (const Parameter& step : family == Family::Steps ? stepParameters(plan, steps) : std::vector<Parameter>(1)) {
        for (const Metric& metric : metrics) {
            if (metric.family != family || !metric.existsFor(subject)) {
                continue;
            }
            for (std::size_t c = 0; c < (metric.perCost ? cells.size() : 1); ++c) {
                const Parameter parameter = metric.perCost ? Parameter{cells[c], c} : step;
                visit(metric,
                      metric.isCell() ? cellOf(subject.scope, parameter.name)
                                      : ValueKey{subject.scope, parameter.name, std::string(metric.word)},
                      parameter);
            }
        }
    }
}

void measureFamily(Family family, const Sample& sample, const Names& steps, Values& values) {
    const Plan& plan = sample.rows->data().plan;
    forEachMetric(family, sample.subject, plan, steps,
                  [&](const Metric& metric, const ValueKey& key, const Parameter& parameter) {
                      const double value = metric.measure(sample, parameter);
                      values.set(key, metric.digits == Digits::Rounded ? rounded(value, plan.decimals) : value);
                  });
}

const Metric* metricOf(const ValueKey& key) {
    const auto called = [&](std::string_view word) {
        const auto* const found = std::ranges::find_if(metrics, [&](const Metric& metric) {
            return metric.word == word && needsParameter(metric) != key.parameter.empty();
        });
        return found == metrics.end() ? nullptr : found;
    };
    if (key.scope.name.empty() || key.scope.name == evidenceScope) {
        return nullptr;
    }
    // No cost may take a metric's word, so any other word here is a cost's name.
    return called(key.metric) != nullptr ? called(key.metric) : called("");
}

bool isAcrossSlices(const ValueKey& key) {
    return key.by && metricOf(key) != nullptr && metricOf(key)->family == Family::AcrossSlices;
}

Better betterOf(const ValueKey& key, Declared declared) {
    const Metric* metric = metricOf(key);
    if (metric == nullptr || key.statistic == Statistic::SmallestGain) {
        return Better::Unknown;
    }
    if (key.relation == Relation::Delta) {
        return key.statistic == Statistic::Luck ? Better::Lower : Better::Higher;
    }
    if (isAcrossSlices(key)) {
        return metric->better == Better::Unknown ? betterOf(cellOf(key.scope, key.parameter), declared)
                                                 : metric->better;
    }
    const DeclaredMetric* own = key.relation == Relation::Gap ? nullptr : findNamed(declared, key.metric);
    return own != nullptr && own->higherIsBetter ? Better::Higher : metric->better;
}

std::string meaningOfValue(const ValueKey& key, Declared declared) {
    const Metric* metric = metricOf(key);
    if (metric == nullptr) {
        return key.scope.name == evidenceScope ? "A number measured elsewhere, from the candidate's evidence file."
                                               : "";
    }
    const char* const what = key.relation == Relation::Delta ? "gain over CURRENT. Above 0 is better" : "cell";
    switch (key.statistic) {
    case Statistic::P5: return fmt::format("The 5th bootstrap percentile of the {}.", what);
    case Statistic::P50: return fmt::format("The bootstrap median of the {}.", what);
    case Statistic::P95: return fmt::format("The 95th bootstrap percentile of the {}.", what);
    case Statistic::ShareBetter: return "The share of bootstrap replicates in which it beats CURRENT.";
    case Statistic::Luck:
        return "If no rival were better than CURRENT, how often the luckiest would look this good. 0.05 or less is "
               "convincing.";
    case Statistic::SmallestGain:
        return "The smallest real gain that these rows would tell from luck, four times in five.";
    default: break;
    }
    const DeclaredMetric* own = isAcrossSlices(key) ? nullptr : findNamed(declared, key.metric);
    const std::string_view meaning = own != nullptr ? own->meaning : metric->meaning;
    switch (key.relation) {
    case Relation::Gap:
        return "How far this cell falls short of the best among the gated candidates, on their common rows. 0 is the "
               "best.";
    case Relation::Delta: return "The gain over CURRENT in this value, on the same rows. Above 0 is better.";
    case Relation::Current: return fmt::format("CURRENT's, on the candidate's rows. {}", meaning);
    case Relation::Own: break;
    }
    return std::string(meaning);
}

} // namespace gatehouse::sweep
