#include "ui/clusters/corpus/MapView.h"

#include "ui/base/Controls.h"
#include "ui/base/Keys.h"
#include "ui/base/Theme.h"

#include <QMouseEvent>

#include <cmath>
#include <limits>
#include <map>

namespace gatehouse::ui {
namespace {

constexpr int hintHeight = 26;

double lengthOf(QPointF offset) {
    return std::sqrt(QPointF::dotProduct(offset, offset));
}

} // namespace

MapView::MapView() {
    nameControl(this, "map", "The map of the texts");
    setAccessibleDescription("Arrows go from text to text. Enter lists the texts in view. Plus and minus zoom.");
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setMinimumSize(320, 240);
    installEventFilter(this); // after the viewport's, and so asked before it
    viewport_.clicked = [this](QPointF place) { click(place); };
    viewport_.changed = [this] { hovered_.reset(); };
}

void MapView::present(MapContent content) {
    if (content.atlas != content_.atlas) {
        picked_.clear();
        current_.reset();
        hovered_.reset();
    }
    content_ = std::move(content);
    labels_ = content_.atlas ? MapLabels(*content_.places, *content_.colouring) : MapLabels();
    fitWhole();
    restyle();
}

void MapView::setPicked(const clusters::PickedTexts& picked, Others others) {
    picked_ = picked.items;
    areNeighbours_ = !picked.cosines.empty();
    others_ = others;
    current_.reset();
    viewport_.setAnchor({});
    restyle();
}

void MapView::setCurrent(std::uint32_t item) {
    const MapPoint place = content_.places->at(item);
    current_ = item;
    viewport_.setAnchor(QPointF(place.x, place.y));
    viewport_.reveal({place.x, place.y});
    update();
}

void MapView::setLassoing(bool lassoing) {
    lassoing_ = lassoing;
    setCursor(lassoing ? Qt::CrossCursor : Qt::ArrowCursor);
    update();
}

void MapView::restyle() {
    dots_ = content_.atlas ? Dots(*content_.places, *content_.colouring, picked_, others_) : Dots();
    update();
}

// One scale for both axes, since distances are all that a map has to say.
void MapView::fitWhole() {
    const QRectF area = QRectF(rect()).adjusted(0, 0, 0, -hintHeight);
    viewport_.setArea(area);
    if (!content_.atlas) {
        return;
    }
    const auto [left, right] = std::ranges::minmax(*content_.places, {}, &MapPoint::x);
    const auto [low, high] = std::ranges::minmax(*content_.places, {}, &MapPoint::y);
    const QRectF extent(QPointF(left.x, low.y), QPointF(right.x, high.y));
    const double perPixel = std::max({extent.width() / area.width(), extent.height() / area.height(), 1e-6}) * 1.08;
    QRectF whole({}, area.size() * perPixel);
    whole.moveCenter(extent.center());
    viewport_.setWhole(whole);
}

QTransform MapView::toPlaces() const {
    const QPointF origin = viewport_.placeOf({0, 0});
    const QPointF unit = viewport_.placeOf({1, 1}) - origin;
    return {unit.x(), 0, 0, unit.y(), origin.x(), origin.y()};
}

QPointF MapView::placeOf(std::uint32_t item) const {
    return viewport_.placeOf({content_.places->at(item).x, content_.places->at(item).y});
}

std::optional<std::uint32_t> MapView::closestTo(QPointF from, double limit,
                                                const std::function<double(QPointF)>& distance) const {
    std::optional<std::uint32_t> closest;
    const QTransform transform = toPlaces();
    for (std::uint32_t item = 0; content_.atlas && item < content_.places->size(); ++item) {
        const MapPoint place = (*content_.places)[item];
        if (const double away = distance(transform.map(QPointF(place.x, place.y)) - from); away < limit) {
            limit = away;
            closest = item;
        }
    }
    return closest;
}

std::optional<std::uint32_t> MapView::itemAt(QPointF place) const {
    constexpr double reach = 9;
    return closestTo(place, reach, lengthOf);
}

void MapView::click(QPointF place) {
    if (const MapLabels::Label* label = labels_.labelAt(place)) {
        labelChosen(*label->members, label->text);
    } else if (const auto item = itemAt(place)) {
        textChosen(*item);
    } else {
        nothingChosen();
    }
}

void MapView::step(QPointF direction) {
    constexpr double never = std::numeric_limits<double>::max();
    const auto next = closestTo(current_ ? placeOf(*current_) : viewport_.area().center(), never, [&](QPointF offset) {
        const double along = QPointF::dotProduct(offset, direction);
        return along > 1 ? along + 2 * lengthOf(offset - along * direction) : never;
    });
    if (next) {
        setCurrent(*next);
        textChosen(*next);
    }
}

void MapView::enclose(const QPolygonF& outline, const char* where) {
    clusters::Places values;
    for (const QPointF place : outline) {
        const QPointF value = viewport_.valueAt(place);
        values.push_back({static_cast<float>(value.x()), static_cast<float>(value.y())});
    }
    enclosed(values, where);
}

bool MapView::eventFilter(QObject* /*watched*/, QEvent* event) {
    const auto* mouse = dynamic_cast<const QMouseEvent*>(event);
    if (mouse == nullptr) {
        return false;
    }
    if (event->type() == QEvent::MouseButtonPress && mouse->button() == Qt::LeftButton &&
        (lassoing_ || mouse->modifiers().testFlag(Qt::ShiftModifier))) {
        lasso_ = QPolygonF() << mouse->position();
        hovered_.reset();
    } else if (lasso_.isEmpty()) {
        return false;
    } else if (event->type() == QEvent::MouseButtonRelease) {
        const QPolygonF outline = std::exchange(lasso_, {});
        outline.size() > 2 ? enclose(outline, "in the lasso") : click(mouse->position());
    } else if (lengthOf(mouse->position() - lasso_.back()) >= 4) {
        lasso_ << mouse->position();
    }
    update();
    return true;
}

void MapView::resizeEvent(QResizeEvent* /*event*/) {
    fitWhole();
}

void MapView::mouseMoveEvent(QMouseEvent* event) {
    const bool isOnLabel = labels_.labelAt(event->position()) != nullptr;
    const auto item = isOnLabel ? std::nullopt : itemAt(event->position());
    setCursor(lassoing_ ? Qt::CrossCursor : (isOnLabel || item ? Qt::PointingHandCursor : Qt::ArrowCursor));
    if (std::exchange(hovered_, item) != item) {
        update();
    }
}

void MapView::leaveEvent(QEvent* /*event*/) {
    hovered_.reset();
    update();
}

void MapView::keyPressEvent(QKeyEvent* event) {
    const std::map<int, QPointF> directions{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    if (directions.contains(event->key())) {
        step(directions.at(event->key()));
    } else if (isEnter(*event)) {
        enclose(viewport_.area(), "in view");
    } else {
        event->ignore();
    }
}

void MapView::paintEvent(QPaintEvent* /*event*/) {
    const double ratio = devicePixelRatioF();
    if (const QSize pixels = size() * ratio; image_.size() != pixels) {
        image_ = QImage(pixels, QImage::Format_RGB32);
    }
    image_.setDevicePixelRatio(ratio);
    image_.fill(colours().surface);
    dots_.paint(image_, toPlaces(), width() * height() * std::pow(viewport_.magnification(), 2));

    QPainter painter(this);
    painter.drawImage(0, 0, image_);
    painter.setRenderHint(QPainter::Antialiasing);
    paintLinks(painter);
    labels_.paint(painter, viewport_);
    if (current_) {
        painter.setPen(QPen(colours().accent, 2));
        painter.drawEllipse(placeOf(*current_), 9, 9);
    }
    QColor wash = colours().accent;
    wash.setAlpha(28);
    painter.setPen(QPen(colours().accent, 1.5, Qt::DashLine));
    painter.setBrush(wash);
    painter.drawPolygon(lasso_, Qt::WindingFill);
    paintHint(painter);
    paintHovered(painter);
}

// The map cannot put every neighbour near, so lines lead to them.
void MapView::paintLinks(QPainter& painter) const {
    painter.setPen(QPen(colours().faint, 1));
    for (const std::uint32_t item : areNeighbours_ ? picked_ : Indexes()) {
        painter.drawLine(placeOf(picked_.front()), placeOf(item));
    }
}

void MapView::paintHovered(QPainter& painter) const {
    if (!hovered_) {
        return;
    }
    constexpr qsizetype longest = 220;
    constexpr int gap = 14;
    const QPointF place = placeOf(*hovered_);
    const QString whole = qs(content_.atlas->items.texts[*hovered_]).simplified();
    const QString text = whole.size() > longest ? whole.left(longest) + "…" : whole;
    const QMarginsF padding(10, 7, 10, 7);
    QRectF card = painter.boundingRect(QRectF(0, 0, 280, 1), Qt::TextWordWrap, text) + padding;
    card.moveLeft(std::max(4.0, std::min(place.x() + gap, width() - card.width() - 4)));
    card.moveTop(place.y() + gap + card.height() < height() ? place.y() + gap : place.y() - gap - card.height());
    painter.setPen(QPen(colours().text, 1.5));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(place, 6, 6);
    painter.setPen(colours().control);
    painter.setBrush(colours().surface);
    painter.drawRoundedRect(QRectF(card.toRect()).translated(0.5, 0.5), 6, 6);
    painter.setPen(colours().text);
    painter.drawText(card - padding, Qt::TextWordWrap, text);
}

void MapView::paintHint(QPainter& painter) const {
    const QRect strip(0, height() - hintHeight, width(), hintHeight);
    painter.fillRect(strip, colours().surface);
    painter.fillRect(QRect(strip.topLeft(), strip.topRight()), colours().border);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() - 1);
    painter.setFont(small);
    painter.setPen(colours().muted);
    const QString hint = lassoing_ ? "Draw round the texts that you want"
                                   : viewport_.hint() + " · click a text or a keyword · Shift+drag is a lasso";
    painter.drawText(strip.adjusted(12, 0, -12, 0), Qt::AlignVCenter,
                     QFontMetrics(small).elidedText(hint, Qt::ElideRight, width() - 24));
    painter.setFont(font());
}

} // namespace gatehouse::ui
