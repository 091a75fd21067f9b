#include "ui/charts/Viewport.h"

#include <QAbstractScrollArea>
#include <QAction>
#include <QApplication>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QNativeGestureEvent>
#include <QScrollBar>
#include <QWheelEvent>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gatehouse::ui {
namespace {

constexpr double zoomStep = 1.5;

/// Steps in and out do not cancel exactly, and must still end at the whole.
double allowedShare(double share) {
    constexpr double least = 1e-4;
    return share > 0.999 ? 1 : std::max(share, least);
}

/// On a page that scrolls, the bare wheel belongs to the page.
bool liesOnAScrollingPage(const QWidget* widget) {
    for (const QWidget* outer = widget->parentWidget(); outer != nullptr; outer = outer->parentWidget()) {
        const auto* page = qobject_cast<const QAbstractScrollArea*>(outer);
        if (page != nullptr && page->verticalScrollBar()->maximum() > 0) {
            return true;
        }
    }
    return false;
}

} // namespace

Viewport::Viewport(QWidget* host) : host_(host) {
    host->installEventFilter(this);
    host->addAction("Zoom in\t+", this, [this] { zoomByKey(zoomStep); });
    host->addAction("Zoom out\t−", this, [this] { zoomByKey(1 / zoomStep); });
    host->addAction("Show all\t0", this, [this] { reset(); });
}

QRectF Viewport::shown() const {
    return {whole_.left() + part_.left() * whole_.width(), whole_.top() + part_.top() * whole_.height(),
            part_.width() * whole_.width(), part_.height() * whole_.height()};
}

QPointF Viewport::shareOf(QPointF value) const {
    return {(value.x() - whole_.left()) / whole_.width(), (value.y() - whole_.top()) / whole_.height()};
}

QPointF Viewport::placeOf(QPointF value) const {
    const QPointF offset = shareOf(value) - part_.topLeft();
    return {area_.left() + offset.x() / part_.width() * area_.width(),
            area_.bottom() - offset.y() / part_.height() * area_.height()};
}

QPointF Viewport::valueAt(QPointF place) const {
    const QRectF values = shown();
    return {values.left() + (place.x() - area_.left()) / area_.width() * values.width(),
            values.top() + (area_.bottom() - place.y()) / area_.height() * values.height()};
}

void Viewport::moveTo(QRectF part) {
    part.setSize({directions_.testFlag(Qt::Horizontal) ? allowedShare(part.width()) : 1,
                  directions_.testFlag(Qt::Vertical) ? allowedShare(part.height()) : 1});
    part.moveTo(std::clamp(part.left(), 0.0, 1 - part.width()), std::clamp(part.top(), 0.0, 1 - part.height()));
    if (std::exchange(part_, part) == part) {
        return;
    }
    if (changed) {
        changed();
    }
    host_->update();
}

void Viewport::zoomAt(QPointF place, double factor) {
    const QSizeF size(allowedShare(part_.width() / factor), allowedShare(part_.height() / factor));
    const QSizeF lost = part_.size() - size;
    moveTo({part_.topLeft() + QPointF((place.x() - area_.left()) / area_.width() * lost.width(),
                                      (area_.bottom() - place.y()) / area_.height() * lost.height()),
            size});
}

void Viewport::panBy(QPointF pixels) {
    moveTo(part_.translated(-pixels.x() / area_.width() * part_.width(), pixels.y() / area_.height() * part_.height()));
}

void Viewport::frame(const QRectF& values) {
    moveTo({shareOf(values.topLeft()), shareOf(values.bottomRight())});
}

void Viewport::reveal(QPointF value) {
    if (!shows(value)) {
        moveTo(part_.translated(shareOf(value) - part_.center()));
    }
}

void Viewport::zoomByKey(double factor) {
    const bool anchored = anchor_ && shows(*anchor_);
    zoomAt(anchored ? placeOf(*anchor_) : area_.center(), factor);
    if (anchored && factor > 1) {
        panBy((area_.center() - placeOf(*anchor_)) / 3); // away from the edge, to show its neighbours on all sides
    }
}

QString Viewport::hint() const {
    if (isZoomed()) {
        return QString("×%1 · drag to pan · 0 shows all").arg(magnification(), 0, 'f', magnification() < 10 ? 1 : 0);
    }
    return liesOnAScrollingPage(host_) ? "Ctrl+scroll to zoom" : "Scroll to zoom";
}

bool Viewport::takeWheel(const QWheelEvent& event) {
    if (event.angleDelta().y() == 0 ||
        (liesOnAScrollingPage(host_) && !event.modifiers().testFlag(Qt::ControlModifier))) {
        return false;
    }
    host_->setFocus(Qt::MouseFocusReason); // so that 0 works next
    zoomAt(event.position(), std::pow(zoomStep, event.angleDelta().y() / 120.0));
    return true;
}

bool Viewport::takeMouse(const QMouseEvent& event) {
    if (event.type() == QEvent::MouseMove) {
        if (!held_ || !event.buttons().testFlag(Qt::LeftButton)) {
            return false;
        }
        const QPointF moved = event.position() - *held_;
        dragging_ = dragging_ || (isZoomed() && moved.manhattanLength() >= QApplication::startDragDistance());
        if (dragging_) {
            host_->setCursor(Qt::ClosedHandCursor);
            held_ = event.position();
            panBy(moved);
        }
        return dragging_;
    }
    if (event.button() != Qt::LeftButton) {
        return false;
    }
    if (event.type() != QEvent::MouseButtonRelease) {
        held_ = event.position();
        return true;
    }
    const bool wasClick = held_ && !dragging_;
    held_.reset();
    dragging_ = false;
    host_->unsetCursor();
    if (wasClick && clicked) {
        clicked(event.position());
    }
    return true;
}

std::function<void()> Viewport::stepFor(const QKeyEvent& event) {
    if (event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier)) {
        return {};
    }
    const auto pan = [&](double x, double y) -> std::function<void()> {
        if (!event.modifiers().testFlag(Qt::ShiftModifier)) {
            return {};
        }
        return [=, this] { panBy(QPointF(x * area_.width(), y * area_.height()) / 5); };
    };
    switch (event.key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal: return [this] { zoomByKey(zoomStep); };
    case Qt::Key_Minus: return [this] { zoomByKey(1 / zoomStep); };
    case Qt::Key_0: return [this] { reset(); };
    case Qt::Key_Left: return pan(1, 0);
    case Qt::Key_Right: return pan(-1, 0);
    case Qt::Key_Up: return pan(0, 1);
    case Qt::Key_Down: return pan(0, -1);
    default: return {};
    }
}

bool Viewport::eventFilter(QObject* /*watched*/, QEvent* event) {
    bool taken = false;
    if (const auto* wheel = dynamic_cast<const QWheelEvent*>(event)) {
        taken = takeWheel(*wheel);
    } else if (const auto* pinch = dynamic_cast<const QNativeGestureEvent*>(event)) {
        taken = pinch->gestureType() == Qt::ZoomNativeGesture;
        if (taken) {
            zoomAt(pinch->position(), std::exp(pinch->value()));
        }
    } else if (const auto* mouse = dynamic_cast<const QMouseEvent*>(event)) {
        taken = takeMouse(*mouse);
    } else if (const auto* key = dynamic_cast<const QKeyEvent*>(event)) {
        // Taking the ShortcutOverride that comes first keeps these keys from the page's shortcuts.
        const auto step = stepFor(*key);
        taken = step != nullptr;
        if (taken && event->type() == QEvent::KeyPress) {
            step();
        }
    }
    if (taken) {
        event->accept();
    }
    return taken;
}

} // namespace gatehouse::ui
