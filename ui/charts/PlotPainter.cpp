#include "ui/charts/PlotPainter.h"

#include "ui/base/Controls.h"

#include <QPainter>

namespace gatehouse::ui {
namespace {

QColor colourOfPart(const auto& lineOrMark, const Colours& palette) {
    QColor colour = colourOf(lineOrMark.ink, palette);
    colour.setAlphaF(lineOrMark.opacity);
    return colour;
}

void paintShape(QPainter& painter, const PlotMark& mark, QPointF at, const Colours& palette) {
    const QColor colour = colourOfPart(mark, palette);
    const double r = mark.radius;
    painter.setPen(mark.shape == PlotMark::Shape::Ring || mark.shape == PlotMark::Shape::Cross ? QPen(colour, 1.6)
                                                                                               : Qt::NoPen);
    painter.setBrush(mark.shape == PlotMark::Shape::Ring ? QBrush() : colour);
    if (mark.shape == PlotMark::Shape::Cross) {
        painter.drawLine(at - QPointF(r, r) * 0.85, at + QPointF(r, r) * 0.85);
        painter.drawLine(at - QPointF(r, -r) * 0.85, at + QPointF(r, -r) * 0.85);
    } else if (mark.shape == PlotMark::Shape::Diamond) {
        const double d = 1.4 * r;
        painter.drawPolygon(
            QPolygonF({at + QPointF(d, 0), at + QPointF(0, d), at - QPointF(d, 0), at - QPointF(0, d)}));
    } else if (mark.shape != PlotMark::Shape::None) {
        painter.drawEllipse(at, r, r);
    }
}

void paintLine(QPainter& painter, const PlotLine& line, const Plot& plot, const QRectF& area, const Colours& palette) {
    QPolygonF points = line.points;
    for (QPointF& point : points) {
        point = placeOf(point, plot, area);
    }
    if (line.filled && !points.isEmpty()) {
        QColor wash = colourOfPart(line, palette);
        wash.setAlpha(45);
        painter.setPen(Qt::NoPen);
        painter.setBrush(wash);
        painter.drawPolygon(QPolygonF(points)
                            << QPointF(points.back().x(), area.bottom()) << QPointF(points.front().x(), area.bottom()));
    }
    painter.setPen(QPen(colourOfPart(line, palette), line.width, line.style, Qt::FlatCap, Qt::BevelJoin));
    // Qt strokes a long smooth line as one outline, which is far slower than its pieces.
    for (qsizetype i = 1; line.style == Qt::SolidLine && i < points.size(); ++i) {
        painter.drawLine(points[i - 1], points[i]);
    }
    if (line.style != Qt::SolidLine) {
        painter.drawPolyline(points);
    }
}

/// In order of preference.
std::vector<QRectF> boxesBeside(const PlotMark& mark, QPointF at, QSizeF size) {
    const double w = size.width();
    const double h = size.height();
    const double gap = mark.radius + (mark.selected ? 7 : 3);
    if (mark.onALine) {
        return {{at + QPointF(gap, -h), size}, {at + QPointF(-gap - w, 0), size}, {at + QPointF(-gap - w, gap), size}};
    }
    const double rise = mark.shape == PlotMark::Shape::None ? h : h / 2;
    return {{at + QPointF(gap, -rise), size},       {at + QPointF(-gap - w, -rise), size},
            {at + QPointF(-w / 2, -gap - h), size}, {at + QPointF(-w / 2, gap), size},
            {at + QPointF(gap, 0), size},           {at + QPointF(-gap - w, 0), size}};
}

void paintLabel(QPainter& painter, const PlotMark& mark, const QString& text, const QRectF& box,
                const Colours& palette) {
    QColor backing = palette.surface;
    backing.setAlpha(mark.selected ? 235 : 190);
    painter.fillRect(box, backing);
    painter.setPen(mark.shape == PlotMark::Shape::None ? colourOfPart(mark, palette)
                                                       : (mark.selected ? palette.text : palette.muted));
    painter.drawText(box, Qt::AlignCenter, text);
}

/// Each label takes the first free side of its mark; one with no free side is left to the tooltip.
void paintLabels(QPainter& painter, const Plot& plot, const QRectF& area, const QRectF& bounds,
                 const Colours& palette) {
    constexpr std::size_t mostMarksAvoided = 400;
    constexpr int mostLabels = 60;
    std::vector<QRectF> taken;
    for (const PlotMark& mark : std::span(plot.marks).first(std::min(plot.marks.size(), mostMarksAvoided))) {
        if (mark.shape != PlotMark::Shape::None) {
            taken.emplace_back(placeOf(mark.at, plot, area) - QPointF(3, 3), QSizeF(6, 6));
        }
    }
    const QFontMetricsF metrics(painter.font());
    int tried = 0;
    for (const PlotMark& mark : plot.marks) {
        if (mark.label.empty() || ++tried > mostLabels) {
            continue;
        }
        const QString text = metrics.elidedText(qs(mark.label).simplified(), Qt::ElideRight, 220);
        const auto boxes =
            boxesBeside(mark, placeOf(mark.at, plot, area), {metrics.horizontalAdvance(text) + 4, metrics.height()});
        const auto free = std::ranges::find_if(boxes, [&](const QRectF& box) {
            const auto overlaps = [&](const QRectF& other) { return other.intersects(box); };
            return bounds.contains(box) && (mark.selected || std::ranges::none_of(taken, overlaps));
        });
        if (free != boxes.end()) {
            paintLabel(painter, mark, text, taken.emplace_back(*free), palette);
        }
    }
}

void paintLegend(QPainter& painter, const Plot& plot, const QRectF& strip, const Colours& palette) {
    Names shown;
    QPointF at(strip.left() + 8, strip.center().y());
    const QFontMetricsF metrics(painter.font());
    const auto entry = [&](const std::string& legend, const auto& paintSample) {
        if (legend.empty() || contains(shown, legend) || at.x() > strip.right() - 60) {
            return;
        }
        shown.push_back(legend);
        paintSample();
        const QString text =
            metrics.elidedText(qs(legend).simplified(), Qt::ElideRight, std::min(260.0, strip.right() - at.x() - 14));
        painter.setPen(palette.muted);
        painter.drawText(QPointF(at.x() + 13, at.y() + metrics.capHeight() / 2), text);
        at.rx() += metrics.horizontalAdvance(text) + 36;
    };
    for (const PlotLine& line : plot.lines) {
        entry(line.legend, [&] {
            painter.setPen(QPen(colourOfPart(line, palette), std::max(1.5, line.width), line.style));
            painter.drawLine(at - QPointF(8, 0), at + QPointF(8, 0));
        });
    }
    for (const PlotMark& mark : plot.marks) {
        entry(mark.legend, [&] {
            paintShape(painter, {.ink = mark.ink, .shape = mark.shape, .opacity = mark.opacity}, at, palette);
        });
    }
}

} // namespace

QPointF placeOf(QPointF value, const Plot& plot, const QRectF& area) {
    return {area.left() + (value.x() - plot.x.low) / (plot.x.high - plot.x.low) * area.width(),
            area.bottom() - (value.y() - plot.y.low) / (plot.y.high - plot.y.low) * area.height()};
}

bool hasLegend(const Plot& plot) {
    const auto named = [](const auto& part) { return !part.legend.empty(); };
    return std::ranges::any_of(plot.lines, named) || std::ranges::any_of(plot.marks, named);
}

void paintPlot(QPainter& painter, const Plot& plot, const QRectF& area, const QRectF& bounds, const Colours& palette) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.save();
    painter.setClipRect(area.adjusted(-1, -1, 1, 1), Qt::IntersectClip);
    for (const PlotLine& line : plot.lines) {
        paintLine(painter, line, plot, area, palette);
    }
    painter.restore();
    for (auto mark = plot.marks.rbegin(); mark != plot.marks.rend(); ++mark) {
        const QPointF at = placeOf(mark->at, plot, area);
        paintShape(painter, *mark, at, palette);
        if (mark->selected) {
            paintShape(painter, {.shape = PlotMark::Shape::Ring, .radius = mark->radius + 4.5}, at, palette);
        }
    }
    paintLabels(painter, plot, area, QRectF(area.topLeft(), QPointF(bounds.right(), area.bottom())), palette);
    paintLegend(painter, plot,
                QRectF(QPointF(std::min(area.left(), 70.0), bounds.top()), QPointF(bounds.right(), area.top())),
                palette);
    painter.restore();
}

} // namespace gatehouse::ui
