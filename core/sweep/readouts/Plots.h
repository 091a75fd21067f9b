// The charts that only a sweep has.
#pragma once

#include "core/plots/Plot.h"
#include "core/report/Change.h"
#include "core/sweep/readouts/Confusions.h"
#include "core/sweep/readouts/Explorer.h"
#include "core/sweep/readouts/SubsetRows.h"
#include "core/sweep/readouts/Uncertainty.h"

namespace gatehouse::sweep {

/// The gain in each of `cells` against 0, the first at the top; for CURRENT, which has no gain, the cell itself.
Plot intervalPlot(const Row& row, const Uncertainty& uncertainty, const Names& cells);
/// Each of these rows' gains in one cell, the first at the top.
Plot rivalsPlot(const std::vector<std::pair<const Row*, const Uncertainty*>>& rivals, const std::string& cell,
                const std::string& selected);
int heightOfIntervals(std::size_t cells);
/// Each model's count of each, the first at the top.
Plot confusionsPlot(std::span<const Confusion> confusions, const std::string& row, const std::string& baseline);
Plot detPlot(const std::vector<DetReadout>& curves);
/// "Its 5 rules on least costs all hold in 87% of 2,000 resamples", and what that leaves out.
std::string fragilityInWords(const Uncertainty& uncertainty);
RowFindings findingsOf(const Uncertainty& uncertainty);

/// The charts that fit the plan, about one row.
std::vector<Figure> packetFigures(const LockedSweep& locked, const Row& shown, Job& job);

} // namespace gatehouse::sweep
