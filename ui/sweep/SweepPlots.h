// The charts that only a sweep has.
#pragma once

#include "core/sweep/readouts/Explorer.h"
#include "core/sweep/readouts/SubsetRows.h"
#include "core/sweep/readouts/Uncertainty.h"
#include "ui/base/Session.h"
#include "ui/base/Theme.h"
#include "ui/charts/Plot.h"

namespace gatehouse::ui {

/// The gain in each of `cells` against 0, the first at the top; for CURRENT, which has no gain, the cost.
Plot intervalPlot(const Row& row, const sweep::Uncertainty& uncertainty, const Names& cells,
                  const Colours& palette = colours());
int heightOfIntervals(std::size_t cells);
Plot detPlot(const std::vector<sweep::DetReadout>& curves, const Colours& palette = colours());
/// A blend's key is its position in the cloud. `current` holds CURRENT's measures.
Plot cloudPlot(const sweep::Explorer& explorer, const sweep::BlendCloud& cloud, const std::vector<double>& current);
/// For the packet.
std::vector<Figure> sweepFigures(const Snapshot& snapshot, const std::string& row, Job& job);

} // namespace gatehouse::ui
