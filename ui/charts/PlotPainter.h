// Paints a plot's lines, marks, labels and legend into the area that the chart's axes enclose.
#pragma once

#include "ui/base/Theme.h"

class QPainter;

namespace gatehouse::ui {

QPointF placeOf(QPointF value, const Plot& plot, const QRectF& area);
bool hasLegend(const Plot& plot);
/// The legend goes above `area`, and no label leaves `bounds`.
void paintPlot(QPainter& painter, const Plot& plot, const QRectF& area, const QRectF& bounds, const Colours& palette);

} // namespace gatehouse::ui
