#include "core/sweep/brief/BriefTable.h"

#include "core/sweep/brief/BriefWords.h"

namespace gatehouse::sweep {
namespace {

BriefTable shippedTable(const Brief& brief) {
    const std::string& under = brief.shipped.front().cost;
    BriefTable table{
        "Errors as shipped",
        "one threshold for all",
        {{"False alarms", brief.candidate, currentName},
         {"Misses", brief.candidate, currentName},
         {"Actual cost, " + under, brief.candidate, currentName}},
        {{{"as shipped", "false alarms", "CURRENT's", "misses", "CURRENT's", "actual cost", "CURRENT's"}},
         {false, true, true, true, true, true, true}},
        fmt::format("Each rule has one threshold for all populations. The errors are {}'s and CURRENT's on the same "
                    "rows. The actual cost is under {}; unless the rule declares a threshold, it is taken at the "
                    "calibrated score's, and so need not follow from these errors.",
                    brief.candidate, under)};
    const auto cost = [&](const ShippedErrors::OfRule& of) {
        return of.actualCost ? fixed(*of.actualCost, brief.decimals) : "–";
    };
    for (const ShippedErrors& errors : brief.shipped) {
        table.text.lines.push_back({errors.population + (errors.isFit ? " (fit)" : ""),
                                    errorsInWords(errors.own.falseAlarms, errors.negatives),
                                    errorsInWords(errors.current.falseAlarms, errors.negatives),
                                    errorsInWords(errors.own.misses, errors.positives),
                                    errorsInWords(errors.current.misses, errors.positives), cost(errors.own),
                                    cost(errors.current)});
    }
    return table;
}

BriefTable changesTable(const Brief& brief) {
    BriefTable table{
        "Item by item",
        "on the items that both have",
        {{"Value", brief.candidate, currentName}, {"Items", "better", "worse", false}},
        {{{"metric", brief.candidate, currentName, "items better", "items worse"}}, {false, true, true, true, true}},
        fmt::format("An item is fixed if {} gets it right and CURRENT wrong, and broken the other way round.",
                    brief.candidate)};
    if (std::ranges::none_of(brief.changes, &MetricChanges::isRightOrWrong)) {
        table.note = fmt::format("The items on which {} does better than CURRENT, and worse.", brief.candidate);
    }
    for (const MetricChanges& changes : brief.changes) {
        const auto items = [&](const char* verb, std::uint32_t count) {
            return (changes.isRightOrWrong ? verb : "") + errorsInWords(count, changes.items);
        };
        table.text.lines.push_back({changes.cell.text(), fixedFigure(changes.own, brief.decimals),
                                    fixedFigure(changes.other, brief.decimals), items("fixes ", changes.better),
                                    items("breaks ", changes.worse)});
    }
    return table;
}

} // namespace

std::optional<BriefTable> tableOfBrief(const Brief& brief) {
    if (!brief.changes.empty()) {
        return changesTable(brief);
    }
    return brief.shipped.empty() ? std::nullopt : std::optional(shippedTable(brief));
}

} // namespace gatehouse::sweep
