#include "ui/features/RidgeChart.h"

#include "core/plots/Plot.h"
#include "ui/base/Controls.h"
#include "ui/base/Shorten.h"
#include "ui/base/Theme.h"

#include <QHelpEvent>
#include <QPaintEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace gatehouse::ui {
namespace {

using Role = features::Ridge::Role;

constexpr int chartMargin = 16;
constexpr int nameWidth = 88;
constexpr int axisHeight = 20;
constexpr int sectionGap = 7;
constexpr int leastLane = 14;
constexpr int mostLane = 34;

QString titleOf(const features::Ridge& ridge) {
    switch (ridge.role) {
    case Role::Source: return ridge.name.empty() ? "negatives" : qs(ridge.name);
    case Role::Generator: return ridge.name.empty() ? "positives" : qs(ridge.name);
    case Role::Clean: return "before codec";
    case Role::Twin: return "after codec";
    default: return "test domain";
    }
}

QString roleInWords(Role role) {
    return role == Role::Source ? " (negative)" : (role == Role::Generator ? " (positive)" : "");
}

QColor colourOfRole(Role role) {
    switch (role) {
    case Role::Source: return colours().accent;
    case Role::Generator: return colours().pass;
    case Role::Unlabelled: return colours().warn;
    default: return colours().muted;
    }
}

bool startsSection(const std::vector<features::Ridge>& ridges, std::size_t position) {
    return position > 0 && ridges[position].role != ridges[position - 1].role && ridges[position].role != Role::Twin;
}

} // namespace

RidgeChart::RidgeChart() {
    setObjectName("ridges");
    setAccessibleName("The column's distributions by source, generator, codec and test domain");
}

void RidgeChart::present(features::Distribution distribution) {
    distribution_ = std::move(distribution);
    message_.clear();
    QStringList medians;
    for (const features::Ridge& ridge : distribution_.ridges) {
        medians << titleOf(ridge) + " " + QString::number(ridge.median, 'g', 3);
    }
    setAccessibleDescription("Medians: " + medians.join(", "));
    setMinimumHeight(static_cast<int>(distribution_.ridges.size()) * leastLane + 3 * sectionGap + axisHeight);
    update();
}

void RidgeChart::showMessage(const QString& message) {
    present({});
    message_ = message;
    setAccessibleDescription(message);
}

std::vector<QRectF> RidgeChart::lanes() const {
    const auto& ridges = distribution_.ridges;
    const double room = height() - 3 * sectionGap - axisHeight;
    const double laneHeight =
        std::min<double>(mostLane, room / static_cast<double>(std::max<std::size_t>(1, ridges.size())));
    std::vector<QRectF> found;
    double top = 0;
    for (std::size_t i = 0; i < ridges.size(); ++i) {
        top += startsSection(ridges, i) ? sectionGap : 0;
        found.emplace_back(chartMargin + nameWidth, top, width() - nameWidth - 2 * chartMargin, laneHeight);
        top += laneHeight;
    }
    return found;
}

double RidgeChart::placeOf(double value, const QRectF& lane) const {
    const Histograms& range = distribution_.histograms;
    return lane.left() +
           lane.width() * std::clamp((value / 2 - range.low / 2) / (range.high / 2 - range.low / 2), 0.0, 1.0);
}

void RidgeChart::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colours().surface);
    painter.setRenderHint(QPainter::Antialiasing);
    const std::vector<QRectF> all = lanes();
    if (all.empty()) {
        painter.setPen(colours().muted);
        painter.drawText(rect().adjusted(chartMargin, 0, -chartMargin, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         message_);
        return;
    }
    QFont small = font();
    small.setPointSizeF(font().pointSizeF() - 1);
    painter.setFont(small);
    paintAxis(painter, all.front().united(all.back()));
    for (std::size_t i = 0; i < all.size(); ++i) {
        paintRidge(painter, i, all[i]);
    }
}

void RidgeChart::paintAxis(QPainter& painter, const QRectF& area) const {
    const Histograms& range = distribution_.histograms;
    double takenUpTo = 0;
    painter.setPen(colours().muted);
    for (const Tick& tick : axisAround({}, {range.low, range.high}, 0).ticks) {
        const double x = placeOf(tick.at, area);
        const double half = painter.fontMetrics().horizontalAdvance(qs(tick.text)) / 2.0 + 4;
        if (tick.at >= range.low && tick.at <= range.high && x - half > takenUpTo) {
            painter.drawText(QRectF(x - half, area.bottom(), 2 * half, axisHeight), Qt::AlignCenter, qs(tick.text));
            takenUpTo = x + half;
        }
    }
    if (!std::isnan(distribution_.negativeMedian)) {
        const double x = placeOf(distribution_.negativeMedian, area);
        painter.setPen(QPen(colours().faint, 1, Qt::DashLine));
        painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()));
    }
}

void RidgeChart::paintRidge(QPainter& painter, std::size_t position, const QRectF& lane) const {
    const features::Ridge& ridge = distribution_.ridges[position];
    const QColor colour = colourOfRole(ridge.role);
    QStringList titles;
    for (const features::Ridge& other : distribution_.ridges) {
        titles << titleOf(other);
    }
    painter.setPen(colour);
    painter.drawText(QRectF(chartMargin, lane.top(), nameWidth - 8, lane.height() + 1),
                     Qt::AlignRight | Qt::AlignBottom,
                     shortenedAmong(titleOf(ridge), titles, painter.fontMetrics(), nameWidth - 8));
    painter.setPen(colours().border);
    painter.drawLine(lane.bottomLeft(), lane.bottomRight());
    if (ridge.cells == 0) {
        painter.setPen(colours().muted);
        painter.drawText(lane, Qt::AlignHCenter | Qt::AlignBottom, "no values");
        return;
    }
    const std::vector<double>& shares = distribution_.histograms.shares[position];
    const double scale = (lane.height() - 2) / std::ranges::max(shares);
    const double step = lane.width() / static_cast<double>(shares.size());
    QPolygonF outline{lane.bottomLeft()};
    for (const double share : shares) {
        const QPointF corner(outline.back().x(), lane.bottom() - share * scale);
        outline << corner << corner + QPointF(step, 0);
    }
    outline << lane.bottomRight();
    QColor fill = colour;
    fill.setAlphaF(0.55F);
    painter.setPen(Qt::NoPen);
    painter.setBrush(fill);
    painter.drawPolygon(outline);
    const double x = placeOf(ridge.median, lane);
    painter.setPen(QPen(colours().text, 1.5));
    painter.drawLine(QPointF(x, lane.top() + 3), QPointF(x, lane.bottom() - 1));
}

bool RidgeChart::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* help = dynamic_cast<QHelpEvent*>(event);
    const std::vector<QRectF> all = lanes();
    const auto lane = std::ranges::find_if(all, [&](const QRectF& rect) { return help->y() < rect.bottom(); });
    if (lane != all.end()) {
        const features::Ridge& ridge = distribution_.ridges[static_cast<std::size_t>(lane - all.begin())];
        QToolTip::showText(help->globalPos(),
                           tooltipOf(titleOf(ridge) + roleInWords(ridge.role) + ": " +
                                     qs(counted(ridge.cells, "value")) +
                                     (ridge.cells == 0 ? "" : ", median " + QString::number(ridge.median, 'g', 4))),
                           this);
    }
    return true;
}

} // namespace gatehouse::ui
