// A comparison for a terminal, and for scripts.
#include "core/report/ReportText.h"
#include "core/sweep/compare/Compare.h"

namespace gatehouse::sweep {
namespace {

std::string withSign(double value, int decimals) {
    const double shown = rounded(value, decimals);
    return (shown > 0 ? "+" : "") + fixed(shown == 0 ? 0 : shown, decimals);
}

std::string intervalText(const MetricGain& gain, int decimals) {
    return gain.interval ? fmt::format("{} to {}", withSign(gain.interval->front(), decimals),
                                       withSign(gain.interval->back(), decimals))
                         : "none";
}

std::string luckText(double luck) {
    constexpr int digits = 4;
    return luck < 1e-4 ? "under 0.0001" : compact(luck, digits);
}

std::string sentenceOf(const ModelComparison& comparison) {
    constexpr std::array verbs{"is better than", "cannot be told from", "is worse than"};
    const MetricGain& first = comparison.gains.front();
    const int decimals = comparison.decimals;
    return fmt::format("{} {} {}: {} is {} against {} on {}{}, a gain of {}{} with luck {}.", comparison.names[1],
                       verbs.at(static_cast<std::size_t>(comparison.finding())), comparison.names[0], first.metric,
                       fixed(first.recent, decimals), fixed(first.old, decimals),
                       counted(first.rows, comparison.isOfItems ? "item" : "trial"),
                       comparison.leftOut == 0 ? "" : fmt::format(" ({} left out)", comparison.leftOut),
                       withSign(first.gain, decimals), first.interval ? " (" + intervalText(first, decimals) + ")" : "",
                       luckText(first.luck));
}

Json gainAsJson(const MetricGain& gain) {
    Json json = {{"rows", gain.rows}, {"old", gain.old}, {"new", gain.recent}, {"gain", gain.gain}};
    if (gain.interval) {
        json["interval"] = *gain.interval;
    }
    json["luck"] = gain.luck;
    json["smallest_gain"] = gain.smallestGain;
    return json;
}

} // namespace

std::string comparisonText(const ModelComparison& comparison) {
    const int decimals = comparison.decimals;
    std::string text = terminalText(sentenceOf(comparison)) + "\n\n";
    if (comparison.gains.size() > 1) {
        TextTable table{{{"rows", "count", "metric", "old", "new", "gain", "interval", "luck"}},
                        {false, true, false, true, true, true, false, true}};
        for (const MetricGain& gain : comparison.gains) {
            table.lines.push_back({gain.field.empty() ? comparedRows : gain.field + "=" + gain.value,
                                   std::to_string(gain.rows), gain.metric, fixed(gain.old, decimals),
                                   fixed(gain.recent, decimals), withSign(gain.gain, decimals),
                                   intervalText(gain, decimals), fixed(gain.luck, 4)});
        }
        text += table.aligned() + "\n";
    }
    TextTable key{{}, {false, false}};
    for (const auto& [name, meaning] : comparison.meanings) {
        key.lines.push_back({name, meaning});
    }
    const std::string drawn =
        comparison.resample.empty() ? (comparison.isOfItems ? "items" : "trials") : comparison.resample + " groups";
    key.lines.push_back(
        {"gain", fmt::format("Above 0 is better. Its interval is the 5th to 95th percentile of {} of {}, seed {}.",
                             counted(comparison.bootstrap.replicates, "draw"), drawn, comparison.bootstrap.seed)});
    key.lines.push_back({"luck", "How often a model that is no better would gain this much."});
    return text + key.aligned();
}

Json comparisonJson(const ModelComparison& comparison) {
    constexpr std::array findings{"better", "unclear", "worse"};
    Json json = {{"sentence", sentenceOf(comparison)},
                 {"finding", findings.at(static_cast<std::size_t>(comparison.finding()))},
                 {"old", comparison.names[0]},
                 {"new", comparison.names[1]},
                 {"unanswered", {{"old", comparison.unanswered[0]}, {"new", comparison.unanswered[1]}}},
                 {"left_out", comparison.leftOut},
                 {"bootstrap",
                  {{"replicates", comparison.bootstrap.replicates},
                   {"seed", comparison.bootstrap.seed},
                   {"resample", comparison.resample.empty() ? Json() : Json(comparison.resample)}}}};
    for (const auto& [name, meaning] : comparison.meanings) {
        json["metrics"][name]["meaning"] = meaning;
    }
    for (const MetricGain& gain : comparison.gains) {
        Json& metric = json["metrics"][gain.metric];
        (gain.field.empty() ? metric : metric["slices"][gain.field][gain.value]).update(gainAsJson(gain));
    }
    json["warnings"] = Json::array();
    for (const Problem& note : comparison.notes) {
        if (note.severity == Severity::Warning) {
            json["warnings"].push_back(note.text());
        }
    }
    return json;
}

} // namespace gatehouse::sweep
