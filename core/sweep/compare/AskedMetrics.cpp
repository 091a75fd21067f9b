#include "core/sweep/compare/AskedMetrics.h"

#include "core/intake/assistant/DraftPlan.h"
#include "core/io/Cells.h"

namespace gatehouse::sweep {
namespace {

ItemMetric metricOfOption(const std::string& option) {
    using Form = ItemMetric::Form;
    const std::size_t sign = option.find('=');
    const auto form = sign == std::string::npos ? Form::Mean : spelledAs<Form>(option.substr(0, sign));
    const std::string rest = option.substr(sign + 1);
    const bool hasTwo = form == Form::Ratio || form == Form::Quantile;
    ItemMetric metric{.form = form.value_or(Form::Mean), .fields = hasTwo ? splitAtCommas(rest) : Names{rest}};
    const bool isWhole = form && metric.fields.size() == (hasTwo ? 2U : 1U) && !contains(metric.fields, "");
    if (isWhole && form == Form::Quantile) {
        metric.quantile = parseNumber(metric.fields.back()).value_or(-1);
        metric.fields.pop_back();
    }
    const bool isShare = metric.quantile >= 0 && metric.quantile <= 1;
    if (!isWhole || !isShare) {
        throw Refusal(fmt::format("--metric takes FIELD for its mean; accuracy, macro_f1, mae, rmse or wer with "
                                  "=FIELD; ratio=FIELD,FIELD; or quantile=FIELD,0.9. Not {}.",
                                  inQuotes(option)));
    }
    return metric;
}

std::string directionOf(const std::string& field, const UsualMetric* usual, const std::string& asked) {
    if (asked == "higher" || asked == "lower") {
        return asked;
    }
    const auto rises = usual == nullptr ? higherIsUsuallyBetter(field) : usual->higherIsBetter;
    if (!asked.empty() || !rises) {
        throw Refusal(fmt::format("Say which way {} is better: --better higher, or --better lower.", inQuotes(field)));
    }
    return *rises ? "higher" : "lower";
}

} // namespace

std::string optionFor(const UsualMetric& metric) {
    const bool isBare = metric.form == ItemMetric::Form::Mean && !contains(metric.field, '=');
    return isBare ? metric.field : fmt::format("{}={}", spellingOf(metric.form), metric.field);
}

AskedMetrics askedMetrics(const CompareRequest& request, const std::vector<UsualMetric>& usual) {
    if (request.metrics.empty() && (usual.empty() || usual.front().isCost)) {
        throw Refusal(request.files[0].string(), "no field is plainly a model's answer or its grade. Name one, as in "
                                                 "--metric accuracy=FIELD, or --metric FIELD for a mean.");
    }
    AskedMetrics asked;
    Names taken;
    for (const std::string& option : request.metrics.empty() ? Names{optionFor(usual.front())} : request.metrics) {
        const ItemMetric metric = metricOfOption(option);
        const std::string& field = metric.fields.front();
        const auto found = std::ranges::find_if(usual, [&](const UsualMetric& other) {
            return other.form == ItemMetric::Form::Mean && sameIgnoringCase(other.field, field);
        });
        const UsualMetric* known = found == usual.end() ? nullptr : &*found;
        const std::string form(spellingOf(metric.form));
        const std::string ofMean = known != nullptr ? known->name : field.substr(field.rfind('.') + 1);
        Json& json = asked.json[freshName(metric.form == ItemMetric::Form::Mean ? ofMean : form, taken)];
        json[form] = metric.fields;
        if (metric.form == ItemMetric::Form::Quantile) {
            json["q"] = metric.quantile;
        }
        if (!metric.needsTruth()) {
            json["better"] = directionOf(field, known, request.better);
        }
        if (request.missing) {
            json["missing"] = *request.missing;
        }
        asked.fields.push_back(field);
        asked.needTruth = asked.needTruth || metric.needsTruth();
    }
    return asked;
}

} // namespace gatehouse::sweep
