#include "ui/charts/PlotPainter.h"

#include "ui/base/Controls.h"
#include "ui/base/Shorten.h"

#include <QPainter>

#include <ranges>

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

void paintLine(QPainter& painter, const PlotLine& line, const PlotLayout& layout, const Colours& palette) {
    const QRectF& area = layout.area;
    QPolygonF points = line.points;
    for (QPointF& point : points) {
        point = layout.placeOf(point);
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

void paintGrid(QPainter& painter, const PlotLayout& layout, const Colours& palette) {
    const QColor colour = palette.window == lightColours().window ? palette.sidebar : palette.border;
    const QRect area = layout.area.toRect();
    for (const Tick& tick : layout.x.ticks) {
        painter.fillRect(qRound(layout.placeOf({tick.at, 0}).x()), area.top(), 1, area.height(), colour);
    }
    for (const Tick& tick : layout.y.ticks) {
        painter.fillRect(area.left(), qRound(layout.placeOf({0, tick.at}).y()), area.width(), 1, colour);
    }
}

/// Covers the lines that leave the area, since Qt's SVG cannot clip.
void paintMargins(QPainter& painter, const PlotLayout& layout, const Colours& palette) {
    const QRect area = layout.area.toRect();
    for (const QRect& margin : QRegion(layout.bounds.toRect()) - area.adjusted(0, -1, 1, 1)) {
        painter.fillRect(margin, palette.surface);
    }
    painter.fillRect(area.left() - 1, area.top(), 1, area.height() + 2, palette.border);
    painter.fillRect(area.left(), area.bottom() + 2, area.width(), 1, palette.border);
}

void paintTexts(QPainter& painter, const PlotLayout& layout, const Colours& palette) {
    const auto write = [&](const PlacedText& placed) {
        painter.setPen(colourOf(placed.ink, palette));
        painter.drawText(placed.box, Qt::AlignCenter | Qt::TextDontClip, placed.text);
    };
    std::ranges::for_each(layout.ticks, write);
    QColor backing = palette.surface;
    for (const PlacedText& placed : layout.labels) {
        backing.setAlpha(placed.ink == Ink::Text ? 235 : 190);
        painter.fillRect(placed.box, backing);
        write(placed);
    }
    write(layout.xTitle);
    const double length = layout.bounds.height();
    painter.save();
    painter.translate(4, layout.area.center().y());
    painter.rotate(-90);
    write({QRectF(-length / 2, 0, length, painter.fontMetrics().height()),
           painter.fontMetrics().elidedText(qs(layout.y.title), Qt::ElideMiddle,
                                            static_cast<int>(2 * layout.area.center().y())),
           Ink::Text});
    painter.restore();
}

void paintLegend(QPainter& painter, const Plot& plot, const QRectF& strip, const Colours& palette) {
    Names all;
    const auto gather = [&](const auto& part) { addOnce(all, part.legend); };
    std::ranges::for_each(plot.lines, gather);
    std::ranges::for_each(plot.marks, gather);
    std::erase(all, "");
    Names shown;
    QPointF at(strip.left() + 8, strip.center().y());
    const QFontMetrics metrics = painter.fontMetrics();
    const auto entry = [&](const std::string& legend, const auto& paintSample) {
        if (legend.empty() || contains(shown, legend) || at.x() > strip.right() - 60) {
            return;
        }
        shown.push_back(legend);
        paintSample();
        // A long entry leaves the later ones room for a word each.
        const double left = strip.right() - at.x() - 14;
        const double room = std::max(std::min(left, 130.0), left - 90 * static_cast<double>(all.size() - shown.size()));
        const QString text = shortenedAmong(qs(legend).simplified(), qsAll(all), metrics, static_cast<int>(room));
        painter.setPen(palette.muted);
        painter.drawText(QPointF(at.x() + 13, at.y() + metrics.capHeight() / 2.0), text);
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

void paintPlot(QPainter& painter, const Plot& plot, const PlotLayout& layout, const Colours& palette) {
    paintGrid(painter, layout, palette);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const PlotLine& line : plot.lines) {
        paintLine(painter, line, layout, palette);
    }
    paintMargins(painter, layout, palette);
    for (const PlotMark& mark : plot.marks | std::views::reverse) {
        if (layout.shows(mark.at)) {
            paintShape(painter, mark, layout.placeOf(mark.at), palette);
        }
        if (mark.selected && layout.shows(mark.at)) {
            paintShape(painter, {.shape = PlotMark::Shape::Ring, .radius = mark.radius + 4.5}, layout.placeOf(mark.at),
                       palette);
        }
    }
    paintTexts(painter, layout, palette);
    paintLegend(painter, plot,
                QRectF(QPointF(std::min(layout.area.left(), 70.0), layout.bounds.top()),
                       QPointF(layout.bounds.right(), layout.area.top())),
                palette);
}

} // namespace gatehouse::ui
