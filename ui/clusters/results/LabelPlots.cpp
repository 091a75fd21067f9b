#include "ui/clusters/results/LabelPlots.h"

#include "ui/base/Controls.h"
#include "ui/base/Theme.h"

#include <array>

namespace gatehouse::ui {

Plot signalByLabel(const clusters::RoundResult& result, const std::string& signal) {
    Plot plot{.y = {"label", -0.5, 2.5, {{0, "0"}, {1, "1"}, {2, "2"}}}};
    const std::array inks{colours().muted, colours().warn, colours().pass};
    constexpr std::array shapes{PlotMark::Shape::Cross, PlotMark::Shape::Ring, PlotMark::Shape::Dot};
    std::vector<double> values;
    for (const clusters::Entry* entry :
         countedFor(result.entries, *findNamed(result.scopes, clusters::pooledScope), "")) {
        if (const auto value = entry->values.find(signal)) {
            const int label = entry->given.label;
            const double spread =
                static_cast<double>(values.size() * 3 % 7) * 0.08 - 0.24; // so that equal values do not hide each other
            values.push_back(*value);
            plot.marks.push_back(
                {.at = {*value, label + spread},
                 .colour = inks.at(label),
                 .shape = shapes.at(label),
                 .tooltip = qs(fmt::format("{} {}\n{} {}", entry->row(), entry->given.name, signal, compact(*value))),
                 .key = entry->row()});
        }
    }
    plot.x = axisAround(qs(signal), values);
    plot.message = values.empty() ? "No labelled cluster has this signal." : "";
    return plot;
}

Plot precisionAgainstRecall(const clusters::Tuned& tuned, const clusters::Objective& objective, int chosen) {
    const std::string level = std::to_string(tuned.level);
    Plot plot{.x = axisAround(qs("recall" + level), {0, 1}, 0.04),
              .y = axisAround(qs("precision" + level), {0, 1}, 0.04)};
    const auto pointOf = [&](const Values& values) {
        const auto precision = values.find("precision" + level);
        return precision ? std::optional(QPointF(values.find("recall" + level).value_or(0), *precision)) : std::nullopt;
    };
    const auto mark = [&](const clusters::TunedLine& line, PlotMark look) {
        if (const auto point = pointOf(line.values)) {
            look.at = *point;
            look.tooltip = qs(line.rules.empty() ? line.title : joined(line.rules, "\n"));
            plot.marks.push_back(std::move(look));
        }
    };
    PlotLine frontier{.colour = colours().accent, .legend = "best on these labels"};
    for (const clusters::TunedLine& line : tuned.frontier) {
        frontier.points << pointOf(line.values).value_or(QPointF());
    }
    const double floor = objective.floor;
    plot.lines = {
        frontier,
        {.points = tuned.level == 1 ? QList<QPointF>{{0, floor}, {1, floor}} : QList<QPointF>{{floor, 0}, {floor, 1}},
         .colour = colours().muted,
         .width = 1,
         .style = Qt::DashLine,
         .legend = "floor"}};
    mark({"cross-validated", {}, tuned.crossValidated},
         {.colour = colours().fail, .shape = PlotMark::Shape::Diamond, .radius = 5, .label = "cross-validated"});
    for (int rank = 0; rank < std::ssize(tuned.leaders); ++rank) {
        mark(tuned.leaders[rank], {.colour = colours().accent,
                                   .label = rank == chosen ? QString::number(rank + 1) : "",
                                   .key = std::to_string(rank),
                                   .selected = rank == chosen});
    }
    for (const clusters::TunedLine& line : tuned.baselines) {
        mark(line, {.colour = colours().muted, .shape = PlotMark::Shape::Ring, .label = qs(line.title)});
    }
    return plot;
}

} // namespace gatehouse::ui
