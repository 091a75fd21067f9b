// A scorecard for a terminal, and for scripts.
#include "core/data/Layouts.h"
#include "core/report/ReportText.h"
#include "core/score/Score.h"

namespace gatehouse::score {
namespace {

std::string asPercent(double rate) {
    return fixed(100 * rate, 3) + "%";
}

std::string asFigure(double value) {
    return fixed(value, 4);
}

std::string rangeOf(const Estimate& estimate, std::string (*spell)(double)) {
    return estimate.interval ? "[" + spell(estimate.interval->p5) + ", " + spell(estimate.interval->p95) + "]" : "";
}

std::string conventionsText(const Scorecard& card) {
    const Conventions& used = card.conventions;
    const auto roles = [](const TableSpec& spec, const std::string& other) {
        return spec.layout != nullptr ? ""
                                      : fmt::format(" (fields {} and {})", inQuotes(spec.fields.id), inQuotes(other));
    };
    TextTable table{
        {{"Scores",
          fmt::format("{}: {}{}", used.scores.file, used.scoresLayout, roles(used.scores, used.scores.fields.score))},
         {"Key", fmt::format("{}: {}{}", used.key.file, used.keyLayout, roles(used.key, used.key.fields.label))}},
        {false, false}};
    for (const RowFilter::Term& term : used.subset.terms) {
        table.lines.push_back({"Subset", fmt::format("where {} is {}", term.name, joined(term.values))});
    }
    table.lines.push_back(
        {"Trials",
         fmt::format(
             "{} ({}), {} ({}){}", counted(card.pooled.positives, "positive"), joined(used.classes.positive),
             counted(card.pooled.negatives, "negative"), joined(used.classes.negative),
             card.ignoredScores == 0 ? "" : fmt::format("; {} ignored", counted(card.ignoredScores, "other score")))});
    table.lines.push_back(
        {"Direction", fmt::format("a higher score means {}, {}", used.higherLabel(), used.directionCause)});
    table.lines.push_back({"Cost", used.cost.name + ": " + costInWords(used.cost)});
    if (const auto& interval = card.pooled.area.interval) {
        table.lines.push_back(
            {"Intervals", fmt::format("5th to 95th percentile of {} of {}, seed {}",
                                      counted(card.bootstrap.replicates - interval->skipped, "draw"),
                                      counted(card.groups, used.resample.empty() ? "trial" : used.resample + " group"),
                                      card.bootstrap.seed)});
    }
    return table.aligned();
}

std::string slicesText(const Scorecard& card) {
    TextTable table{{{"slice", "positives", "negatives", "EER", "", "minDCF", "", "AUC", ""}},
                    {false, true, true, true, false, true, false, true, false}};
    if (card.pooled.cllr) {
        table.lines.front().insert(table.lines.front().end(), {"actDCF", "Cllr"});
        table.numeric.resize(table.lines.front().size(), true);
    }
    for (const Metrics& slice : card.slices) {
        Names& line = table.lines.emplace_back(
            Names{slice.field + "=" + slice.value, std::to_string(slice.positives), std::to_string(slice.negatives)});
        if (!slice.hasBothClasses()) {
            line.emplace_back("one class");
            continue;
        }
        line.insert(line.end(), {asPercent(slice.equalErrorRate.value), rangeOf(slice.equalErrorRate, asPercent),
                                 asFigure(slice.minCost.value), rangeOf(slice.minCost, asFigure),
                                 asFigure(slice.area.value), rangeOf(slice.area, asFigure)});
        if (slice.cllr) {
            line.insert(line.end(), {asFigure(*slice.actualCost), asFigure(*slice.cllr)});
        }
    }
    return table.aligned();
}

Json metricsAsJson(const Metrics& metrics) {
    Json json = {{"positives", metrics.positives}, {"negatives", metrics.negatives}};
    for (const auto& [name, estimate] :
         {std::pair{"eer", &metrics.equalErrorRate}, {"min_dcf", &metrics.minCost}, {"auc", &metrics.area}}) {
        if (metrics.hasBothClasses()) {
            json[name] = estimate->value;
        }
        if (estimate->interval) {
            json["intervals"][name] = {estimate->interval->p5, estimate->interval->p95};
            json["skipped_replicates"] = estimate->interval->skipped;
        }
    }
    if (metrics.cllr) {
        json.update({{"act_dcf", *metrics.actualCost}, {"cllr", *metrics.cllr}});
    }
    return json;
}

} // namespace

std::string scorecardText(const Scorecard& card) {
    const Metrics& all = card.pooled;
    TextTable pooled{{{"EER", asPercent(all.equalErrorRate.value), rangeOf(all.equalErrorRate, asPercent)},
                      {"minDCF", asFigure(all.minCost.value), rangeOf(all.minCost, asFigure)},
                      {"AUC", asFigure(all.area.value), rangeOf(all.area, asFigure)}},
                     {false, true, false}};
    if (all.cllr) {
        pooled.lines.insert(pooled.lines.end(),
                            {Names{"actDCF", asFigure(*all.actualCost)}, Names{"Cllr", asFigure(*all.cllr)}});
    }
    return fmt::format("{}\n{}{}", conventionsText(card), pooled.aligned(),
                       card.slices.empty() ? "" : "\n" + slicesText(card));
}

Json toJson(const Scorecard& card) {
    const Conventions& used = card.conventions;
    const auto layoutOf = [](const TableSpec& spec) {
        return spec.layout == nullptr ? Json() : Json(spec.layout->name);
    };
    Json json = metricsAsJson(card.pooled);
    json.update(
        {{"scores_layout", layoutOf(used.scores)},
         {"key_layout", layoutOf(used.key)},
         {"classes", {{"positive", used.classes.positive}, {"negative", used.classes.negative}}},
         {"higher", used.higherIsPositive ? "positive" : "negative"},
         {"cost", {{"prior", used.cost.prior}, {"false_alarm", used.cost.falseAlarm}, {"miss", used.cost.miss}}},
         {"subset", used.subset.terms.empty() ? Json() : Json(used.subset.terms.front().values.front())},
         {"bootstrap",
          {{"replicates", card.bootstrap.replicates},
           {"seed", card.bootstrap.seed},
           {"resample", used.resample.empty() ? "trials" : used.resample}}},
         {"ignored_scores", card.ignoredScores},
         {"warnings", card.warnings},
         {"slices", Json::object()}});
    for (const Metrics& slice : card.slices) {
        json["slices"][slice.field][slice.value] = metricsAsJson(slice);
    }
    return json;
}

} // namespace gatehouse::score
