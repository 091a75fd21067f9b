#include "core/sweep/ruling/RatifiedRule.h"

#include "core/io/Version.h"
#include "core/sweep/ruling/Constants.h"

namespace gatehouse::sweep {

namespace {

std::vector<double> risingNumbers(const Node& node) {
    std::vector<double> numbers;
    if (node.json().is_array() && std::ranges::all_of(node.json(), &Json::is_number)) {
        node.json().get_to(numbers);
    }
    if (numbers.empty() || !std::ranges::is_sorted(numbers)) {
        node.fault("must be a list of numbers in rising order.");
    }
    return numbers;
}

std::pair<double, double> twoNumbers(const Node& node) {
    const auto items = node.items();
    if (items.size() != 2 || !items[0] || !items[1]) {
        node.fault("must be a list of two numbers.");
        return {};
    }
    return {items[0].number(), items[1].number()};
}

void readFittedStep(const Node& node, RatifiedRule& ratified) {
    Step& step = ratified.steps.emplace_back(Step{.name = node["name"].text(), .pins = static_cast<bool>(node["pin"])});
    FittedStep& fitted = ratified.fitted.steps.emplace_back(FittedStep{.step = &step});
    step.column = node.required(step.pins ? "pin" : "suppress").text();
    if (step.pins) {
        fitted.drop = node.required("subtract").number();
        return;
    }
    step.above = node.required("above").number();
    for (const Node& tier : node.required("tiers").items()) {
        const auto [below, times] = twoNumbers(tier);
        step.tiers.push_back({.below = below, .times = times});
        fitted.belows.push_back(below);
    }
}

void readFittedStack(const Node& node, RatifiedRule& ratified) {
    Fitted& fitted = ratified.fitted;
    Names columns;
    for (const Node& term : node["terms"].items()) {
        columns.push_back(term.required("column").text());
        fitted.spreads.push_back({term.required("mean").number(), term.required("sd").number(0, 0)});
        fitted.weights.push_back(term.required("weight").number(0, 0));
    }
    if (columns != ratified.rule.columns) {
        node["terms"].fault("must have one term to each column of the stack.");
        return;
    }
    dropUnweightedTerms(ratified.rule, fitted);
    if (!fitted.steps.empty()) {
        fitted.stackReference = risingNumbers(node["stack_ref_sorted"]);
    }
}

void readNeededColumns(const Node& node, RatifiedRule& ratified) {
    const Node reading = node["reading"];
    const Names negated = node.required("negated").texts();
    const auto need = [&](const std::string& name, bool isFlag) {
        if (findNamed(ratified.columns, name) == nullptr) {
            ratified.columns.push_back({.name = name,
                                        .table = readTableSpec(reading["columns"][name], {.score = ""}),
                                        .negated = contains(negated, name),
                                        .isFlag = isFlag});
        }
    };
    for (const std::string& name : ratified.rule.columns) {
        need(name, false);
    }
    for (const Step& step : ratified.steps) {
        need(step.column, step.pins);
    }
    ratified.ids = readIdRules(reading["ids"]);
    ratified.rows = readTableSpec(reading["rows"], {});
}

} // namespace

RatifiedRule::RatifiedRule(const Path& constants) {
    Document document(viewOf(utf8Text(readFile(constants), constants.string())), constants.string());
    const Node root = document.root();
    const Node whole = root["rule"];
    if (!whole && root["model"]["name"]) {
        throw Refusal(constants.string(),
                      fmt::format("names a whole model, {}, which Gatehouse cannot run. Only a rule over detectors' "
                                  "scores can predict.",
                                  inQuotes(root["model"]["name"].text())));
    }
    if (!whole.json().is_object()) {
        throw Refusal(constants.string(), R"(has no "rule". Name the constants.json that ratifying wrote.)");
    }
    if (root["format"].whole(storedFormat) != storedFormat) {
        throw Refusal(constants.string(), "is of a later format. Use a newer version of Gatehouse.");
    }
    Vocabulary known;
    for (const Node& column : root.required("rank_ref_inner_oof_sorted").members()) {
        references[known.scores.emplace_back(column.key())] = risingNumbers(column);
    }
    rule = readBase(whole, known);
    for (const Node& step : whole.required("steps").items()) {
        readFittedStep(step, *this);
    }
    if (rule.base == Base::Cascade) {
        std::tie(fitted.bandLow, fitted.bandHigh) = twoNumbers(whole["band_ranks"]);
    } else if (rule.base == Base::Stack) {
        readFittedStack(whole, *this);
    }
    readNeededColumns(whole, *this);
    const Node map = root.required("platt");
    platt = {{map.required("a").number(), map.required("b").number()}, map.required("prior_shift").number()};
    refuseOnErrors(document.problems());
}

} // namespace gatehouse::sweep
