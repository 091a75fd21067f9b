#include "ui/clusters/results/LabelPlots.h"

#include <array>

namespace gatehouse::ui {

Plot signalByLabel(const clusters::RoundResult& result, const std::string& signal) {
    Plot plot{.y = {"label", -0.5, 2.5, {{0, "0"}, {1, "1"}, {2, "2"}}}};
    const std::array inks{Ink::Muted, Ink::Warn, Ink::Pass};
    constexpr std::array shapes{PlotMark::Shape::Cross, PlotMark::Shape::Ring, PlotMark::Shape::Dot};
    std::vector<double> values;
    for (const clusters::Entry* entry : countedFor(
             result.entries,
             *std::ranges::find(result.groups, ValueScope{clusters::pooledScope}, &clusters::ClusterGroup::scope),
             "")) {
        if (const auto value = entry->values.find(signal)) {
            const int label = entry->given.label;
            const double spread =
                static_cast<double>(values.size() * 3 % 7) * 0.08 - 0.24; // so that equal values do not hide each other
            values.push_back(*value);
            plot.marks.push_back(
                {.at = {*value, label + spread},
                 .ink = inks.at(label),
                 .shape = shapes.at(label),
                 .tooltip = fmt::format("{} {}\n{} {}", entry->row(), entry->given.name, signal, compact(*value)),
                 .key = entry->row()});
        }
    }
    plot.x = axisAround(signal, values);
    plot.message = values.empty() ? "No labelled cluster has this signal." : "";
    return plot;
}

Plot precisionAgainstRecall(const clusters::Tuned& tuned, const clusters::Objective& objective, int chosen) {
    Plot plot{.x = axisAround(tuned.recall().text(), {0, 1}, 0.04),
              .y = axisAround(tuned.precision().text(), {0, 1}, 0.04)};
    const auto pointOf = [&](const Values& values) {
        const auto precision = values.find(tuned.precision());
        return precision ? std::optional(QPointF(values.find(tuned.recall()).value_or(0), *precision)) : std::nullopt;
    };
    const auto mark = [&](const clusters::TunedLine& line, PlotMark look) {
        if (const auto point = pointOf(line.values)) {
            look.at = *point;
            look.tooltip = line.rules.empty() ? line.title : joined(line.rules, "\n");
            plot.marks.push_back(std::move(look));
        }
    };
    PlotLine frontier{.ink = Ink::Accent, .legend = "best on these labels"};
    for (const clusters::TunedLine& line : tuned.frontier) {
        frontier.points << pointOf(line.values).value_or(QPointF());
    }
    const double floor = objective.floor;
    plot.lines = {
        frontier,
        {.points = tuned.level == 1 ? QList<QPointF>{{0, floor}, {1, floor}} : QList<QPointF>{{floor, 0}, {floor, 1}},
         .ink = Ink::Muted,
         .width = 1,
         .style = Qt::DashLine,
         .legend = "floor"}};
    mark({"cross-validated", {}, tuned.crossValidated},
         {.ink = Ink::Fail, .shape = PlotMark::Shape::Diamond, .radius = 5, .label = "cross-validated"});
    for (int rank = 0; rank < std::ssize(tuned.leaders); ++rank) {
        mark(tuned.leaders[rank], {.ink = Ink::Accent,
                                   .label = rank == chosen ? std::to_string(rank + 1) : "",
                                   .key = std::to_string(rank),
                                   .selected = rank == chosen});
    }
    for (const clusters::TunedLine& line : tuned.baselines) {
        mark(line, {.ink = Ink::Muted, .shape = PlotMark::Shape::Ring, .label = line.title});
    }
    return plot;
}

} // namespace gatehouse::ui
