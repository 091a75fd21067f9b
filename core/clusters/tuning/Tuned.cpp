#include "core/clusters/tuning/Tuned.h"

#include "core/clusters/results/RoundResult.h"

namespace gatehouse::clusters {

std::string Tuned::headline() const {
    return leaders.empty() ? fmt::format("No gate of this search meets the floor on {}.", counted(labelled, "label"))
                           : fmt::format("Proposed from {}: {}.", counted(labelled, "label"),
                                         joined(leaders.front().rules, " and "));
}

FigureGrid Tuned::table() const {
    std::vector metrics(labelMetrics().begin(), labelMetrics().end());
    std::ranges::stable_sort(metrics, {}, &RoundMetric::unit);
    FigureGrid grid{{"", "gate"}};
    for (const RoundMetric& metric : metrics) {
        grid.headings.emplace_back(metric.name);
    }
    for (const auto& part : {leaders, {{"cross-validated", {}, crossValidated}}, baselines, bands}) {
        for (const TunedLine& line : part) {
            grid.lines.push_back({{line.title}, {joined(line.rules)}});
            for (const RoundMetric& metric : metrics) {
                grid.lines.back().push_back(Figure::of(metric, {}, line.values));
            }
        }
    }
    return grid;
}

} // namespace gatehouse::clusters
