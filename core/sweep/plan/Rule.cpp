#include "core/sweep/plan/Rule.h"

#include "core/data/PlanBasics.h"
#include "core/report/ReportText.h"

#include <array>

namespace gatehouse::sweep {
namespace {

constexpr std::array<const char*, 6> baseKeys{"column", "blend", "min", "max", "cascade", "stack"};

Tier readTier(const Node& node) {
    node.allowOnly({"below", "times"});
    Tier tier{.times = node.required("times").number(1, 0, 1)};
    const Node below = node.required("below");
    tier.isPercentile = below.json().is_object();
    if (tier.isPercentile) {
        below.allowOnly({"percentile_of_positives"});
    }
    tier.below = tier.isPercentile ? below.required("percentile_of_positives").number(0, 0, 100) : below.number();
    return tier;
}

void readBlend(const Node& node, const Vocabulary& known, Rule& rule) {
    for (const Node& term : node.members()) {
        if (!contains(known.scores, term.key())) {
            term.fault(fmt::format("there is no score column {}.{}", inQuotes(term.key()),
                                   suggestion(term.key(), known.scores)));
        }
        if (!term) {
            term.fault("give a weight.");
        }
        constexpr double heaviest = 1e6;
        rule.written.push_back(term.key());
        if (const double weight = term.number(1, 0, heaviest); weight > 0) {
            rule.columns.push_back(term.key());
            rule.weights.push_back(weight);
        }
    }
    if (!rule.written.empty() && rule.columns.empty()) {
        node.fault("every weight is 0. Give one column some weight.");
    }
}

void readCascade(const Node& node, const Vocabulary& known, Rule& rule) {
    node.allowOnly({"main", "with", "band"});
    rule.columns = {known.score(node.required("main")), known.score(node.required("with"))};
    const auto band = node["band"].items();
    if (band.size() == 2) {
        rule.bandLow = band[0].number(0, 0, 100);
        rule.bandHigh = band[1].number(100, rule.bandLow, 100);
    } else {
        node["band"].fault("give two percentiles, such as [10, 40].");
    }
}

} // namespace

std::string Vocabulary::score(const Node& node) const {
    return node.oneOf(scores, "score column");
}

Step readStep(const Node& node, const Vocabulary& known) {
    Step step{.name = node.key(), .pins = static_cast<bool>(node["pin"])};
    if (step.pins) {
        node.allowOnly({"pin"});
        step.column = node["pin"].oneOf(known.flags, "flag column");
        return step;
    }
    node.allowOnly({"suppress", "above", "tiers", "pin"});
    step.column = known.score(node.required("suppress"));
    step.above = node.required("above").number();
    std::ranges::transform(node["tiers"].items(), std::back_inserter(step.tiers), readTier);
    if (step.tiers.empty()) {
        node.fault(R"(needs "tiers", such as [{"below": -3, "times": 0.5}].)");
    }
    return step;
}

Rule readBase(const Node& node, const Vocabulary& known) {
    Rule rule;
    const auto given = [&](const char* key) { return static_cast<bool>(node[key]); };
    if (std::ranges::count_if(baseKeys, given) != 1) {
        node.fault("give exactly one of column, blend, min, max, cascade or stack.");
        return rule;
    }
    const auto* const key = std::ranges::find_if(baseKeys, given);
    rule.base = static_cast<Base>(key - baseKeys.begin());
    const Node base = node[*key];
    if (rule.base == Base::Column) {
        rule.columns = {known.score(base)};
    } else if (rule.base == Base::Blend) {
        readBlend(base, known, rule);
    } else if (rule.base == Base::Cascade) {
        readCascade(base, known, rule);
    } else {
        std::ranges::transform(base.items(), std::back_inserter(rule.columns),
                               [&](const Node& item) { return known.score(item); });
    }
    if (rule.columns.empty() && rule.written.empty()) {
        base.fault("names no column. Add one.");
    }
    if (rule.base != Base::Stack && (given("exclude") || given("shrink"))) {
        node.fault(R"("exclude" and "shrink" belong to a stack. Remove them.)");
    }
    for (const RowFilter::Term& term : readRowFilter(node["exclude"]).terms) {
        rule.exclude[term.name] = term.values;
    }
    rule.shrink = node["shrink"].number(0, 0, 1);
    return rule;
}

Rule readRule(const Node& node, const Vocabulary& known, Names ownKeys) {
    ownKeys.insert(ownKeys.end(), baseKeys.begin(), baseKeys.end());
    ownKeys.insert(ownKeys.end(), {"steps", "exclude", "shrink", "threshold"});
    node.allowOnly(ownKeys);
    Rule rule = readBase(node, known);
    rule.threshold = node["threshold"] ? std::optional(node["threshold"].number()) : std::nullopt;
    for (const Node& step : node["steps"].items()) {
        if (contains(rule.steps, step.text())) {
            step.fault("this step is listed twice, so its counts would share a name. Declare a second step.");
        }
        rule.steps.push_back(step.oneOf(known.steps, "step"));
    }
    return rule;
}

Rule asWritten(Rule rule) {
    for (std::ptrdiff_t i = 0; i < std::ssize(rule.written); ++i) {
        if (const std::string& name = rule.written[static_cast<std::size_t>(i)]; !contains(rule.columns, name)) {
            rule.columns.insert(rule.columns.begin() + i, name);
            rule.weights.insert(rule.weights.begin() + i, 0);
        }
    }
    return rule;
}

Json toJson(const Rule& rule) {
    Json base = rule.columns;
    if (rule.base == Base::Column) {
        base = rule.columns.at(0);
    } else if (rule.base == Base::Blend) {
        base = Json::object();
        for (std::size_t i = 0; i < rule.columns.size(); ++i) {
            base[rule.columns[i]] = rule.weights[i];
        }
    } else if (rule.base == Base::Cascade) {
        base = {{"main", rule.columns.at(0)}, {"with", rule.columns.at(1)}, {"band", {rule.bandLow, rule.bandHigh}}};
    }
    Json json = {{baseKeys.at(static_cast<std::size_t>(rule.base)), base}};
    if (!rule.exclude.is_null()) {
        json["exclude"] = rule.exclude;
    }
    if (rule.base == Base::Stack) {
        json["shrink"] = rule.shrink;
    }
    if (!rule.steps.empty()) {
        json["steps"] = rule.steps;
    }
    if (rule.threshold) {
        json["threshold"] = *rule.threshold;
    }
    return json;
}

std::string inWords(const Rule& rule) {
    std::string text = joined(rule.columns);
    switch (rule.base) {
    case Base::Column: break;
    case Base::Blend: {
        Names terms;
        for (std::size_t i = 0; i < rule.columns.size(); ++i) {
            terms.push_back(compactFigure(rule.weights[i], 4) + " " + rule.columns[i]);
        }
        text = "ranks: " + joined(terms, " + ");
        break;
    }
    case Base::Min: text = "the lowest rank of " + text; break;
    case Base::Max: text = "the highest rank of " + text; break;
    case Base::Cascade:
        text = fmt::format("the rank of {}, averaged with that of {} between percentiles {} and {}", rule.columns.at(0),
                           rule.columns.at(1), exact(rule.bandLow), exact(rule.bandHigh));
        break;
    case Base::Stack:
        text =
            fmt::format("a logistic stack of {}{}", text, rule.shrink > 0 ? ", shrunk by " + exact(rule.shrink) : "");
        break;
    }
    text += rule.steps.empty() ? "" : "; then " + joined(rule.steps, ", then ");
    return rule.threshold ? fmt::format("{}; positive from {}", text, exact(*rule.threshold)) : text;
}

std::string inWords(const Step& step) {
    if (step.pins) {
        return fmt::format("rows whose {} is 0 go below all others", step.column);
    }
    Names tiers;
    for (const Tier& tier : step.tiers) {
        tiers.push_back(fmt::format("by {} where {} is below {}", exact(tier.times), step.column,
                                    tier.isPercentile
                                        ? fmt::format("percentile {} of its fit positives", exact(tier.below))
                                        : exact(tier.below)));
    }
    return fmt::format("a score above {} is multiplied {}", exact(step.above), joined(tiers, ", or "));
}

} // namespace gatehouse::sweep
