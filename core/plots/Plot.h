// A chart as plain data. The core and the pages say what to draw in these terms, and the window paints it.
#pragma once

#include "core/gate/Evaluate.h"
#include "core/stats/Histogram.h"

#include <QList>
#include <QPointF>

namespace gatehouse {

/// A colour by its role, which each theme fills in.
enum class Ink { Text, Muted, Faint, Accent, Pass, Fail, Warn };

/// As classes in our HTML.
constexpr auto spellingsOf(Ink /*ink*/) {
    return std::array{"text", "muted", "faint", "accent", "pass", "fail", "warn"};
}

Ink inkOf(Verdict verdict);

struct Tick {
    double at = 0;
    std::string text;
};

struct PlotAxis {
    /// What the ticks are. Names stay as they are, and the others are chosen afresh for any part of the axis.
    enum class Scale { Named, Numbers, Percents, ProbitRates };

    std::string title;
    double low = 0;
    double high = 1;
    /// Rising.
    std::vector<Tick> ticks;
    Scale scale = Scale::Named;

    /// A part of it, with ticks of its own.
    PlotAxis between(double from, double to) const;
};

/// Spans the values with a margin, and has ticks at round numbers.
PlotAxis axisAround(const std::string& title, const std::vector<double>& values, double margin = 0.08);

struct PlotLine {
    QList<QPointF> points;
    Ink ink = Ink::Text;
    double width = 1.5;
    Qt::PenStyle style = Qt::SolidLine;
    /// Shaded down to the foot of the chart.
    bool filled = false;
    /// Lines and marks with the same legend share one entry.
    std::string legend;
    float opacity = 1;
};

struct PlotMark {
    enum class Shape { None, Dot, Ring, Cross, Diamond };

    QPointF at;
    Ink ink = Ink::Text;
    Shape shape = Shape::Dot;
    double radius = 4;
    /// Drawn beside it where there is room; earlier marks choose first.
    std::string label;
    std::string legend;
    std::string tooltip;
    /// What a click on it reports.
    std::string key;
    bool selected = false;
    /// Its label keeps clear of a line that falls through it.
    bool onALine = false;
    /// The arrow keys pass over it.
    bool inACrowd = false;
    float opacity = 1;
    /// Its label waits until few marks are in view.
    bool namedUpClose = false;
    /// Among those that a close look at the chart must hold.
    bool contends = false;
};

struct Plot {
    PlotAxis x;
    PlotAxis y;
    std::vector<PlotLine> lines;
    std::vector<PlotMark> marks;
    /// Shown in place of the chart.
    std::string message;
};

/// Overlaid histograms, each of whose bins add up to 100%. `looks` holds a line without points for each sample.
Plot distributionPlot(const Histograms& histograms, std::vector<PlotLine> looks, const std::string& valueTitle);

/// A plot for a printed page.
struct Figure {
    std::string caption;
    Plot plot;
    int height = 380;
};

} // namespace gatehouse
