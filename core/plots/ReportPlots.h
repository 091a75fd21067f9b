// The rows of any locked report as charts.
#pragma once

#include "core/plots/Plot.h"
#include "core/report/TradeOffs.h"

namespace gatehouse {

/// With the fronts, and the bars that the selected row is held to.
Plot scatterPlot(const Report& report, const Measure& x, const Measure& y, const std::string& selected);
/// An axis to a measure, the better end at the top.
Plot parallelPlot(const Report& report, const std::vector<Measure>& measures, const std::string& selected);
/// "wild.brief (lower is better)".
std::string titleOf(const Measure& measure);

} // namespace gatehouse
