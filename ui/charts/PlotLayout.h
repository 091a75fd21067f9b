// Where a plot's axes and texts go. No text covers another: one that finds no room is left out.
#pragma once

#include "core/plots/Plot.h"

#include <QFontMetrics>
#include <QRectF>

namespace gatehouse::ui {

struct PlacedText {
    QRectF box;
    QString text;
    Ink ink = Ink::Muted;
};

struct PlotLayout {
    /// The legend has a strip of this height at the top, and the title of x one at the foot.
    static constexpr int stripHeight = 28;

    /// The parts of the axes that are shown.
    PlotAxis x;
    PlotAxis y;
    QRectF bounds;
    /// What the axes enclose.
    QRectF area;
    PlacedText xTitle;
    std::vector<PlacedText> ticks;
    std::vector<PlacedText> labels;

    QPointF placeOf(QPointF value) const;
    bool shows(QPointF value) const { return area.adjusted(-1, -1, 1, 1).contains(placeOf(value)); }
};

/// Leaves `cornerWidth` free at the right of the foot.
PlotLayout layOut(const Plot& plot, PlotAxis x, PlotAxis y, const QRectF& bounds, const QFontMetrics& metrics,
                  int cornerWidth);

} // namespace gatehouse::ui
