#include "ui/charts/PlotLayout.h"

#include "ui/base/Controls.h"
#include "ui/base/Shorten.h"
#include "ui/charts/LabelPlacer.h"

#include <cmath>

namespace gatehouse::ui {
namespace {

constexpr int tickGap = 8;

QStringList textsOfTicks(const PlotAxis& axis) {
    QStringList texts;
    for (const Tick& tick : axis.ticks) {
        texts << qs(tick.text).simplified();
    }
    return texts;
}

int widestOf(const QStringList& texts, const QFontMetrics& metrics) {
    int widest = 0;
    for (const QString& text : texts) {
        widest = std::max(widest, metrics.horizontalAdvance(text));
    }
    return widest;
}

QSizeF sizeOfText(const QString& text, const QFontMetrics& metrics) {
    return QSize(metrics.horizontalAdvance(text) + 4, metrics.height());
}

/// Sets the area too, which takes what the ticks leave.
void placeTicks(const Plot& plot, const QFontMetrics& metrics, PlotLayout& layout) {
    const QStringList up = textsOfTicks(layout.y);
    const QStringList across = textsOfTicks(layout.x);
    const bool namesAcross = layout.x.scale == PlotAxis::Scale::Named;
    // With room for one more decimal than the whole needs, the area stays put through most of a zoom.
    const int gutter = std::min(static_cast<int>(0.4 * layout.bounds.width()),
                                std::max(widestOf(up, metrics), widestOf(textsOfTicks(plot.y), metrics) + tickGap));
    QRectF& area = layout.area = layout.bounds.adjusted(
        (layout.y.title.empty() ? 0 : metrics.height()) + gutter + 2 * tickGap, PlotLayout::stripHeight, -18, 0);
    // Names that are wider than their share take turns on several lines.
    const double share = std::max(1.0, area.width() / (layout.x.high - layout.x.low));
    const int lines =
        namesAcross ? static_cast<int>(std::clamp(std::ceil((widestOf(across, metrics) + tickGap) / share), 1.0, 4.0))
                    : 1;
    const bool hasFoot = !layout.x.title.empty() || layout.bounds.height() >= 10 * PlotLayout::stripHeight;
    area.setBottom(area.bottom() - (hasFoot ? PlotLayout::stripHeight : 2) - lines * metrics.height() - 4);
    area.setSize(area.size().expandedTo({1, 1}));

    LabelPlacer placer(layout.bounds);
    const auto put = [&](const QString& text, const QRectF& box) {
        if (placer.place({box})) {
            layout.ticks.push_back({box, text});
        }
    };
    for (int i = 0; i < across.size(); ++i) {
        const double x = layout.placeOf({layout.x.ticks[static_cast<std::size_t>(i)].at, 0}).x();
        const double room = std::min({lines * share, 2 * x, 2 * (layout.bounds.right() - x)}) - tickGap;
        const QString text =
            namesAcross ? shortenedAmong(across[i], across, metrics, static_cast<int>(room)) : across[i];
        const QSizeF size = sizeOfText(text, metrics);
        put(text, {QPointF(x - size.width() / 2, area.bottom() + 4 + (i % lines) * size.height()), size});
    }
    for (int i = 0; i < up.size(); ++i) {
        const double y = layout.placeOf({0, layout.y.ticks[static_cast<std::size_t>(i)].at}).y();
        const QString text = shortenedAmong(up[i], up, metrics, gutter);
        const QSizeF size = sizeOfText(text, metrics);
        put(text, {QPointF(area.left() - 4 - size.width(), y - size.height() / 2), size});
    }
}

void placeTitle(const QFontMetrics& metrics, int cornerWidth, PlotLayout& layout) {
    const double right = layout.bounds.right() - cornerWidth - tickGap;
    const QString text = metrics.elidedText(qs(layout.x.title), Qt::ElideMiddle, static_cast<int>(right) - tickGap);
    QRectF box({}, sizeOfText(text, metrics));
    box.moveCenter({layout.area.center().x(), layout.bounds.bottom() - PlotLayout::stripHeight / 2.0});
    box.moveRight(std::min(box.right(), right));
    layout.xTitle = {box, text, Ink::Text};
}

/// In order of preference.
std::vector<QRectF> boxesBeside(const PlotMark& mark, QPointF at, QSizeF size) {
    const double gap = mark.radius + (mark.selected ? 9 : 3);
    const double w = size.width();
    if (mark.onALine) {
        return {{at + QPointF(gap, -size.height()), size},
                {at + QPointF(-gap - w, 0), size},
                {at + QPointF(-gap - w, gap), size}};
    }
    std::vector<QRectF> boxes =
        boxesAround(at - QPointF(0, mark.shape == PlotMark::Shape::None ? size.height() / 2 : 0), size, gap);
    // Farther out, for a mark that lies under the selection's ring.
    boxes.insert(boxes.end(), {boxes[0].translated(5, 0), boxes[1].translated(-5, 0)});
    return boxes;
}

/// Bars and the steps of a front, which would strike a label through.
std::vector<QRectF> levelStrokesOf(const Plot& plot, const PlotLayout& layout) {
    constexpr qsizetype mostPoints = 200;
    std::vector<QRectF> strokes;
    for (const PlotLine& line : plot.lines) {
        for (qsizetype i = 1; !line.legend.empty() && line.points.size() <= mostPoints && i < line.points.size(); ++i) {
            const QRectF box = QRectF(layout.placeOf(line.points[i - 1]), layout.placeOf(line.points[i])).normalized();
            if (std::min(box.width(), box.height()) < 1) {
                strokes.push_back(box.adjusted(-0.5, -0.5, 0.5, 0.5));
            }
        }
    }
    return strokes;
}

/// Moves the boxes that cover the fewest of the obstacles to the front.
void preferClearOf(const std::vector<QRectF>& obstacles, std::vector<QRectF>& boxes) {
    std::ranges::stable_sort(boxes, {}, [&](const QRectF& box) {
        return std::ranges::count_if(obstacles, [&](const QRectF& obstacle) { return obstacle.intersects(box); });
    });
}

/// Each label takes the first free side of its mark; one with no free side is left to the tooltip.
void placeLabels(const Plot& plot, const QFontMetrics& metrics, PlotLayout& layout) {
    constexpr std::ptrdiff_t fewEnoughToName = 40;
    constexpr std::size_t mostAvoided = 600;
    constexpr std::size_t mostLabels = 80;
    std::vector<const PlotMark*> named;
    std::vector<QRectF> avoided;
    QStringList names;
    for (const PlotMark& mark : plot.marks) {
        if (!mark.label.empty()) {
            names << qs(mark.label).simplified(); // also of those out of view, so that a name reads the same throughout
        }
        if (!mark.label.empty() && layout.shows(mark.at)) {
            named.push_back(&mark);
        }
        if (mark.shape != PlotMark::Shape::None && !mark.inACrowd && avoided.size() < mostAvoided &&
            layout.shows(mark.at)) {
            const double reach = mark.selected ? mark.radius + 5 : std::min(4.0, mark.radius);
            avoided.emplace_back(layout.placeOf(mark.at) - QPointF(reach, reach), 2 * QSizeF(reach, reach));
        }
    }
    if (std::ranges::count_if(named, &PlotMark::namedUpClose) > fewEnoughToName) {
        std::erase_if(named, [](const PlotMark* mark) { return mark->namedUpClose && !mark->selected; });
    }
    named.resize(std::min(named.size(), mostLabels));

    LabelPlacer placer({layout.area.topLeft(), QPointF(layout.bounds.right(), layout.area.bottom())});
    const std::vector<QRectF> strokes = levelStrokesOf(plot, layout);
    const auto put = [&](const PlotMark* mark) {
        const QString text = shortenedAmong(qs(mark->label).simplified(), names, metrics, 200);
        std::vector<QRectF> boxes = boxesBeside(*mark, layout.placeOf(mark->at), sizeOfText(text, metrics));
        if (mark->shape != PlotMark::Shape::None) {
            preferClearOf(strokes, boxes);
        }
        if (mark->selected) {
            preferClearOf(avoided, boxes);
        }
        if (const auto box = placer.place(boxes)) {
            layout.labels.push_back(
                {*box, text,
                 mark->shape == PlotMark::Shape::None ? mark->ink : (mark->selected ? Ink::Text : Ink::Muted)});
        }
    };
    // The selected mark is named even if every side hides some neighbour.
    const auto others = std::ranges::stable_partition(named, &PlotMark::selected);
    std::for_each(named.begin(), others.begin(), put);
    for (const QRectF& box : avoided) {
        placer.avoid(box);
    }
    std::ranges::for_each(others, put);
}

} // namespace

QPointF PlotLayout::placeOf(QPointF value) const {
    return {area.left() + (value.x() - x.low) / (x.high - x.low) * area.width(),
            area.bottom() - (value.y() - y.low) / (y.high - y.low) * area.height()};
}

PlotLayout layOut(const Plot& plot, PlotAxis x, PlotAxis y, const QRectF& bounds, const QFontMetrics& metrics,
                  int cornerWidth) {
    PlotLayout layout{std::move(x), std::move(y), bounds};
    placeTicks(plot, metrics, layout);
    placeTitle(metrics, cornerWidth, layout);
    placeLabels(plot, metrics, layout);
    return layout;
}

} // namespace gatehouse::ui
