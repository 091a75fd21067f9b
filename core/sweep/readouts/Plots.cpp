#include "core/sweep/readouts/Plots.h"

#include "core/plots/ReportPlots.h"
#include "core/sweep/table/Metrics.h"

#include <ranges>

namespace gatehouse::sweep {
namespace {

PlotAxis probitAxis(const std::string& title, double highest) {
    return PlotAxis{.title = title, .scale = PlotAxis::Scale::ProbitRates}.between(probit(0) - 0.1, highest + 0.2);
}

PlotMark markOfGain(const Interval& gain) {
    if (holds(gain.p5, Operator::Above, 0)) {
        return {.ink = Ink::Pass, .legend = "clearly better"};
    }
    if (holds(gain.p95, Operator::Below, 0)) {
        return {.ink = Ink::Fail, .shape = PlotMark::Shape::Cross, .legend = "clearly worse"};
    }
    return {.ink = Ink::Muted, .shape = PlotMark::Shape::Ring, .legend = "could be noise"};
}

/// One line of a chart of intervals.
struct IntervalLine {
    std::string name;
    const Row* row = nullptr;
    const Uncertainty* uncertainty = nullptr;
    ValueKey cell;
    /// What a click on it selects.
    std::string key;
};

Plot plotOfIntervals(const std::vector<IntervalLine>& lines, const std::string& title, bool isOfItems) {
    Plot plot;
    std::vector<double> ends{0};
    for (const auto& [name, row, uncertainty, cell, key] : lines | std::views::reverse) {
        const bool gains = row->name != uncertainty->baselineName;
        const auto found = uncertainty->cells.find(cell);
        const auto value = row->values.find(cell.as(gains ? Relation::Delta : Relation::Own));
        if (found == uncertainty->cells.end() || !value || std::isnan(found->second.cost.p5)) {
            continue;
        }
        const Interval& interval = gains ? found->second.gain : found->second.cost;
        const auto height = static_cast<double>(plot.y.ticks.size());
        PlotMark mark = gains ? markOfGain(interval) : PlotMark{.ink = Ink::Muted, .shape = PlotMark::Shape::Ring};
        plot.y.ticks.push_back({height, name});
        plot.lines.push_back({{{interval.p5, height}, {interval.p95, height}}, mark.ink, 3});
        mark.at = {*value, height};
        mark.radius = 5;
        mark.key = key;
        mark.tooltip = fmt::format("{}\n{} ({} to {})\ndrawn by {}", name, compact(*value), compact(interval.p5, 4),
                                   compact(interval.p95, 4), found->second.drawnBy);
        plot.marks.push_back(mark);
        ends.insert(ends.end(), {interval.p5, interval.p95, *value});
    }
    if (plot.marks.empty()) {
        return {.message = fmt::format("None of these cells has an interval: {} must lie in at least three groups.",
                                       isOfItems ? "the items" : "each class")};
    }
    plot.x = axisAround(title + ", 5th to 95th percentile", ends, 0.05);
    plot.y.low = -0.7;
    plot.y.high = static_cast<double>(plot.y.ticks.size()) - 0.3;
    plot.lines.insert(plot.lines.begin(), {{{0, plot.y.low}, {0, plot.y.high}}, Ink::Text, 1});
    return plot;
}

} // namespace

int heightOfIntervals(std::size_t cells) {
    return 100 + 24 * static_cast<int>(cells);
}

Plot intervalPlot(const Row& row, const Uncertainty& uncertainty, const Names& cells) {
    std::vector<IntervalLine> lines;
    lines.reserve(cells.size());
    for (const std::string& cell : cells) {
        lines.push_back({cell, &row, &uncertainty, ValueKey::parse(cell)});
    }
    const std::string own = uncertainty.isOfItems && !lines.empty() ? lines.front().cell.metric : "Cost";
    return plotOfIntervals(lines, row.name == uncertainty.baselineName ? own : "Gain over " + uncertainty.baselineName,
                           uncertainty.isOfItems);
}

Plot rivalsPlot(const std::vector<std::pair<const Row*, const Uncertainty*>>& rivals, const std::string& cell,
                const std::string& selected) {
    std::vector<IntervalLine> lines;
    lines.reserve(rivals.size());
    for (const auto& [row, uncertainty] : rivals) {
        lines.push_back({row->name, row, uncertainty, ValueKey::parse(cell), row->name});
    }
    Plot plot = plotOfIntervals(lines, fmt::format("Gain over {} in {}", currentName, cell), true);
    for (PlotMark& mark : plot.marks) {
        mark.selected = mark.key == selected;
    }
    return plot;
}

Plot confusionsPlot(std::span<const Confusion> confusions, const std::string& row, const std::string& baseline) {
    Plot plot;
    std::vector<double> counts{0};
    for (const Confusion& confusion : confusions | std::views::reverse) {
        const auto height = static_cast<double>(plot.y.ticks.size());
        const QPointF before(counts.emplace_back(confusion.baseline), height);
        const QPointF after(counts.emplace_back(confusion.own), height);
        plot.y.ticks.push_back({height, confusion.inWords()});
        plot.lines.push_back({{before, after}, confusion.change() > 0 ? Ink::Fail : Ink::Pass, 2});
        plot.marks.push_back({.at = before, .ink = Ink::Accent, .shape = PlotMark::Shape::Diamond, .legend = baseline});
        plot.marks.push_back({.at = after, .legend = row});
    }
    plot.x = axisAround("Items", counts, 0.05);
    plot.y.low = -0.7;
    plot.y.high = static_cast<double>(plot.y.ticks.size()) - 0.3;
    return plot;
}

Plot detPlot(const std::vector<DetReadout>& curves) {
    Plot plot;
    PlanePoint highest;
    for (const DetReadout& readout : curves) {
        const bool first = plot.lines.empty();
        const Ink ink = readout.row == currentName ? inkOf(Verdict::Current) : (first ? Ink::Text : Ink::Faint);
        PlotLine& line =
            plot.lines.emplace_back(PlotLine{{}, ink, first ? 2.5 : 1.25, Qt::SolidLine, false, readout.row});
        for (const PlanePoint& point : readout.curve) {
            line.points << QPointF(point.x, point.y);
        }
        for (const auto& [name, point] : readout.points) {
            plot.marks.push_back(
                {.at = {point.x, point.y},
                 .ink = line.ink,
                 .shape = name == readout.points.back().first ? PlotMark::Shape::Diamond : PlotMark::Shape::Dot,
                 .label = first ? name : "",
                 .tooltip = readout.row + ": " + name,
                 .onALine = true});
            highest = {std::max(highest.x, point.x), std::max(highest.y, point.y)};
        }
    }
    plot.x = probitAxis("False alarms", highest.x);
    plot.y = probitAxis("Misses", highest.y);
    return plot;
}

std::string fragilityInWords(const Uncertainty& uncertainty) {
    if (!uncertainty.shareHolding) {
        return {};
    }
    // 0% and 100% are kept for never and always.
    const double share = *uncertainty.shareHolding;
    const std::string percent =
        share > 0 && share < 0.01 ? "under 1" : (share > 0.99 && share < 1 ? "over 99" : fixed(100 * share, 0));
    const std::size_t rules = uncertainty.cellRules.size();
    const std::string subject = uncertainty.isOfItems ? "on the metrics themselves" : "on least costs";
    return fmt::format("Its {} in {}% of {}. {}",
                       rules == 1 ? "rule " + subject + " holds" : counted(rules, "rule") + " " + subject + " all hold",
                       percent, counted(uncertainty.replicates, "resample"),
                       uncertainty.isOfItems ? "That does not allow for luck among rivals."
                                             : "That allows neither for luck among rivals nor for errors as shipped.");
}

RowFindings findingsOf(const Uncertainty& uncertainty) {
    RowFindings found{fragilityInWords(uncertainty)};
    for (const auto& [cell, intervals] : uncertainty.cells) {
        if (!std::isnan(intervals.gain.p5)) {
            found.gains[cell] = {intervals.gain.p5, intervals.gain.p95};
        }
    }
    return found;
}

} // namespace gatehouse::sweep
