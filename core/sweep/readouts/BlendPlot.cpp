#include "core/sweep/readouts/BlendPlot.h"

#include "core/plots/ReportPlots.h"

namespace gatehouse::sweep {
namespace {

// A key is a position: among the cloud's blends, and then among the report's rows.
std::vector<PlotMark> marksOfLockedRows(const Explorer& explorer, const BlendCloud& cloud,
                                        const std::string& selected) {
    const Names names = explorer.measures();
    const std::vector<Row>& rows = explorer.report().rows;
    std::vector<PlotMark> marks;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (const std::optional<PlanePoint>& point = cloud.locked[i]) {
            PlotMark& mark = marks.emplace_back(markOfRow(rows[i], {point->x, point->y}, selected));
            mark.tooltip += fmt::format("\n{} {}\n{} {}", names[0], compact(point->x), names[1], compact(point->y));
            if (rows[i].values.find(names[0]) != point->x || rows[i].values.find(names[1]) != point->y) {
                mark.tooltip += fmt::format("\nOn the {} explored here. The table has its locked values.",
                                            counted(explorer.rowCount(), "row"));
            }
            mark.key = std::to_string(cloud.points.size() + i);
            mark.namedUpClose = rows[i].verdict != Verdict::Current;
            mark.contends = mark.contends || rows[i].verdict == Verdict::Current; // the sliders start there
        }
    }
    putImportantFirst(marks);
    return marks;
}

} // namespace

Plot cloudPlot(const Explorer& explorer, const BlendCloud& cloud, const std::string& selected) {
    Plot plot{.marks = marksOfLockedRows(explorer, cloud, selected)};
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
