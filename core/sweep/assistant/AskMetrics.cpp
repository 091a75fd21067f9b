// What models are judged by, and what an item counts as that one of them did not answer.
#include "core/intake/Profile.h"
#include "core/io/Cells.h"
#include "core/sweep/assistant/ModelParts.h"

#include <cmath>

namespace gatehouse::sweep {
namespace {

std::string metricInWords(const UsualMetric& metric) {
    using enum ItemMetric::Form;
    std::string field = replacedAll(metric.field, columnMark, "…");
    field = field == "…" ? "the output" : replacedAll(field, "….", "");
    switch (metric.form) {
    case Accuracy: return "how often " + field + " is right";
    case MacroF1: return "the F1 of " + field + ", averaged over the classes";
    case Mae: return "the mean absolute error of " + field;
    case Rmse: return "the root mean squared error of " + field;
    case Wer: return "the word error rate of " + field;
    case Mean:
    case Ratio:
    case Quantile: break;
    }
    return "the mean of " + field;
}

/// False while it is open.
bool askDirection(UsualMetric& metric, Interview& interview) {
    if (!metric.higherIsBetter) {
        const std::string way = interview.choose("better:" + metric.name, "A better " + metric.name + " is",
                                                 {{"higher", "Higher"}, {"lower", "Lower"}}, "");
        interview.phrase(fmt::format("Is a better {} higher or lower?", metric.name));
        metric.higherIsBetter = way.empty() ? std::nullopt : std::optional(way == "higher");
    }
    return metric.higherIsBetter.has_value();
}

void widenRange(DraftMetric& metric, const TableSketch& table, const std::string& name) {
    const FieldSketch* field = table.field(name);
    metric.gaps += field == nullptr ? table.rows : field->emptyCells;
    if (field == nullptr) {
        return;
    }
    Names cells = field->values;
    for (const Names& row : table.firstRows) {
        cells.push_back(row.at(static_cast<std::size_t>(field - table.fields.data())));
    }
    for (const std::string& cell : cells) {
        if (const double value = numberIn(cell).value_or(sameIgnoringCase(cell, "true") ? 1 : 0);
            std::isfinite(value)) {
            metric.least = std::min(metric.least, value);
            metric.most = std::max(metric.most, value);
        }
    }
}

DraftMetric withRange(const UsualMetric& usual, const ModelShape& shape, const Exports& exports) {
    DraftMetric metric{usual};
    for (const ScoreTable& table : exports.scores) {
        for (const std::string& field : shape.fieldsOf(usual)) {
            widenRange(metric, exports.survey.table(table.spec.file), field);
        }
    }
    return metric;
}

/// A wrong answer. An error in the truth's own units has no worst.
std::optional<double> usualMissing(const DraftMetric& metric) {
    if (metric.form == ItemMetric::Form::Wer) {
        return 1;
    }
    return metric.isAShare() ? std::optional(0.0) : std::nullopt;
}

/// One item more or less must show, and so must a price in small fractions.
int decimalsFor(const DraftMetrics& metrics, const Exports& exports) {
    double decimals = 4;
    for (const Dataset& dataset : exports.datasets) {
        decimals = std::max(decimals, std::ceil(std::log10(static_cast<double>(dataset.rows() + 1))));
    }
    for (const DraftMetric& metric : metrics) {
        if (const double size = std::max(metric.most, -metric.least); size > 0 && !metric.isAShare()) {
            decimals = std::max(decimals, 4 - std::floor(std::log10(size)));
        }
    }
    return static_cast<int>(std::min(decimals, 10.0));
}

} // namespace

bool DraftMetric::isAShare() const {
    return form == ItemMetric::Form::Mean ? higherIsBetter == true && least >= 0 && most <= 1
                                          : ItemMetric{.form = form}.isOfClasses();
}

std::optional<UsualMetric> askMainMetric(const ModelShape& shape, Interview& interview) {
    Offers offers;
    for (const UsualMetric& metric : shape.metrics) {
        offers.push_back({metric.name, metric.name + ": " + metricInWords(metric)});
    }
    const bool hasUsual = shape.usual > 0 && !shape.metrics.front().isCost;
    const UsualMetric* chosen = findNamed(
        shape.metrics, interview.choose("metric", "Judge by", offers, hasUsual ? offers.front().value : noField));
    interview.phrase("What should the models be judged by?");
    if (offers.empty()) {
        interview.fault("No field holds a grade, or anything like the truth. Choose another truth, or call the field "
                        "of answers \"prediction\".");
    }
    if (chosen == nullptr) {
        return std::nullopt;
    }
    UsualMetric main = *chosen;
    return askDirection(main, interview) ? std::optional(main) : std::nullopt;
}

DraftMetrics askFurtherMetrics(const UsualMetric& main, const ModelShape& shape, Exports& exports,
                               Interview& interview) {
    using enum ItemMetric::Form;
    DraftMetrics metrics{withRange(main, shape, exports)};
    DraftMetrics others;
    Names usual;
    for (std::size_t m = 0; m < shape.metrics.size(); ++m) {
        if (shape.metrics[m].name != main.name) {
            const DraftMetric& metric = others.emplace_back(withRange(shape.metrics[m], shape, exports));
            // A tool that knows no price writes 0, and a grade that only some items have would drop the rest.
            // Beside a grade, a comparison of texts says little.
            if (m < shape.usual && metric.higherIsBetter && (!metric.isCost || metric.most > 0) &&
                metric.gaps <= metrics.front().gaps && (metric.truth.empty() || !main.truth.empty())) {
                usual.push_back(metric.name);
            }
        }
    }
    interview.section(Stage::Rules, "Metrics", exports.scores.front().spec.file);
    for (const std::string& name :
         others.empty() ? Names{} : interview.tick("further", "Also show", namesOf(others), usual)) {
        askDirection(metrics.emplace_back(*findNamed(others, name)), interview);
    }
    exports.cells = main.form == Wer ? Exports::Cells::Texts
                                     : (ItemMetric{.form = main.form}.isOfClasses() ? Exports::Cells::Classes
                                                                                    : Exports::Cells::Figures);
    exports.countsMissing = std::ranges::none_of(
        metrics, [](const DraftMetric& metric) { return metric.form == Mae || metric.form == Rmse; });
    return metrics;
}

void addMetrics(const DraftMetrics& metrics, const Exports& exports, Interview& interview, DraftPlan& plan) {
    const bool lacksRows = std::ranges::any_of(plan.matches.systems, [](const MatchMatrix::Line& line) {
        return std::ranges::count(line.cells, MatchCell::State::Nearly, &MatchCell::state) > 0;
    });
    interview.section(Stage::Rules, "Items without an answer");
    Json json = Json::object();
    for (const DraftMetric& metric : metrics) {
        std::optional<double> missing = usualMissing(metric);
        // An item is dropped unless every metric can count it.
        if (!missing && exports.countsMissing && (lacksRows || metric.gaps > 0)) {
            constexpr double largest = 1e12;
            missing = interview.number("missing:" + metric.name, "Its " + metric.name + " counts as",
                                       metric.higherIsBetter == true ? metric.least : metric.most, -largest, largest);
            interview.explain("Proposed: the worst value in a sample of the rows.");
        }
        json[metric.name] = metric.toJson();
        if (missing && exports.countsMissing) {
            json[metric.name]["missing"] = *missing;
        }
    }
    plan.add("metrics", json,
             exports.countsMissing ? "\"missing\" is what an item counts as that a model did not answer." : "");
    plan.add("decimals", decimalsFor(metrics, exports));
    plan.inShort.emplace_back("Judged by",
                              fmt::format("{}: {}.{}", metrics.front().name, metricInWords(metrics.front()),
                                          exports.countsMissing && usualMissing(metrics.front())
                                              ? " An unanswered item counts as wrong."
                                              : ""));
}

} // namespace gatehouse::sweep
