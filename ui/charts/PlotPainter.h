// Paints a plot as it has been laid out.
#pragma once

#include "ui/base/Theme.h"
#include "ui/charts/PlotLayout.h"

class QPainter;

namespace gatehouse::ui {

void paintPlot(QPainter& painter, const Plot& plot, const PlotLayout& layout, const Colours& palette);

} // namespace gatehouse::ui
