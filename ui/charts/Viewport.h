// The part of a plane that a widget shows. The wheel, a pinch, + and − zoom; a drag or Shift+arrows pan; 0 resets.
#pragma once

#include <QObject>
#include <QRectF>

#include <algorithm>
#include <functional>
#include <optional>

class QKeyEvent;
class QMouseEvent;
class QWheelEvent;

namespace gatehouse::ui {

/// Values rise to the right and upwards, so `top()` of a rectangle of values is its least y.
class Viewport : public QObject {
public:
    /// Takes the host's wheel, left button and keys, and adds its actions to the host's.
    explicit Viewport(QWidget* host);

    /// All that there is to show. The zoom stays.
    void setWhole(const QRectF& values) { whole_ = values; }
    /// The host's pixels that show it.
    void setArea(const QRectF& pixels) { area_ = pixels; }
    /// The value that the keys zoom towards while it is in view. Otherwise they zoom towards the middle.
    void setAnchor(std::optional<QPointF> value) { anchor_ = value; }

    /// Along any other direction, the whole is always shown.
    void setDirections(Qt::Orientations zoomable) { directions_ = zoomable; }

    const QRectF& area() const { return area_; }
    QRectF shown() const;
    /// 1 when the whole is shown.
    double magnification() const { return 1 / std::min(part_.width(), part_.height()); }
    bool isZoomed() const { return magnification() > 1; }
    bool isDragging() const { return dragging_; }
    QPointF placeOf(QPointF value) const;
    QPointF valueAt(QPointF place) const;
    bool shows(QPointF value) const { return part_.contains(shareOf(value)); }

    /// What is at `place` stays there. The view never leaves the whole.
    void zoomAt(QPointF place, double factor);
    void panBy(QPointF pixels);
    /// Centres a value that is out of view.
    void reveal(QPointF value);
    /// Shows these values, as far as they lie within the whole.
    void frame(const QRectF& values);
    void reset() { moveTo({0, 0, 1, 1}); }
    /// How to zoom, or how far it is zoomed and how to return: a line for the host to paint.
    QString hint() const;

    /// Called when the view has moved. The host is also updated.
    std::function<void()> changed;
    /// Called when the left button is released without a drag.
    std::function<void(QPointF place)> clicked;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QPointF shareOf(QPointF value) const;
    void moveTo(QRectF part);
    void zoomByKey(double factor);
    bool takeWheel(const QWheelEvent& event);
    bool takeMouse(const QMouseEvent& event);
    /// What a key does, or nothing if it is not ours.
    std::function<void()> stepFor(const QKeyEvent& event);

    QWidget* host_;
    QRectF whole_{0, 0, 1, 1};
    QRectF area_{0, 0, 1, 1};
    std::optional<QPointF> anchor_;
    Qt::Orientations directions_ = Qt::Horizontal | Qt::Vertical;
    /// What is shown, in shares of the whole.
    QRectF part_{0, 0, 1, 1};
    std::optional<QPointF> held_;
    bool dragging_ = false;
};

} // namespace gatehouse::ui
