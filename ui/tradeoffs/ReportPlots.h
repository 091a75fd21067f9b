// The rows of any locked report as charts.
#pragma once

#include "core/report/TradeOffs.h"
#include "ui/base/Theme.h"
#include "ui/charts/Plot.h"

namespace gatehouse::ui {

/// With the fronts, and the bars that the selected row is held to.
Plot scatterPlot(const Report& report, const Measure& x, const Measure& y, const std::string& selected,
                 const Colours& palette = colours());
/// An axis to a measure, the better end at the top.
Plot parallelPlot(const Report& report, const std::vector<Measure>& measures, const std::string& selected,
                  const Colours& palette = colours());
/// Those of the report's columns that have a better end.
std::vector<Measure> directedMeasures(const Report& report, BetterByName byName);
/// "wild.brief (lower is better)".
QString titleOf(const Measure& measure);

} // namespace gatehouse::ui
