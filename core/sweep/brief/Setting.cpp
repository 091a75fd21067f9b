#include "core/sweep/brief/Setting.h"

#include "core/sweep/brief/BriefWords.h"
#include "core/sweep/plan/Describe.h"
#include "core/sweep/table/Scoring.h"

namespace gatehouse::sweep {
namespace {

std::string sourceInWords(const PopulationSpec& spec) {
    Names terms;
    for (const RowFilter::Term& term : spec.where.terms) {
        terms.push_back(fmt::format("{} is {}", term.name, joined(term.values, " or ")));
    }
    return spec.rows.file + (terms.empty() ? "" : " where " + joined(terms, " and "));
}

Passage populationsPassage(const Data& data) {
    const Classes& classes = data.plan.basics.classes;
    TextTable table{{{"population", "used to", "rows", "positive", "negative", "resampled by", "from"}},
                    {false, false, true, true, true, false, false}};
    for (const Population& population : data.populations.list) {
        const PopulationSpec& spec = *population.spec;
        const auto ifLabelled = [&](const std::string& text) { return spec.labelled ? text : "–"; };
        const char* use = !spec.labelled ? "predict" : (spec.isReportOnly ? "report" : "judge");
        table.lines.push_back({population.name, spec.isFit ? "fit" : use, countInWords(population.size()),
                               ifLabelled(countInWords(population.positives)),
                               ifLabelled(countInWords(population.size() - population.positives)),
                               ifLabelled(spec.resample.inWords()), sourceInWords(spec)});
    }
    for (const PopulationSpec& spec : data.plan.populations) {
        if (spec.isHeldBack) {
            table.lines.push_back({spec.name, "confirm", "–", "–", "–", spec.resample.inWords(),
                                   spec.isCut() ? "a share of " + spec.exportedAs() : sourceInWords(spec)});
        }
    }
    return {.heading = "The populations",
            .table = std::move(table),
            .notes = {fmt::format("Positive is {}, and negative is {}. A false alarm is a negative that is called "
                                  "positive, and a miss is the reverse.",
                                  joined(classes.positive, " or "), joined(classes.negative, " or "))}};
}

Passage itemsPassage(const Data& data) {
    TextTable table{{{"population", "used to", "items", "resampled by", "from"}}, {false, false, true, false, false}};
    for (const PopulationSpec& spec : data.plan.populations) {
        const Population* shown = findNamed(data.populations.list, spec.name);
        const char* use = spec.isReportOnly ? "report" : "judge";
        table.lines.push_back({spec.name, spec.isHeldBack ? "confirm" : use,
                               shown == nullptr ? "–" : countInWords(shown->size()),
                               spec.resample.empty() ? "item" : spec.resample.inWords(),
                               spec.isCut() ? "a share of " + spec.exportedAs() : sourceInWords(spec)});
    }
    return {.heading = "The populations",
            .table = std::move(table),
            .notes = {"Nothing is fitted on these items. Gatehouse cannot see what the models were trained on."}};
}

Passage metricsPassage(const Plan& plan) {
    Passage passage{"What the metrics mean"};
    for (const ItemMetric& metric : plan.metrics) {
        passage.facts.push_back({metric.name, metricInPlanWords(metric)});
    }
    passage.notes = {"A gain is over CURRENT, on the items that both have. Above 0 is always better."};
    return passage;
}

std::string fittingInWords(const Rule& rule, const Data& data) {
    const Plan& plan = data.plan;
    const Population& fit = data.populations.fit();
    Names fitted;
    if (rule.base == Base::Stack) {
        fitted.emplace_back("its z-scores and weights");
    } else if (rule.base != Base::Column || !rule.steps.empty()) {
        fitted.emplace_back(rule.base == Base::Cascade ? "its ranks and band" : "its ranks");
    }
    if (std::ranges::any_of(rule.steps, [&](const std::string& step) {
            return std::ranges::any_of(findNamed(plan.steps, step)->tiers, &Tier::isPercentile);
        })) {
        fitted.emplace_back("its percentile tiers");
    }
    fitted.emplace_back(rule.threshold ? "its calibration" : "its threshold and calibration");
    return fmt::format(
        "From {}: {}.{}{}", fit.name, joined(fitted, "; "),
        rule.threshold ? fmt::format(" Its threshold, {}, is declared in the plan.", exact(*rule.threshold)) : "",
        inSampleOn(rule, fit).empty() ? "" : fmt::format(" Its values on {} are in sample.", fit.name));
}

Passage fittingPassage(const Data& data, const std::string& candidate) {
    const Population& fit = data.populations.fit();
    Passage passage{"What was fitted where"};
    passage.facts.push_back({currentName, fittingInWords(data.plan.current, data)});
    if (!candidate.empty()) {
        passage.facts.push_back({candidate, fittingInWords(data.plan.candidateOfRow(candidate).rule, data)});
    }
    Names folds;
    for (std::uint32_t fold = 0; fit.folds() != nullptr && fold < fit.folds()->values.size(); ++fold) {
        folds.emplace_back(fit.folds()->values[fold]);
    }
    passage.facts.push_back(
        {"Folds", folds.empty()
                      ? fmt::format("None: the rows of {} are scored by what was fitted on those same rows.", fit.name)
                      : fmt::format("{} by {} ({}). Each is scored by what was fitted on the others. Thresholds and "
                                    "calibration are then fitted on the pooled scores.",
                                    counted(folds.size(), "fold"), fit.spec->folds, listed(folds, 8))});
    passage.notes = {fmt::format("Other populations are scored by what was fitted on all of {}. Gatehouse cannot see "
                                 "what the detectors behind the score files were trained on.",
                                 fit.name)};
    return passage;
}

Passage costsPassage(const Plan& plan) {
    Passage passage{"What the costs mean"};
    for (const Cost& cost : plan.costs) {
        passage.facts.push_back(
            {cost.name,
             fmt::format("A false alarm costs {}, a miss costs {}, and {}% of rows are taken to be positive.",
                         exact(cost.falseAlarm), exact(cost.miss), compact(100 * cost.prior))});
    }
    passage.notes = {"A cost of 0 is perfect, and 1 is no better than always giving one answer. The least cost is at a "
                     "population's own best threshold, which nobody knows in advance. The actual cost is at one "
                     "threshold for all: the declared one, or else the Bayes threshold of the calibrated score."};
    return passage;
}

} // namespace

std::vector<Passage> settingOf(const Data& data, const std::string& candidate) {
    if (data.plan.isOfItems()) {
        return {itemsPassage(data), metricsPassage(data.plan)};
    }
    return {populationsPassage(data), fittingPassage(data, candidate), costsPassage(data.plan)};
}

} // namespace gatehouse::sweep
