#include "ui/sweep/Matchups.h"

#include "core/plots/ReportPlots.h"
#include "core/report/ReportText.h"

namespace gatehouse::ui {
namespace {

bool isTrade(const Matchup& matchup) {
    return !matchup.dominates() && !matchup.isDominated();
}

std::string tradeInWords(const Matchup& matchup) {
    if (!matchup.lacking.empty()) {
        return "one of them lacks " + listed(matchup.lacking, 2);
    }
    return matchup.worseIn.empty()
               ? "is equal in every value"
               : fmt::format("is better in {}; worse in {}", listed(matchup.worseIn, 2), listed(matchup.betterIn, 2));
}

Html matchupSection(const char* heading, const std::vector<Matchup>& matchups,
                    const std::function<bool(const Matchup&)>& belongs) {
    constexpr int most = 12;
    Html markup;
    int count = 0;
    for (const Matchup& matchup : matchups) {
        if (!belongs(matchup) || ++count > most) {
            continue;
        }
        const Row& rival = *matchup.rival;
        markup += Html("<p><span class={}>{}</span> <a href='#{}'>{}</a>{}</p>", spellingOf(inkOf(rival.verdict)),
                       symbolOf(rival.verdict), &matchup - matchups.data(), rival.name,
                       isTrade(matchup) ? Html("<br><span class=muted>{}</span>", tradeInWords(matchup)) : Html());
    }
    markup += count > most ? Html("<p class=muted>and {} more</p>", count - most) : Html();
    return count == 0 ? Html() : Html("<h4>{}</h4>{}", heading, markup);
}

} // namespace

Html matchupsMarkup(const Report& report, const Row* row, const std::vector<Measure>& measures) {
    if (row == nullptr || row->values.empty() || measures.empty()) {
        return Html("<p class=muted>Select a row that has values to see which rows it dominates.</p>");
    }
    const std::vector<Matchup> matchups = matchupsOf(report, *row, measures);
    return Html("<h3>{}</h3><p class=muted>One row dominates another if it is nowhere worse and somewhere better. "
                "Compared on {}.</p>",
                row->name, listed(namesOf(measures), 6)) +
           matchupSection("Is dominated by", matchups, &Matchup::isDominated) +
           matchupSection("Trades with", matchups, isTrade) +
           matchupSection("Dominates", matchups, &Matchup::dominates);
}

} // namespace gatehouse::ui
