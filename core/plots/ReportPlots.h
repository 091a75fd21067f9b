// The rows of any locked report as charts.
#pragma once

#include "core/plots/Plot.h"
#include "core/report/TradeOffs.h"

namespace gatehouse {

/// With the fronts, and the bars that the selected row is held to.
Plot scatterPlot(const Report& report, const Measure& x, const Measure& y, const std::string& selected);
/// An axis to a measure, the better end at the top. Of very many rows, it draws an even sample and says so.
Plot parallelPlot(const Report& report, const std::vector<Measure>& measures, const std::string& selected);
/// In the shape and colour of its verdict. A passer contends.
PlotMark markOfRow(const Row& row, QPointF at, const std::string& selected);
/// So that the selected row, CURRENT and the passers lie on top and are labelled first.
void putImportantFirst(std::vector<PlotMark>& marks);
/// "wild.brief (lower is better)".
std::string titleOf(const Measure& measure);

} // namespace gatehouse
