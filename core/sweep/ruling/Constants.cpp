#include "core/sweep/ruling/Constants.h"

#include "core/data/Layouts.h"
#include "core/io/Records.h"
#include "core/io/Version.h"
#include "core/sweep/ruling/Runner.h"
#include "core/sweep/table/Measure.h"
#include "core/sweep/table/RowSets.h"

#include <cmath>

namespace gatehouse::sweep {
namespace {

Json tiersOf(const FittedStep& fitted) {
    Json tiers = Json::array();
    for (std::size_t t = 0; t < fitted.belows.size(); ++t) {
        tiers.push_back({fitted.belows[t], fitted.step->tiers[t].times});
    }
    return tiers;
}

Json tableInConstants(const TableSpec& table) {
    Json json = {{"file", table.file}, {"id", table.fields.id}, {"score", table.fields.score}};
    if (table.layout != nullptr) {
        json["layout"] = table.layout->name;
    } else if (!table.header.empty()) {
        json["header"] = table.header;
    }
    writeReading(json, table);
    // New files need not have what only slices were derived from.
    if (findNamed(table.options.derived, table.fields.id) == nullptr &&
        findNamed(table.options.derived, table.fields.score) == nullptr) {
        json.erase("derive");
    }
    return json;
}

/// New files are taken to look like those that gave the predictions.
Json readingOfNewFiles(const Rule& rule, const Plan& plan) {
    Json json = {{"ids", gatehouse::toJson(plan.basics.ids)}};
    const auto unlabelled = std::ranges::find(plan.populations, false, &PopulationSpec::labelled);
    const bool hasUnlabelled = unlabelled != plan.populations.end();
    if (hasUnlabelled) {
        json["rows"] = tableInConstants(unlabelled->rows);
        json["rows"].erase("score");
    }
    for (const std::string& name : plan.columnsOf(rule)) {
        const ColumnSpec& column = *findNamed(plan.columns, name);
        json["columns"][name] = tableInConstants(hasUnlabelled ? column.tableFor(unlabelled->name) : column.table);
    }
    return json;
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
    json["reading"] = readingOfNewFiles(rule, data.plan);
    return json;
}

std::string procedureInWords(const Rule& rule, const Plan& plan) {
    std::string text =
        fmt::format("Negate the columns in rule.negated. A column's rank is the count of its rank_ref_inner_oof_sorted "
                    "values strictly below the score, divided by their number. The score is {}.",
                    inWords(rule));
    if (!rule.steps.empty() && (rule.base == Base::Column || rule.base == Base::Stack)) {
        text += " Before its steps, the score becomes its own rank.";
    }
    for (const std::string& step : rule.steps) {
        text += " " + step + ": " + inWords(*findNamed(plan.steps, step)) + ".";
    }
    return text + " These words round; rule holds every number in full.";
}

/// What was judged, and on what, each file by its hash.
Json modelInConstants(const Candidate& pick, const Plan& plan, const Report& report) {
    const ColumnSpec& column = *findNamed(plan.columns, pick.rule.columns.front());
    Json json = {{"name", column.name}, {"outputs", Json::object()}, {"items", Json::object()}};
    const auto add = [&](const char* part, const std::string& file) {
        if (report.inputs.contains(file)) {
            json[part][file] = report.inputs.at(file);
        }
    };
    for (const PopulationSpec& spec : plan.populations) {
        add("outputs", column.tableFor(spec.exportedAs()).file);
        add("items", spec.rows.file);
    }
    add("weights", column.model);
    return json;
}

} // namespace

Names predictionFiles(const Plan& plan) {
    Names files;
    for (const PopulationSpec& spec : plan.populations) {
        if (!spec.labelled) {
            files.push_back(files.empty() ? "predictions.tsv"
                                          : fmt::format("predictions-{}.tsv", fileNameFor(spec.name)));
        }
    }
    return files;
}

void dropUnweightedTerms(Rule& rule, Fitted& fitted) {
    for (std::ptrdiff_t i = std::ssize(fitted.weights) - 1; i >= 0; --i) {
        if (fitted.weights[static_cast<std::size_t>(i)] == 0) {
            rule.columns.erase(rule.columns.begin() + i);
            fitted.spreads.erase(fitted.spreads.begin() + i);
            fitted.weights.erase(fitted.weights.begin() + i);
        }
    }
}

std::vector<Prediction> predictionsOf(const Names& ids, std::size_t firstRow, const Scored& scored,
                                      const Platt& platt) {
    StringIndex baseNames;
    for (const std::string& id : ids) {
        baseNames.add(baseName(id));
    }
    const bool distinct = baseNames.size() == ids.size();
    std::vector<Prediction> predictions;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (const double score = scored.scores[firstRow + i]; !std::isnan(score)) {
            predictions.push_back({distinct ? std::string(baseNames[i]) : ids[i],
                                   platt.probability(score, scored.pinned[firstRow + i] != 0)});
        }
    }
    return predictions;
}

std::string predictionsTable(const std::vector<Prediction>& predictions) {
    std::string text = "filename\tcm-score\n";
    for (const Prediction& prediction : predictions) {
        text += delimitedLine({prediction.name, exact(prediction.probability)}, '\t');
    }
    return text;
}

std::vector<Output> ratifiedOutputs(const Data& data, const Candidate& pick, const Report& report,
                                    const std::string& reportSha256, const std::string& by) {
    Json constants = {{"format", storedFormat},
                      {"final", pick.name},
                      {"ratified_by", by},
                      {"report_sha256", reportSha256},
                      {"inputs", report.inputs}};
    if (data.plan.isOfItems()) {
        constants["model"] = modelInConstants(pick, data.plan, report);
        constants.update(data.plan.carry.is_object() ? data.plan.carry : Json::object());
        return {{constantsFile, prettyJson(constants)}};
    }
    Rule rule = pick.rule;
    RowSets sets(data);
    const RowSet& rows = sets.of(data.plan.columnsOf(pick));
    Scored scored = score(rule, rows);
    dropUnweightedTerms(rule, scored);
    const auto platt = fitPlatt(scored, rows);
    if (!platt) {
        throw Refusal(pick.name + " cannot be calibrated: its unpinned fit rows are a single class, or its scores are "
                                  "too large. Keep, or amend it.");
    }
    constants["pi_synth"] = data.plan.costs.front().prior;
    constants.update(runnerKeys(data.plan, rule, scored));
    constants["platt"] = {
        {"a", platt->calibration.slope}, {"b", platt->calibration.offset}, {"prior_shift", platt->priorShift}};
    constants["determinate_map"] =
        "probability = 0.001 + 0.999 * sigmoid(a * score + b + prior_shift); for a pinned row, 0.001 * sigmoid(score)";
    constants["threshold"] = thresholdOf(rule, scored.scores, rows);
    constants["threshold_from"] = rule.threshold ? "the plan" : "the least cost on the fit rows";
    constants["how"] = procedureInWords(rule, data.plan);
    constants["models"] = Json::object();
    for (const std::string& name : data.plan.columnsOf(rule)) {
        if (const std::string& model = data.column(name).spec->model; !model.empty()) {
            constants["models"][name] = report.inputs.at(model);
        }
    }
    constants["rule"] = fittedRule(rule, scored, data);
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
            outputs.push_back(
                {files[outputs.size() - 1],
                 predictionsTable(predictionsOf(population.predictionNames, population.begin, scored, *platt))});
        }
    }
    return outputs;
}

} // namespace gatehouse::sweep
