#include "core/sweep/plan/UsualMetrics.h"

#include "core/io/Cells.h"
#include "core/stats/Words.h"

#include <functional>

namespace gatehouse::sweep {
namespace {

/// The last part of its path, in small letters and without joiners.
std::string leafWord(std::string_view field) {
    std::string word = folded(field.substr(field.rfind('.') + 1));
    std::erase_if(word, [](char c) { return c == '_' || c == '-' || c == ' '; });
    return word;
}

template <typename Test>
Names fieldsThat(const TableSketch& table, Test test) {
    Names names;
    for (const FieldSketch& field : table.fields) {
        if (test(field)) {
            names.push_back(field.name);
        }
    }
    return names;
}

bool isCalledOutput(const FieldSketch& field) {
    static const Names usual{"hyp",      "hypothesis",  "response",    "completion",
                             "estimate", "modelanswer", "modeloutput", "asr"};
    const std::string word = leafWord(field.name);
    return (hintsAt(FieldRole::Decision, field.name) || contains(usual, word)) &&
           !mentionsAny(word, {"prob", "conf", "score", "logit", "time"});
}

/// Beside a reference these are what a recogniser wrote, and without one they are the reference.
bool isCalledTranscript(const FieldSketch& field) {
    return contains(Names{"text", "transcript", "transcription", "sentence", "answer"}, leafWord(field.name));
}

std::size_t valuesIn(const FieldSketch& field) {
    return field.isCategory() ? static_cast<std::size_t>(std::ranges::count_if(field.values, std::not_fn(meansNoName)))
                              : SIZE_MAX;
}

bool holdsFlags(const FieldSketch& field) {
    return field.isCategory() && valuesIn(field) > 0 && std::ranges::all_of(field.values, [](const std::string& value) {
               return meansMissing(value) || spelledAmong({"0", "1", "true", "false"}, value);
           });
}

/// Classes recur, and sentences do not.
bool holdsSentences(const TableSketch& table, const FieldSketch& field) {
    std::size_t words = 0;
    for (const Names& row : table.firstRows) {
        words += wordsOf(row.at(static_cast<std::size_t>(&field - table.fields.data()))).size();
    }
    constexpr std::size_t rowsJudged = 1000;
    return words >= 2 * table.firstRows.size() && 2 * field.distinct > std::min(table.rows, rowsJudged);
}

std::vector<ItemMetric::Form> formsFor(const FieldSketch& output, const FieldSketch& truth, const TableSketch& key) {
    if (output.numeric && truth.numeric && (output.fractional || truth.fractional)) {
        return valuesIn(truth) > 2 ? std::vector{ItemMetric::Form::Mae, ItemMetric::Form::Rmse}
                                   : std::vector<ItemMetric::Form>{};
    }
    if (output.fractional) {
        return {};
    }
    return holdsSentences(key, truth) ? std::vector{ItemMetric::Form::Wer}
                                      : std::vector{ItemMetric::Form::Accuracy, ItemMetric::Form::MacroF1};
}

void addUsual(std::vector<UsualMetric>& all, UsualMetric metric) {
    std::string wanted = metric.name;
    std::ranges::replace_if(
        wanted, [](char c) { return std::string_view(".[]*<>=/+!@ \t\r\n").find(c) != std::string_view::npos; }, '_');
    metric.name = wanted;
    for (int copy = 2; findNamed(all, metric.name) != nullptr; ++copy) {
        metric.name = fmt::format("{}_{}", wanted, copy);
    }
    all.push_back(std::move(metric));
}

void addAgainstTruth(std::vector<UsualMetric>& all, const TableSketch& outputs, const TableSketch& key,
                     const FieldSketch& truth) {
    const bool isOneFile = outputs.spec.file == key.spec.file;
    Names said = fieldsThat(outputs, isCalledOutput);
    if (said.empty()) {
        // In a file of its own, an answer often goes by the truth's name.
        said = fieldsThat(outputs, [&](const FieldSketch& field) {
            return sameIgnoringCase(field.name, truth.name)
                       ? !isOneFile
                       : isCalledTranscript(field) || (!isOneFile && leafWord(field.name) == "label");
        });
    }
    for (const std::string& field : said) {
        for (const ItemMetric::Form form : formsFor(*outputs.field(field), truth, key)) {
            addUsual(all,
                     {std::string(spellingOf(form)), form, field, truth.name, ItemMetric{.form = form}.isOfClasses()});
        }
    }
}

} // namespace

Json UsualMetric::toJson() const {
    Json json = {{spellingOf(form), field}};
    if (form == ItemMetric::ItemMetric::Form::Mean && higherIsBetter) {
        json["better"] = *higherIsBetter ? "higher" : "lower";
    }
    return json;
}

std::string usualTruth(const TableSketch& key) {
    static const Names usual{"reference",  "ref",        "expected",      "expectedoutput", "expectedanswer",
                             "trueanswer", "goldanswer", "correctanswer", "truevalue",      "observed"};
    const auto isNamed = [](const FieldSketch& field) {
        return rankAs(FieldRole::Label, field.name) || contains(usual, leafWord(field.name));
    };
    Names found = fieldsThat(key, isNamed);
    if (found.size() > 1) { // beside "true_label", "label" is a model's answer or the same again
        std::erase_if(found, [](const std::string& name) {
            return contains(Names{"label", "labels", "class", "key"}, leafWord(name));
        });
    } else if (found.empty()) {
        found = fieldsThat(key, isCalledTranscript);
    }
    return found.size() == 1 ? found.front() : "";
}

bool holdsDetectorScores(const TableSketch& outputs, const TableSketch& key) {
    const FieldSketch* label = key.field(key.rivalLabels.empty() ? key.spec.fields.label : key.rivalLabels.front());
    const FieldSketch* score =
        outputs.field(outputs.rivalScores.empty() ? outputs.spec.fields.score : outputs.rivalScores.front());
    const auto hasMeaning = [](const std::string& value) {
        return meansNoName(value) || usuallyPositive(value).has_value();
    };
    return label != nullptr && score != nullptr && (score->fractional || valuesIn(*score) > mostLabels) &&
           label->isCategory() &&
           (valuesIn(*label) == 2 || (!label->numeric && std::ranges::all_of(label->values, hasMeaning)));
}

std::vector<UsualMetric> usualMetrics(const TableSketch& outputs, const TableSketch& key, const std::string& truth) {
    std::vector<UsualMetric> all;
    const auto addMeans = [&](const auto& test) {
        for (const std::string& field : fieldsThat(outputs, test)) {
            const bool isCost = higherIsUsuallyBetter(field) == false &&
                                mentionsAny(field, {"latency", "time", "second", "cost", "price", "usd", "token"});
            addUsual(all, {field, ItemMetric::ItemMetric::Form::Mean, field, "", higherIsUsuallyBetter(field), isCost});
        }
    };
    // A grade that the table holds already knows more of what is right than a comparison of texts does.
    const auto isGrade = [](const FieldSketch& field) {
        return holdsFlags(field) && higherIsUsuallyBetter(field.name) == true;
    };
    addMeans(isGrade);
    const FieldSketch* known = key.field(truth.empty() ? usualTruth(key) : truth);
    if (known != nullptr) {
        addAgainstTruth(all, outputs, key, *known);
    }
    addMeans([&](const FieldSketch& field) {
        // A duration is as often the item's own as the time that the model took.
        return (field.numeric || holdsFlags(field)) && !isGrade(field) &&
               (known == nullptr || field.name != known->name) && !mentionsAny(field.name, {"duration"}) &&
               (higherIsUsuallyBetter(field.name).has_value() ||
                contains(Names{"score", "grade", "rating"}, leafWord(field.name)));
    });
    std::ranges::stable_partition(all, [](const UsualMetric& metric) { return !metric.isCost; });
    return all;
}

std::vector<UsualMetric> usualMetrics(const LogSummary& log) {
    std::vector<UsualMetric> all;
    for (const LogMetric& metric : log.metrics) {
        std::string name = replacedAll(metric.field, ".value", "");
        for (const std::string_view parent : {"scores.", "namedScores.", "output.usage."}) {
            name.erase(0, name.starts_with(parent) ? parent.size() : 0);
        }
        addUsual(all,
                 {name, ItemMetric::ItemMetric::Form::Mean, metric.field, "", metric.higherIsBetter, metric.isCost});
    }
    return all;
}

} // namespace gatehouse::sweep
