// A chart as plain data. Pages describe what to draw in these terms, and ChartView draws it.
#pragma once

#include <QColor>
#include <QPolygonF>
#include <QString>

#include <string>
#include <vector>

namespace gatehouse::ui {

struct Tick {
    double at = 0;
    QString text;
};

struct PlotAxis {
    QString title;
    double low = 0;
    double high = 1;
    /// Rising.
    std::vector<Tick> ticks;
    /// The ticks are names, side by side, and must share the width.
    bool hasNamedTicks = false;
};

/// Spans the values with a margin, and has ticks at round numbers.
PlotAxis axisAround(const QString& title, const std::vector<double>& values, double margin = 0.08);

struct PlotLine {
    QPolygonF points;
    QColor colour;
    double width = 1.5;
    Qt::PenStyle style = Qt::SolidLine;
    /// Shaded down to the foot of the chart.
    bool filled = false;
    /// Lines and marks with the same legend share one entry.
    QString legend;
};

struct PlotMark {
    enum class Shape { None, Dot, Ring, Cross, Diamond };

    QPointF at;
    QColor colour;
    Shape shape = Shape::Dot;
    double radius = 4;
    /// Drawn beside it where there is room; earlier marks choose first.
    QString label;
    QString legend;
    QString tooltip;
    /// What a click on it reports.
    std::string key;
    bool selected = false;
    /// Its label keeps clear of a line that falls through it.
    bool onALine = false;
    /// The arrow keys pass over it.
    bool inACrowd = false;
};

struct Plot {
    PlotAxis x;
    PlotAxis y;
    std::vector<PlotLine> lines;
    std::vector<PlotMark> marks;
    /// Shown in place of the chart.
    QString message;
};

/// A plot for a printed page.
struct Figure {
    QString caption;
    Plot plot;
    int height = 380;
};

} // namespace gatehouse::ui
