#include "core/sweep/plan/ItemMetric.h"

namespace gatehouse::sweep {
namespace {

using Form = ItemMetric::Form;

std::string definitionOf(const ItemMetric& metric) {
    const auto field = [&](std::size_t which) {
        const std::string name = replacedAll(metric.fields.at(which), "{column}.", "");
        return name == "{column}" ? "the model's output" : inQuotes(name);
    };
    switch (metric.form) {
    case Form::Mean: break;
    case Form::Ratio: return fmt::format("The sum of {} divided by the sum of {}", field(0), field(1));
    case Form::Quantile: return fmt::format("The {} quantile of {}", exact(metric.quantile), field(0));
    case Form::Accuracy: return fmt::format("The share of items where {} equals the truth", field(0));
    case Form::MacroF1: return fmt::format("The mean F1 of {}, over the classes that are true or predicted", field(0));
    case Form::Mae: return "The mean absolute error of " + field(0);
    case Form::Rmse: return "The root mean squared error of " + field(0);
    case Form::Wer: return fmt::format("The word error rate of {}: edits divided by the truth's words", field(0));
    }
    return "The mean of " + field(0);
}

} // namespace

std::string ItemMetric::fieldFor(const std::string& column, std::size_t which) const {
    return replacedAll(fields.at(which), "{column}", column);
}

ItemMetric readItemMetric(const Node& node) {
    constexpr auto spellings = spellingsOf(Form{});
    const Names forms(spellings.begin(), spellings.end());
    Names keys = forms;
    keys.insert(keys.end(), {"q", "better", "missing"});
    node.allowOnly(keys);
    Names given = forms;
    std::erase_if(given, [&](const std::string& form) { return !node[form]; });
    ItemMetric metric{{node.key()}};
    if (given.size() != 1) {
        node.fault(fmt::format(R"(give one of {}, with the field that it reads, as in {{"accuracy": "prediction"}}.)",
                               joined(forms)));
        metric.fields = {""};
        return metric;
    }
    metric.form = spelledAs<Form>(given.front()).value();
    if (metric.form == Form::Quantile) {
        metric.quantile = node.required("q").number(0.5, 0, 1);
    } else if (node["q"]) {
        node["q"].fault(R"(this goes with "quantile". Remove it.)");
    }
    metric.fields = node[given.front()].texts();
    if (const std::size_t wanted = metric.form == Form::Ratio ? 2 : 1;
        metric.fields.size() != wanted || contains(metric.fields, "")) {
        node[given.front()].fault(wanted == 2 ? "list two fields: the one above the line, and the one below."
                                              : "name one field.");
        metric.fields.resize(wanted);
    }
    const std::string better = node["better"].oneOf({"higher", "lower"}, "direction");
    metric.higherIsBetter = metric.needsTruth() ? metric.isOfClasses() : better == "higher";
    if (!metric.needsTruth() && !node["better"]) {
        node.fault(R"(say which way is "better": "higher" or "lower".)");
    } else if (node["better"] && (better == "higher") != metric.higherIsBetter) {
        node["better"].fault(fmt::format("{} is always better {}. Remove it.", given.front(),
                                         metric.higherIsBetter ? "higher" : "lower"));
    }
    if (node["missing"]) {
        // Macro F1 has no figure to an item, so the only thing that one can count as is wrong.
        const double most =
            metric.form == Form::MacroF1 ? 0 : (metric.isOfClasses() ? 1 : std::numeric_limits<double>::max());
        metric.missing = node["missing"].number(0, metric.needsTruth() ? 0 : -most, most);
    }
    metric.meaning = fmt::format("{}. {} is better.", definitionOf(metric), metric.higherIsBetter ? "Higher" : "Lower");
    return metric;
}

} // namespace gatehouse::sweep
