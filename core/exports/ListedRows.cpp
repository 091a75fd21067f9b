#include "core/exports/ListedRows.h"

#include "core/report/TradeOffs.h"

#include <cmath>
#include <limits>
#include <map>
#include <set>

namespace gatehouse {
namespace {

/// Rows with one verdict, for the same causes.
struct AlikeRows {
    Verdict verdict = Verdict::Readout;
    std::string causes;
    std::vector<const Row*> rows;
};

/// By verdict, and then the commonest first.
std::vector<AlikeRows> rowsByOutcome(const Report& report) {
    std::map<std::pair<Verdict, std::string>, std::vector<const Row*>> found;
    for (const Row& row : report.rows) {
        // Without its own `reason`, which few rows share.
        const Row causes{.failed = row.failed, .postHoc = row.postHoc, .flags = row.flags};
        found[{row.verdict, verdictReason(causes)}].push_back(&row);
    }
    std::vector<AlikeRows> outcomes;
    outcomes.reserve(found.size());
    for (auto& [outcome, rows] : found) {
        outcomes.push_back({outcome.first, outcome.second, std::move(rows)});
    }
    std::ranges::stable_sort(outcomes, {},
                             [](const AlikeRows& alike) { return std::pair(alike.verdict, -std::ssize(alike.rows)); });
    return outcomes;
}

/// For each passer, how far it lies from the pick in the first value that they were compared on.
std::map<std::string, double> distancesToThePick(const Report& report) {
    std::map<std::string, double> distances;
    const Decision::Compared* pick =
        report.decision ? findNamed(report.decision->compared, report.decision->pick) : nullptr;
    if (pick != nullptr && !pick->values.empty()) {
        for (const auto& [name, values] : report.decision->compared) {
            if (const auto value = values.find(pick->values.name(0))) {
                distances[name] = std::abs(*value - pick->values.number(0));
            }
        }
    }
    return distances;
}

double distanceToABar(const Row& row) {
    const std::optional<NearestRule> nearest = nearestRule(row);
    return nearest ? std::abs(nearest->check.margin().value_or(0)) : std::numeric_limits<double>::infinity();
}

} // namespace

std::vector<const Row*> mostTellingRows(const Report& report, const Names& needed, std::size_t most) {
    const std::map<std::string, double> toThePick = distancesToThePick(report);
    std::vector<std::pair<std::size_t, const Row*>> byTurn; // turn 0 is for those that are needed
    for (const AlikeRows& alike : rowsByOutcome(report)) {
        std::vector<std::pair<double, const Row*>> byDistance;
        byDistance.reserve(alike.rows.size());
        for (const Row* row : alike.rows) {
            const auto known = toThePick.find(row->name);
            byDistance.emplace_back(known == toThePick.end() ? distanceToABar(*row) : known->second, row);
        }
        std::ranges::sort(byDistance);
        std::size_t turn = 0;
        for (const auto& [distance, row] : byDistance) {
            byTurn.emplace_back(contains(needed, row->name) ? 0 : ++turn, row);
        }
    }
    std::ranges::sort(byTurn);
    std::vector<const Row*> rows;
    for (const auto& [turn, row] : byTurn) {
        if (turn == 0 || rows.size() < most) {
            rows.push_back(row);
        }
    }
    std::ranges::sort(rows);
    return rows;
}

TextTable outcomesOf(const Report& report, const std::vector<const Row*>& shown) {
    constexpr std::size_t mostOfAVerdict = 12;
    const std::set<const Row*> isShown(shown.begin(), shown.end());
    std::vector<AlikeRows> lines;
    for (AlikeRows& alike : rowsByOutcome(report)) {
        if (static_cast<std::size_t>(std::ranges::count(lines, alike.verdict, &AlikeRows::verdict)) < mostOfAVerdict) {
            lines.push_back(std::move(alike));
        } else {
            lines.back().causes = "other causes";
            lines.back().rows.insert(lines.back().rows.end(), alike.rows.begin(), alike.rows.end());
        }
    }
    TextTable table{{{"in all", "verdict", "why", "listed below"}}, {false, false, false, true}};
    for (const auto& [verdict, causes, rows] : lines) {
        table.lines.push_back(
            {counted(rows.size(), "row"), std::string(spellingOf(verdict)), causes,
             std::to_string(std::ranges::count_if(rows, [&](const Row* row) { return isShown.contains(row); }))});
    }
    return table;
}

} // namespace gatehouse
