#include "ui/clusters/corpus/MapLabels.h"

#include "ui/base/Controls.h"
#include "ui/base/Theme.h"
#include "ui/charts/LabelPlacer.h"

#include <cmath>
#include <set>

namespace gatehouse::ui {
namespace {

/// On a veil of the background's colour, so that it can be read over any dots.
QPixmap pictureOfLabel(const QString& whole, bool isSituation, QFont font, double pixelRatio) {
    constexpr int widest = 190;
    font.setPointSizeF(font.pointSizeF() - 0.5);
    font.setWeight(QFont::Medium);
    const QFontMetrics metrics(font);
    const QString text = metrics.elidedText(whole, Qt::ElideRight, widest);
    const QRect box(0, 0, metrics.horizontalAdvance(text) + (isSituation ? 14 : 8),
                    metrics.height() + (isSituation ? 4 : 0));
    QPixmap picture(box.size() * pixelRatio);
    picture.setDevicePixelRatio(pixelRatio);
    picture.fill(Qt::transparent);
    QColor veil = isSituation ? colours().text : colours().surface;
    veil.setAlpha(isSituation ? 235 : 215);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(veil);
    painter.drawRoundedRect(box, 5, 5);
    painter.setFont(font);
    painter.setPen(isSituation ? colours().surface : colours().text);
    painter.drawText(box, Qt::AlignCenter, text);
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
    std::set<std::pair<int, std::set<std::string>>> taken;
    for (const clusters::Region& region : *colouring.regions) {
        Names words = region.keywords;
        // A larger region may have the same first two.
        while (words.size() > 2 && taken.contains({region.level, {words[0], words[1]}})) {
            words.erase(words.begin() + 1);
        }
        words.resize(std::min<std::size_t>(2, words.size()));
        if (!words.empty()) {
            taken.insert({region.level, {words.begin(), words.end()}});
            add(joined(words, " · "), region.middle, region.level, region.members);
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
    std::set<QString> said; // a region and its main part may have the same keywords
    for (Label& label : labels_) {
        const QPointF place = viewport.placeOf(label.value);
        // A small corpus has few regions at its deepest level, so the one above stays.
        const bool suits = label.level < 0 || label.level == level || (level == deepest && label.level == level - 1);
        if (!suits || !near.contains(place) || said.contains(label.text)) {
            continue;
        }
        if (const double ratio = painter.device()->devicePixelRatioF();
            label.picture.isNull() || label.picture.devicePixelRatio() != ratio) {
            label.picture = pictureOfLabel(label.text, label.level < 0, painter.font(), ratio);
        }
        const QMarginsF air(5, 2, 5, 2);
        QRectF box({}, label.picture.deviceIndependentSize().grownBy(air));
        box.moveCenter(place);
        // Above its place if it can be, since a small island would vanish under it.
        const double step = box.height() * (label.level == 0 ? 0.4 : 0.85);
        std::vector<QRectF> choices{box.translated(0, -step), box.translated(0, step), box};
        std::ranges::copy(boxesAround(place, box.size(), 0), std::back_inserter(choices));
        if (const auto taken = placer.place(choices)) {
            const QRectF& drawn = placed_.emplace_back(taken->marginsRemoved(air), &label).first;
            said.insert(label.text);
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
