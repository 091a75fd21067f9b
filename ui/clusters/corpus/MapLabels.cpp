#include "ui/clusters/corpus/MapLabels.h"

#include "ui/base/Controls.h"
#include "ui/base/Theme.h"
#include "ui/charts/LabelPlacer.h"

#include <QPainterPath>

#include <cmath>

namespace gatehouse::ui {
namespace {

/// With a rim in the background's colour, so that it can be read over any dots.
QPixmap pictureOfLabel(const QString& whole, bool isSituation, QFont font, double pixelRatio) {
    constexpr int rim = 3;
    constexpr int widest = 190;
    font.setPointSizeF(font.pointSizeF() - (isSituation ? 0 : 0.5));
    font.setWeight(isSituation ? QFont::Bold : QFont::Medium);
    const QFontMetrics metrics(font);
    const QString text = metrics.elidedText(whole, Qt::ElideRight, widest);
    QPixmap picture(QSize(metrics.horizontalAdvance(text) + 2 * rim, metrics.height() + rim) * pixelRatio);
    picture.setDevicePixelRatio(pixelRatio);
    picture.fill(Qt::transparent);
    const QPointF start(rim, metrics.ascent() + 1);
    QPainterPath outline;
    outline.addText(start, font, text);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.strokePath(outline, QPen(colours().surface, 2 * rim - 1, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setFont(font);
    painter.setPen(colours().text);
    painter.drawText(start, text);
    painter.end();
    return picture;
}

} // namespace

MapLabels::MapLabels(const clusters::Places& places, const clusters::Colouring& colouring) {
    const auto add = [this](const std::string& text, MapPoint place, int level, const Indexes& members) {
        labels_.push_back({qs(text).simplified(), {place.x, place.y}, level, &members});
    };
    for (const clusters::TextGroup& group : colouring.groups) {
        if (colouring.by == clusters::Colouring::By::Situation && !group.members.empty()) {
            add(group.name, clusters::middleOf(places, group.members), -1, group.members);
        }
    }
    for (const clusters::Region& region : *colouring.regions) {
        if (const std::span keywords = region.keywords; !keywords.empty()) {
            add(joined(keywords.first(std::min<std::size_t>(2, keywords.size())), " · "), region.middle, region.level,
                region.members);
        }
    }
}

void MapLabels::paint(QPainter& painter, const Viewport& viewport) {
    placed_.clear();
    const int deepest = labels_.empty() ? 0 : labels_.back().level;
    const int level = std::min(static_cast<int>(std::log2(viewport.magnification()) + 0.45), deepest);
    // Labels just out of sight keep their room, so that those in sight stay put while the map is panned.
    const QRectF near = viewport.area().adjusted(-200, -60, 200, 60);
    LabelPlacer placer(viewport.isZoomed() ? near : viewport.area().adjusted(-8, 0, 8, 0));
    for (Label& label : labels_) {
        const QPointF place = viewport.placeOf(label.value);
        // A small corpus has few regions at its deepest level, so the one above stays.
        const bool suits = label.level < 0 || label.level == level || (level == deepest && label.level == level - 1);
        if (!suits || !near.contains(place)) {
            continue;
        }
        if (const double ratio = painter.device()->devicePixelRatioF();
            label.picture.isNull() || label.picture.devicePixelRatio() != ratio) {
            label.picture = pictureOfLabel(label.text, label.level < 0, painter.font(), ratio);
        }
        const QMarginsF air(7, 2, 7, 2);
        QRectF box({}, label.picture.deviceIndependentSize().grownBy(air));
        box.moveCenter(place);
        const double step = box.height() * 0.7;
        std::vector<QRectF> choices{box, box.translated(0, -step), box.translated(0, step)};
        std::ranges::copy(boxesAround(place, box.size(), 0), std::back_inserter(choices));
        if (const auto taken = placer.place(choices)) {
            const QRectF& drawn = placed_.emplace_back(taken->marginsRemoved(air), &label).first;
            painter.drawPixmap(drawn.topLeft().toPoint(), label.picture);
        }
    }
}

const MapLabels::Label* MapLabels::labelAt(QPointF place) const {
    const auto found = std::ranges::find_if(placed_, [&](const auto& entry) { return entry.first.contains(place); });
    return found == placed_.end() ? nullptr : found->second;
}

QStringList MapLabels::painted() const {
    QStringList texts;
    for (const auto& [box, label] : placed_) {
        texts << label->text;
    }
    return texts;
}

} // namespace gatehouse::ui
