#include "ui/sweep/GainGauge.h"

#include "core/sweep/brief/BriefWords.h"
#include "ui/base/Controls.h"
#include "ui/base/Theme.h"

#include <QPainter>

namespace gatehouse::ui {

GainGauge::GainGauge(sweep::Gain gain, int decimals) : gain_(std::move(gain)) {
    nameControl(this, gain_.allowedLoss ? "heldGauge" : "gainGauge", qs(sweep::gainInWords(gain_, decimals)));
    setFixedHeight(fontMetrics().height() + 20);
}

void GainGauge::paintEvent(QPaintEvent* /*event*/) {
    constexpr double inset = 6;
    constexpr double level = 9;
    const double gain = gain_.gain();
    const double from = gain_.interval ? gain_.interval->p5 : gain;
    const double to = gain_.interval ? gain_.interval->p95 : gain;
    // Where a loss is allowed, its limit is the mark to clear.
    const double mark = -gain_.allowedLoss.value_or(0);
    const auto [low, high] = std::minmax({0.0, mark, gain, from, to});
    const double margin = std::max((high - low) / 8, equalWithin);
    const auto at = [&, first = low - margin, span = high - low + 2 * margin](double value) {
        return QPointF(inset + (width() - 2 * inset) * (value - first) / span, level);
    };
    const QColor ink = colourOf(sweep::inkOfGain(gain_));
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colours().border, 2, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(at(low - margin), at(high + margin));
    painter.setPen(QPen(ink, 4, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(at(from), at(to));
    painter.setPen(QPen(colours().muted, 1.5));
    const auto tick = [&](double value, const QString& words) {
        painter.drawLine(at(value) - QPointF(0, 7), at(value) + QPointF(0, 7));
        painter.drawText(QRectF(at(value).x() - 40, level + 8, 80, fontMetrics().height()), Qt::AlignCenter, words);
    };
    tick(mark, mark < 0 ? "limit" : "no gain");
    if (mark < 0) {
        tick(0, at(0).x() - at(mark).x() > fontMetrics().horizontalAdvance("limit equal") ? "equal" : "");
    }
    painter.setPen(QPen(colours().surface, 2));
    painter.setBrush(ink);
    painter.drawEllipse(at(gain), 6, 6);
}

} // namespace gatehouse::ui
