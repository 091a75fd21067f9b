#include "core/sweep/readouts/SubsetRows.h"

#include "core/sweep/readouts/ItemChanges.h"
#include "core/sweep/table/Measure.h"
#include "core/sweep/table/Metrics.h"
#include "core/sweep/table/RowSubset.h"

namespace gatehouse::sweep {
namespace {

void addHistograms(const Trials& trials, SubsetRows& result) {
    const auto shown = [&](double score) {
        const auto below = std::ranges::lower_bound(trials.scores, score) - trials.scores.begin();
        return result.byPercentile ? 100.0 * static_cast<double>(below) / trials.size() : score;
    };
    const auto bin = [&] {
        std::array<std::vector<double>, 2> byClass;
        for (std::uint32_t i = 0; i < trials.size(); ++i) {
            byClass.at(trials.positive[i]).push_back(result.byPercentile ? shown(trials.scores[i]) : trials.scores[i]);
        }
        result.histograms = histogramsOf({byClass[0], byClass[1]});
    };
    bin();
    const auto& shares = result.histograms.shares;
    for (std::size_t i = 0; i < shares[0].size(); ++i) {
        result.byPercentile = result.byPercentile || std::min(shares[0][i], shares[1][i]) > 0.5;
    }
    if (result.byPercentile) {
        bin();
    }
    result.shownThreshold = shown(result.threshold);
}

DetReadout detOf(const Candidate& candidate, const std::vector<double>& scores, const RowSet& rows,
                 const RowSubset& subset) {
    const Trials trials = subset.of(rows.trials(*subset.population, scores));
    if (!trials.hasBothClasses()) {
        throw Refusal("A curve needs both classes, and these rows do not have them.");
    }
    DetReadout readout{candidate.name, detCurve(trials)};
    const auto corners = cornersOf(trials);
    for (const Cost& cost : rows.data().plan.costs) {
        readout.points.emplace_back("best " + cost.name, detPoint(trials, minCost(corners, cost).point));
    }
    readout.points.emplace_back(candidate.rule.threshold ? "declared threshold" : "fit threshold",
                                detPoint(trials, pointAt(trials, thresholdOf(candidate.rule, scores, rows))));
    return readout;
}

/// By row: whether the query's `only` and `ofClass` let it through.
std::vector<bool> keptBy(const RowQuery& query, const Populations& populations) {
    std::vector<bool> kept(populations.rowCount(), !query.only);
    for (const std::uint32_t row : query.only ? std::span(*query.only) : std::span<const std::uint32_t>()) {
        kept.at(row) = true;
    }
    for (std::uint32_t row = 0; query.ofClass && row < kept.size(); ++row) {
        kept[row] = kept[row] && (populations.positive[row] != 0) == *query.ofClass;
    }
    return kept;
}

SubsetRows itemsOfCell(const LockedSweep& sweep, const RowQuery& query) {
    const Plan& plan = sweep.data().plan;
    const std::string& row = query.row;
    const ValueKey cell = query.cell.metric.empty() ? cellOf(query.cell.scope, plan.metrics.front().name) : query.cell;
    ItemChanges changes = itemChangesOf(sweep, row, cell, query.against);
    std::erase_if(changes.items,
                  [kept = keptBy(query, sweep.data().populations)](const ItemChange& item) { return !kept[item.row]; });
    const auto [better, worse] = changes.isRightOrWrong ? std::pair(Listing::Fixed, Listing::Broken)
                                                        : std::pair(Listing::Improved, Listing::Worsened);
    SubsetRows result{.population = sweep.shownSubset(cell.scope).population->name,
                      .baselineName = query.against.empty() ? plan.baselineOf(row) : query.against,
                      .offered = {better, worse, Listing::Wrong, Listing::All},
                      .metric = changes.metric,
                      .isRightOrWrong = changes.isRightOrWrong};
    std::erase_if(result.offered, [&](Listing listing) {
        return listing == Listing::Wrong ? !changes.isRightOrWrong
                                         : listing != Listing::All && row == result.baselineName;
    });
    const auto list = [&](Listing listing) -> auto& { return result.lists.at(static_cast<std::size_t>(listing)); };
    for (const ItemChange& item : changes.items) {
        const ListedRow listed{item.row, false,        changes.isWrong(item.own), changes.isWrong(item.baseline),
                               item.own, item.baseline};
        list(Listing::All).push_back(listed);
        if (listed.wrong) {
            list(Listing::Wrong).push_back(listed);
        }
        if (item.gain != 0) {
            list(item.gain > 0 ? better : worse).push_back(listed);
        }
    }
    if (!changes.isRightOrWrong) {
        const auto change = [](const ListedRow& item) { return std::abs(item.score - item.baselineScore); };
        std::ranges::stable_sort(list(better), std::greater(), change);
        std::ranges::stable_sort(list(worse), std::greater(), change);
        std::ranges::stable_sort(list(Listing::All), {}, [&](const ListedRow& item) {
            return changes.metric->higherIsBetter ? item.score : -item.score;
        });
    }
    for (const Listing listing : {Listing::All, Listing::Wrong, better, worse}) {
        result.mostTelling = listing == Listing::All || !list(listing).empty() ? listing : result.mostTelling;
    }
    return result;
}

/// Like a slice, a choice among the rows of one class leaves the other class whole, for a chart to compare with.
Trials trialsToChart(const Trials& trials, const std::vector<bool>& kept, std::uint32_t firstRow) {
    std::array<bool, 2> isCut{};
    for (std::uint32_t i = 0; i < trials.size(); ++i) {
        isCut.at(trials.positive[i]) = isCut.at(trials.positive[i]) || kept[firstRow + trials.rows[i]];
    }
    Trials charted;
    for (std::uint32_t i = 0; i < trials.size(); ++i) {
        if (!isCut.at(trials.positive[i]) || kept[firstRow + trials.rows[i]]) {
            charted.add(trials.scores[i], trials.positive[i] != 0, trials.rows[i]);
        }
    }
    return charted;
}

SubsetRows trialsOfCell(const LockedSweep& sweep, const RowQuery& query) {
    const RowSubset found = sweep.shownSubset(query.cell.scope);
    const LockedSweep::Pair pair =
        query.isColumn ? sweep.columnBesideCurrent(query.row) : sweep.pairOf(query.row, query.against);
    const Trials trials = found.of(pair.rows->trials(*found.population, pair.scores));
    const std::vector<bool> kept = keptBy(query, sweep.data().populations);
    const double baselineThreshold = thresholdOf(pair.baselineRule, pair.baseline, *pair.baselineRows);
    SubsetRows result{found.population->name, pair.baselineName,
                      thresholdOf(pair.candidate.rule, pair.scores, *pair.rows)};
    const auto list = [&](Listing listing) -> auto& { return result.lists.at(static_cast<std::size_t>(listing)); };

    for (std::uint32_t i = 0; i < trials.size(); ++i) {
        ListedRow listed{found.population->begin + trials.rows[i], trials.positive[i] != 0};
        if (!kept[listed.row]) {
            continue;
        }
        if (sweep.data().populations.isSecret(listed.row)) {
            ++result.withheld;
            continue;
        }
        listed.score = trials.scores[i];
        listed.wrong = (listed.score >= result.threshold) != listed.positive;
        listed.baselineWrong = (pair.baseline[listed.row] >= baselineThreshold) != listed.positive;
        if (found.slicing == nullptr || found.slicing->cuts(listed.positive)) {
            list(Listing::All).push_back(listed);
        }
        if (listed.wrong) {
            list(listed.positive ? Listing::Misses : Listing::FalseAlarms).push_back(listed);
        }
        if (listed.wrong != listed.baselineWrong) {
            list(listed.wrong ? Listing::Broken : Listing::Fixed).push_back(listed);
        }
    }
    std::ranges::reverse(list(Listing::FalseAlarms));
    addHistograms(trialsToChart(trials, kept, found.population->begin), result);
    const bool cutsNegatives = found.slicing != nullptr && found.slicing->cut == Cut::Negative;
    const bool cutsPositives = found.slicing != nullptr && found.slicing->cut == Cut::Positive;
    result.mostTelling =
        cutsNegatives || (!cutsPositives && list(Listing::Misses).empty()) ? Listing::FalseAlarms : Listing::Misses;
    return result;
}

} // namespace

SubsetRows rowsOfSubset(const LockedSweep& sweep, const RowQuery& query) {
    SubsetRows result = sweep.data().plan.isOfItems() ? itemsOfCell(sweep, query) : trialsOfCell(sweep, query);
    const auto hasRows = [&](Listing listing) { return !result.list(listing).empty(); };
    if (query.ofClass) {
        std::erase(result.offered, *query.ofClass ? Listing::FalseAlarms : Listing::Misses);
    }
    if (query.only) {
        std::erase_if(result.offered, [&](Listing listing) { // those that tell nothing
            return listing != Listing::All &&
                   (!hasRows(listing) || result.list(listing).size() == result.list(Listing::All).size());
        });
    }
    if (const auto first = std::ranges::find_if(query.preferred, hasRows); first != query.preferred.end()) {
        result.mostTelling = *first;
    }
    if (!contains(result.offered, result.mostTelling)) {
        result.mostTelling = result.offered.front();
    }
    return result;
}

std::vector<DetReadout> detOfSubset(const LockedSweep& sweep, const std::string& row, const ValueScope& subset) {
    const RowSubset found = subsetAt(subset, sweep.data().populations);
    const LockedSweep::Pair pair = sweep.pairOf(row);
    std::vector<DetReadout> curves{detOf(pair.candidate, pair.scores, *pair.rows, found)};
    if (row != pair.baselineName) {
        curves.push_back(detOf(sweep.data().plan.candidateOfRow(pair.baselineName), pair.baseline, *pair.rows, found));
    }
    return curves;
}

} // namespace gatehouse::sweep
