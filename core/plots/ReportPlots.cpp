#include "core/plots/ReportPlots.h"

#include "core/report/ReportText.h"

#include <map>

namespace gatehouse {
namespace {

bool standsOut(const Row& row) {
    return row.verdict == Verdict::Pass || row.verdict == Verdict::Current;
}

/// Steps between the points, since nothing in between them exists.
QList<QPointF> staircase(const Scatter& scatter, const std::vector<std::size_t>& front) {
    QList<QPointF> steps;
    for (const std::size_t position : front) {
        const PlanePoint point = scatter.points[position];
        if (!steps.isEmpty()) {
            steps << QPointF(point.x, steps.back().y());
        }
        steps << QPointF(point.x, point.y);
    }
    return steps;
}

void addBars(const std::vector<Bar>& bars, bool onX, const std::string& row, Plot& plot) {
    for (const Bar& bar : bars) {
        const QPointF from = onX ? QPointF(bar.at, plot.y.low) : QPointF(plot.x.low, bar.at);
        const QPointF to = onX ? QPointF(bar.at, plot.y.high) : QPointF(plot.x.high, bar.at);
        plot.lines.push_back({{from, to}, Ink::Warn, 1, Qt::DashLine, false, "bars for " + row});
        plot.marks.push_back({.at = onX ? from + (to - from) * 0.01 : from,
                              .ink = Ink::Warn,
                              .shape = PlotMark::Shape::None,
                              .radius = 1,
                              .label = fmt::format("{}: {} {}", bar.rule, symbolOf(bar.op), compact(bar.at))});
    }
}

PlotAxis axisOf(const Measure& measure, std::vector<double> values, const std::vector<Bar>& bars) {
    for (const Bar& bar : bars) {
        values.push_back(bar.at);
    }
    return axisAround(titleOf(measure), values, 0.1);
}

/// Many marks at full size are one patch, which hides how dense it is and what lies under it.
void quietenTheCrowd(std::vector<PlotMark>& marks) {
    constexpr std::size_t mostAtFullSize = 300;
    for (PlotMark& mark : marks) {
        if (marks.size() > mostAtFullSize && mark.namedUpClose && !mark.selected) {
            mark.radius = 2.5;
            mark.opacity = 0.45F;
        }
    }
}

/// Thousands of lines are one wash of colour, and take seconds to paint. Rare verdicts keep all of theirs.
void thinOut(std::map<const Row*, QList<QPointF>>& paths, const std::string& selected) {
    constexpr std::size_t mostOfAVerdict = 200;
    std::map<Verdict, std::size_t> counts;
    for (const auto& [row, path] : paths) {
        ++counts[row->verdict];
    }
    std::map<Verdict, std::size_t> met;
    std::erase_if(paths, [&](const auto& path) {
        const Row& row = *path.first;
        const std::size_t count = counts[row.verdict];
        return met[row.verdict]++ * mostOfAVerdict % count >= mostOfAVerdict && row.name != selected;
    });
}

void addPaths(const std::map<const Row*, QList<QPointF>>& paths, const std::string& selected, Plot& plot) {
    const bool crowded = paths.size() > 25;
    for (const auto& [row, path] : paths) {
        const bool emphasised = row->name == selected || row->verdict == Verdict::Current;
        plot.lines.push_back(
            {.points = path,
             .ink = standsOut(*row) ? inkOf(row->verdict) : (row->name == selected ? Ink::Text : Ink::Faint),
             .width = emphasised ? 2.5 : 1.0,
             .opacity = crowded && !emphasised ? 0.275F : 1});
        for (const QPointF& point : path) {
            PlotMark& mark = plot.marks.emplace_back(markOfRow(*row, point, point == path.back() ? selected : ""));
            mark.radius = crowded && !emphasised ? 2 : 3.5;
            mark.label = point == path.back() ? mark.label : "";
            mark.namedUpClose = !emphasised;
            const std::string& name = plot.x.ticks.at(static_cast<std::size_t>(point.x())).text;
            mark.tooltip += fmt::format("\n{} {}", name, compact(row->values.find(name).value_or(0)));
        }
    }
}

} // namespace

PlotMark markOfRow(const Row& row, QPointF at, const std::string& selected) {
    using Shape = PlotMark::Shape;
    const Shape shape =
        row.verdict == Verdict::Pass
            ? Shape::Dot
            : (row.verdict == Verdict::Current ? Shape::Diamond
                                               : (row.verdict == Verdict::Fail ? Shape::Cross : Shape::Ring));
    return {.at = at,
            .ink = standsOut(row) ? inkOf(row.verdict) : Ink::Faint,
            .shape = shape,
            .radius = 4.5,
            .label = row.name,
            .legend = std::string(spellingOf(row.verdict)),
            .tooltip =
                std::string(trimmed(fmt::format("{}: {}\n{}", row.name, spellingOf(row.verdict), verdictReason(row)))),
            .key = row.name,
            .selected = row.name == selected,
            .contends = row.verdict == Verdict::Pass};
}

void putImportantFirst(std::vector<PlotMark>& marks) {
    std::ranges::stable_sort(marks, {}, [](const PlotMark& mark) {
        return std::tuple(!mark.selected, mark.shape != PlotMark::Shape::Diamond, mark.shape);
    });
}

std::string titleOf(const Measure& measure) {
    return measure.name + (measure.better == Better::Unknown
                               ? ""
                               : (measure.better == Better::Lower ? " (lower is better)" : " (higher is better)"));
}

Plot scatterPlot(const Report& report, const Measure& x, const Measure& y, const std::string& selected) {
    const Scatter scatter = scatterOf(report, x, y);
    if (scatter.rows.empty()) {
        return {.message = "No row has both values. Choose others above."};
    }
    Plot plot;
    std::vector<double> across;
    std::vector<double> up;
    for (std::size_t i = 0; i < scatter.rows.size(); ++i) {
        const QPointF at(across.emplace_back(scatter.points[i].x), up.emplace_back(scatter.points[i].y));
        plot.marks.push_back(markOfRow(*scatter.rows[i], at, selected));
        plot.marks.back().tooltip += fmt::format("\n{} {}\n{} {}", x.name, compact(at.x()), y.name, compact(at.y()));
        plot.marks.back().namedUpClose = scatter.rows[i]->verdict != Verdict::Current;
    }
    for (const std::size_t i : scatter.front) {
        plot.marks[i].namedUpClose = false;
    }
    for (const std::size_t i : scatter.frontOfAll) {
        plot.marks[i].contends = true;
    }
    // CURRENT is often far from the contenders, and joins them only to give a lone one a scale.
    const bool alone = std::ranges::count_if(plot.marks, &PlotMark::contends) < 2;
    for (std::size_t i = 0; alone && i < scatter.rows.size(); ++i) {
        plot.marks[i].contends = plot.marks[i].contends || scatter.rows[i]->verdict == Verdict::Current;
    }
    quietenTheCrowd(plot.marks);
    const Row* row = findNamed(report.rows, selected);
    const std::vector<Bar> xBars = row == nullptr ? std::vector<Bar>{} : barsOn(*row, x.name, x.better);
    const std::vector<Bar> yBars = row == nullptr ? std::vector<Bar>{} : barsOn(*row, y.name, y.better);
    plot.x = axisOf(x, across, xBars);
    plot.y = axisOf(y, up, yBars);
    if (scatter.frontOfAll != scatter.front && scatter.frontOfAll.size() > 1) {
        plot.lines.push_back(
            {staircase(scatter, scatter.frontOfAll), Ink::Muted, 1, Qt::DotLine, false, "front of all rows"});
    }
    if (scatter.front.size() > 1) {
        plot.lines.push_back(
            {staircase(scatter, scatter.front), Ink::Pass, 1.5, Qt::SolidLine, false, "front of the eligible"});
    }
    addBars(xBars, true, selected, plot);
    addBars(yBars, false, selected, plot);
    putImportantFirst(plot.marks);
    return plot;
}

Plot parallelPlot(const Report& report, const std::vector<Measure>& measures, const std::string& selected) {
    const auto count = static_cast<double>(measures.size());
    Plot plot{
        .x = {.low = -0.5, .high = count - 0.3},
        .y = {"From the worst row to the best", -12, 112, {{0, "worst"}, {100, "best"}}, PlotAxis::Scale::Percents}};
    std::map<const Row*, QList<QPointF>> paths;
    for (std::size_t axis = 0; axis < measures.size(); ++axis) {
        const Measure& measure = measures[axis];
        const Scatter column = scatterOf(report, {measure.name}, {measure.name});
        const auto at = static_cast<double>(axis);
        plot.x.ticks.push_back({at, measure.name});
        if (column.rows.empty()) {
            continue;
        }
        const auto [low, high] = std::ranges::minmax(column.points, {}, &PlanePoint::x);
        const double best = measure.better == Better::Lower ? low.x : high.x;
        const double worst = measure.better == Better::Lower ? high.x : low.x;
        for (const auto& [height, value] : {std::pair{103.0, best}, {-10.0, worst}}) {
            plot.marks.push_back({.at = {at, height},
                                  .ink = Ink::Muted,
                                  .shape = PlotMark::Shape::None,
                                  .radius = 0,
                                  .label = compact(value, report.decimals)});
        }
        for (std::size_t i = 0; i < column.rows.size(); ++i) {
            paths[column.rows[i]] << QPointF(at,
                                             best == worst ? 50 : 100 * (column.points[i].x - worst) / (best - worst));
        }
    }
    const std::size_t rows = paths.size();
    thinOut(paths, selected);
    if (paths.size() < rows) {
        plot.x.title =
            fmt::format("An even sample of the {}. The ends of each axis are those of all.", counted(rows, "row"));
    }
    addPaths(paths, selected, plot);
    std::ranges::stable_sort(plot.lines, {}, &PlotLine::width);
    putImportantFirst(plot.marks);
    return paths.empty() ? Plot{.message = "No row has values."} : plot;
}

} // namespace gatehouse
