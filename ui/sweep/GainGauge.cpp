#include "ui/sweep/GainGauge.h"

#include "core/sweep/brief/BriefWords.h"
#include "ui/base/Controls.h"
#include "ui/base/Theme.h"

#include <QPainter>

namespace gatehouse::ui {

GainGauge::GainGauge(sweep::Gain gain, int decimals) : gain_(std::move(gain)) {
    nameControl(this, "gainGauge", qs(sweep::gainInWords(gain_, decimals)));
    setFixedHeight(fontMetrics().height() + 20);
}

void GainGauge::paintEvent(QPaintEvent* /*event*/) {
    constexpr double inset = 6;
    constexpr double level = 9;
    const double gain = gain_.other - gain_.own;
    const double from = gain_.interval ? gain_.interval->p5 : gain;
    const double to = gain_.interval ? gain_.interval->p95 : gain;
    const auto [low, high] = std::minmax({0.0, gain, from, to});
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
    painter.drawLine(at(0) - QPointF(0, 7), at(0) + QPointF(0, 7));
    painter.drawText(QRectF(at(0).x() - 40, level + 8, 80, fontMetrics().height()), Qt::AlignCenter, "no gain");
    painter.setPen(QPen(colours().surface, 2));
    painter.setBrush(ink);
    painter.drawEllipse(at(gain), 6, 6);
}

} // namespace gatehouse::ui
