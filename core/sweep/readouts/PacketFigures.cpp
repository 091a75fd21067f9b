// The packet's charts, as Plots.h declares them.
#include "core/plots/ReportPlots.h"
#include "core/sweep/readouts/Plots.h"
#include "core/sweep/readouts/Subsets.h"
#include "core/sweep/table/Metrics.h"

namespace gatehouse::sweep {
namespace {

constexpr std::size_t mostLinesInAFigure = 12;

Names worstSlicesOf(const Report& report, const Row& row, const SubsetMeasure& measure) {
    Names worst;
    for (const Subset& subset : subsetsOf(report, row, measure)) {
        if (!subset.field().empty() && worst.size() < mostLinesInAFigure) {
            worst.push_back(cellOf(subset.scope, measure.word).text());
        }
    }
    return worst;
}

Figure figureOfIntervals(std::string caption, const Row& row, const Uncertainty& uncertainty, const Names& cells) {
    return {std::move(caption), intervalPlot(row, uncertainty, cells), heightOfIntervals(cells.size())};
}

std::vector<Figure> figuresOfDetector(const LockedSweep& locked, const Row& row, const Uncertainty& uncertainty,
                                      const ValueScope& population) {
    const Report& report = locked.report();
    std::vector<Figure> figures{figureOfIntervals(row.name + ", resampled. " + fragilityInWords(uncertainty), row,
                                                  uncertainty, report.columns)};
    if (const Names worst = worstSlicesOf(report, row, {costNames(report).front()}); !worst.empty()) {
        figures.push_back(figureOfIntervals(row.name + " on the slices where it costs most", row, uncertainty, worst));
    }
    figures.push_back({"Detection errors on " + population.text(), detPlot(detOfSubset(locked, row.name, population))});
    return figures;
}

void addConfusions(const LockedSweep& locked, const Row& row, const ValueKey& cell, Job& job,
                   std::vector<Figure>& figures) {
    const SubsetRows rows = rowsOfSubset(locked, row.name, cell.scope, cell.metric);
    std::vector<Confusion> confusions =
        confusionsAmong(rows.list(Listing::All), ItemTextReader(locked).textsOf(row.name, cell, job));
    // Free answers are each a class of their own, and a packet is no place for single items.
    std::erase_if(confusions, [](const Confusion& confusion) { return std::abs(confusion.change()) < 3; });
    confusions.resize(std::min(confusions.size(), mostLinesInAFigure));
    if (!confusions.empty()) {
        figures.push_back({fmt::format("The most changed confusions on {}: true class → predicted", cell.scope.text()),
                           confusionsPlot(confusions, row.name, rows.baselineName),
                           heightOfIntervals(confusions.size())});
    }
}

/// A chart to each metric, since no two share a unit.
std::vector<Figure> figuresOfModel(const LockedSweep& locked, const Row& row, const Uncertainty& uncertainty,
                                   const ValueScope& population, Job& job) {
    const Report& report = locked.report();
    const Plan& plan = locked.data().plan;
    std::vector<Figure> figures;
    const Names gated = mostGatedFirst(report);
    // Every packet has the scatter of the two that the gates mention first.
    if (const auto pair = qualityAndExpense(plan, report);
        pair && !std::ranges::is_permutation(Names{pair->quality, pair->expense}, std::span(gated).first(2))) {
        const auto measureNamed = [&](const std::string& name) {
            return Measure{name, betterOf(ValueKey::parse(name), report.metrics)};
        };
        figures.push_back({pair->quality + " against " + pair->expense,
                           scatterPlot(report, measureNamed(pair->expense), measureNamed(pair->quality), row.name)});
    }
    std::string fragility = fragilityInWords(uncertainty);
    for (const ItemMetric& metric : plan.metrics) {
        Names cells = report.columns;
        std::erase_if(cells, [&](const std::string& cell) { return ValueKey::parse(cell).metric != metric.name; });
        const Names worst = worstSlicesOf(report, row, {metric.name, row.name != uncertainty.baselineName});
        cells.insert(cells.end(), worst.begin(), worst.end());
        figures.push_back(
            figureOfIntervals(fmt::format("{}: {}, resampled{}. {}", row.name, metric.name,
                                          worst.empty() ? "" : ", with its worst slices", std::exchange(fragility, "")),
                              row, uncertainty, cells));
    }
    if (const auto classes = std::ranges::find_if(plan.metrics, &ItemMetric::isOfClasses);
        classes != plan.metrics.end()) {
        addConfusions(locked, row, cellOf(population, classes->name), job, figures);
    }
    return figures;
}

} // namespace

std::vector<Figure> packetFigures(const LockedSweep& locked, const Row& shown, Job& job) {
    const Uncertainty uncertainty = uncertaintyOf(locked, shown.name, job);
    Names cells = mostGatedFirst(locked.report());
    std::ranges::stable_partition(cells, [&](const std::string& cell) { return shown.values.find(cell).has_value(); });
    const ValueScope population = ValueKey::parse(cells.front()).scope;
    return uncertainty.isOfItems ? figuresOfModel(locked, shown, uncertainty, population, job)
                                 : figuresOfDetector(locked, shown, uncertainty, population);
}

} // namespace gatehouse::sweep
