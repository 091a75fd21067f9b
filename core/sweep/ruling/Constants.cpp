#include "core/sweep/ruling/Constants.h"

#include "core/study/Version.h"
#include "core/sweep/table/RowSets.h"
#include "core/sweep/table/Scoring.h"

#include <cmath>
#include <set>

namespace gatehouse::sweep {
namespace {

Json tiersOf(const FittedStep& fitted) {
    Json tiers = Json::array();
    for (std::size_t t = 0; t < fitted.belows.size(); ++t) {
        tiers.push_back({fitted.belows[t], fitted.step->tiers[t].times});
    }
    return tiers;
}

Json fittedRule(const Rule& rule, const Scored& scored, const Data& data) {
    Json json = toJson(rule);
    if (rule.base == Base::Cascade) {
        json["band_ranks"] = {scored.bandLow, scored.bandHigh};
    }
    for (std::size_t i = 0; i < scored.weights.size(); ++i) {
        json["terms"].push_back({{"column", rule.columns[i]},
                                 {"mean", scored.spreads[i].mean},
                                 {"sd", scored.spreads[i].deviation},
                                 {"weight", scored.weights[i]}});
    }
    if (!scored.stackReference.empty()) {
        json["stack_ref_sorted"] = scored.stackReference;
    }
    json["negated"] = Json::array();
    for (const std::string& column : data.plan.columnsOf(rule)) {
        if (data.column(column).spec->negated) {
            json["negated"].push_back(column);
        }
    }
    json["steps"] = Json::array();
    for (const FittedStep& fitted : scored.steps) {
        const Step& step = *fitted.step;
        json["steps"].push_back(step.pins ? Json{{"name", step.name}, {"pin", step.column}, {"subtract", fitted.drop}}
                                          : Json{{"name", step.name},
                                                 {"suppress", step.column},
                                                 {"above", step.above},
                                                 {"tiers", tiersOf(fitted)}});
    }
    return json;
}

Json suppressorKeys(const Scored& scored) {
    if (scored.steps.empty()) {
        return {{"applied", false}};
    }
    const FittedStep& fitted = scored.steps.front();
    const auto shallowest = static_cast<std::size_t>(std::ranges::max_element(fitted.belows) - fitted.belows.begin());
    return {{"applied", true},
            {"column", fitted.step->column},
            {"m3_logit_below", fitted.belows[shallowest]},
            {"base_rank_above", fitted.step->above},
            {"multiply_by", fitted.step->tiers[shallowest].times},
            {"tiers", tiersOf(fitted)}};
}

std::string procedureInWords(const Rule& rule, const Plan& plan) {
    std::string text = "Negate the columns in rule.negated. A column's rank is the count of its "
                       "rank_ref_inner_oof_sorted values strictly "
                       "below the score, divided by their number. The score is " +
                       inWords(rule) + ".";
    if (!rule.steps.empty() && (rule.base == Base::Column || rule.base == Base::Stack)) {
        text += " Before its steps, the score becomes its own rank.";
    }
    for (const std::string& step : rule.steps) {
        text += " " + step + ": " + inWords(*findNamed(plan.steps, step)) + ".";
    }
    return text;
}

std::string predictionsFor(const Population& population, const Scored& scored, const Platt& platt) {
    std::set<std::string_view> baseNames;
    std::ranges::transform(population.predictionNames, std::inserter(baseNames, baseNames.end()), baseName);
    const bool distinct = baseNames.size() == population.size();
    std::string text = "filename\tcm-score\n";
    for (std::uint32_t row = population.begin; row < population.end; ++row) {
        const std::string& name = population.predictionNames[row - population.begin];
        if (!std::isnan(scored.scores[row])) {
            text += delimitedLine({distinct ? std::string(baseName(name)) : name,
                                   exact(platt.probability(scored.scores[row], scored.pinned[row] != 0))},
                                  '\t');
        }
    }
    return text;
}

} // namespace

const Names& constantsKeys() {
    static const Names keys{
        "format", "final", "ratified_by",     "report_sha256", "inputs", "pi_synth", "weights",
        "e_rule", "platt", "determinate_map", "how",           "models", "rule",     "rank_ref_inner_oof_sorted"};
    return keys;
}

Names predictionFiles(const Plan& plan) {
    Names files;
    for (const PopulationSpec& spec : plan.populations) {
        if (!spec.labelled) {
            files.push_back(files.empty() ? "predictions.tsv" : "predictions-" + fileNameFor(spec.name) + ".tsv");
        }
    }
    return files;
}

std::vector<Output> ratifiedOutputs(const Data& data, const Candidate& pick, const Report& report,
                                    const std::string& reportSha256, const std::string& by) {
    const Rule& rule = pick.rule;
    RowSets sets(data);
    const RowSet& rows = sets.of(data.plan.columnsOf(pick));
    const Scored scored = score(rule, rows);
    const auto platt = fitPlatt(scored, rows);
    if (!platt) {
        throw Refusal(pick.name + " cannot be calibrated: its unpinned fit rows are a single class, or its scores are "
                                  "too large. Keep, or amend it.");
    }
    Json constants = {{"format", storedFormat},  {"final", pick.name},
                      {"ratified_by", by},       {"report_sha256", reportSha256},
                      {"inputs", report.inputs}, {"pi_synth", data.plan.costs.front().prior}};
    const Json whole = fittedRule(rule, scored, data);
    // Runners that know only these two keys must never quietly run part of a rule.
    if (rule.base == Base::Blend && whole.at("negated").empty() && scored.steps.size() <= 1 &&
        (scored.steps.empty() || !scored.steps[0].step->pins)) {
        constants["weights"] = whole.at("blend");
        constants["e_rule"] = suppressorKeys(scored);
    }
    constants["platt"] = {
        {"a", platt->calibration.slope}, {"b", platt->calibration.offset}, {"prior_shift", platt->priorShift}};
    constants["determinate_map"] =
        "probability = 0.001 + 0.999 * sigmoid(a * score + b + prior_shift); for a pinned row, 0.001 * sigmoid(score)";
    constants["how"] = procedureInWords(rule, data.plan);
    constants["models"] = Json::object();
    for (const std::string& name : data.plan.columnsOf(rule)) {
        if (const std::string& model = data.column(name).spec->model; !model.empty()) {
            constants["models"][name] = report.inputs.at(model);
        }
    }
    constants["rule"] = whole;
    for (const auto& [key, value] : data.plan.carry.items()) {
        constants[key] = value;
    }
    Json& references = constants["rank_ref_inner_oof_sorted"];
    for (const std::string& name : rule.columns) {
        references[name] = rows.sortedFitScores(data.column(name));
    }
    std::vector<Output> outputs{{constantsFile, prettyJson(constants)}};
    const Names files = predictionFiles(data.plan);
    for (const Population& population : data.populations.list) {
        if (!population.spec->labelled) {
            outputs.push_back({files[outputs.size() - 1], predictionsFor(population, scored, *platt)});
        }
    }
    return outputs;
}

} // namespace gatehouse::sweep
