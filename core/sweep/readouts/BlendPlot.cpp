#include "core/sweep/readouts/BlendPlot.h"

#include "core/plots/ReportPlots.h"

namespace gatehouse::sweep {
namespace {

// A key is a position: among the cloud's blends, and then among the report's rows.
std::vector<PlotMark> marksOfLockedRows(const Explorer& explorer, std::size_t firstKey,
                                        const std::vector<double>& current, const std::string& selected) {
    const Names names = explorer.measures();
    const std::vector<Row>& rows = explorer.report().rows;
    std::vector<PlotMark> marks;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const bool isCurrent = rows[i].verdict == Verdict::Current;
        const auto x = isCurrent ? current[0] : rows[i].values.find(names[0]);
        const auto y = isCurrent ? current[1] : rows[i].values.find(names[1]);
        if (x && y) {
            PlotMark& mark = marks.emplace_back(markOfRow(rows[i], {*x, *y}, selected));
            mark.tooltip += fmt::format("\n{} {}\n{} {}{}", names[0], compact(*x), names[1], compact(*y),
                                        isCurrent ? "" : "\nAs locked, on all the fit rows that its columns have.");
            mark.key = std::to_string(firstKey + i);
            mark.namedUpClose = !isCurrent;
        }
    }
    putImportantFirst(marks);
    return marks;
}

} // namespace

Plot cloudPlot(const Explorer& explorer, const BlendCloud& cloud, const std::vector<double>& current,
               const std::string& selected) {
    Plot plot{.marks = marksOfLockedRows(explorer, cloud.points.size(), current, selected)};
    const auto markOfBlend = [&](std::size_t i, PlotMark look) {
        look.at = {cloud.points[i].x, cloud.points[i].y};
        look.tooltip = inWords(explorer.ruleOf(cloud.blends[i]));
        look.key = std::to_string(i);
        return look;
    };
    PlotLine& front = plot.lines.emplace_back(PlotLine{.width = 1, .legend = "front of the blends"});
    for (const std::size_t i : cloud.front) {
        front.points << plot.marks.emplace_back(markOfBlend(i, {.radius = 2.5, .contends = true})).at;
    }
    for (std::size_t i = 0; i < cloud.points.size(); ++i) {
        if (!contains(cloud.front, i)) {
            plot.marks.push_back(markOfBlend(
                i, {.ink = Ink::Faint, .radius = 2, .legend = "other blends", .inACrowd = true, .opacity = 0.35F}));
        }
    }
    std::vector<double> across;
    std::vector<double> up;
    for (const PlotMark& mark : plot.marks) {
        across.push_back(mark.at.x());
        up.push_back(mark.at.y());
    }
    plot.x = axisAround(titleOf({explorer.measures()[0], Better::Lower}), across);
    plot.y = axisAround(titleOf({explorer.measures()[1], Better::Lower}), up);
    return plot;
}

CloudPoint pointOfKey(const Explorer& explorer, const BlendCloud& cloud, const std::string& key) {
    const std::size_t position = std::stoul(key);
    if (position < cloud.blends.size()) {
        return {.blend = cloud.blends[position]};
    }
    const std::string& row = explorer.report().rows.at(position - cloud.blends.size()).name;
    return {row, explorer.blendOf(explorer.data().plan.candidateOfRow(row).rule, cloud.blends.at(0).withSteps)};
}

} // namespace gatehouse::sweep
