#include "ui/shell/TabFocus.h"

#include "ui/base/Theme.h"
#include "ui/charts/ChartView.h"

#include <QAbstractScrollArea>
#include <QEvent>
#include <QPaintEvent>
#include <QPainter>

namespace gatehouse::ui {
namespace {

/// Lies over its parent until that loses the focus.
class FocusRing final : public QWidget {
public:
    explicit FocusRing(QWidget* focused) : QWidget(focused) {
        setObjectName("focusRing");
        setAttribute(Qt::WA_TransparentForMouseEvents);
        setGeometry(focused->rect());
        focused->installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Resize) {
            setGeometry(parentWidget()->rect());
        } else if (event->type() == QEvent::FocusOut) {
            hide();
            deleteLater();
        }
        return false;
    }

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setPen(QPen(colours().accent, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
        painter.drawRect(QRectF(rect()).adjusted(1, 1, -1, -1));
    }
};

bool isTabStop(const QWidget& widget, const QWidget& window) {
    return (widget.focusPolicy() & Qt::TabFocus) != 0 && widget.focusProxy() == nullptr && widget.isEnabled() &&
           widget.isVisible() && widget.window() == &window;
}

/// Buttons, fields and the sidebar show the focus themselves.
bool needsRing(const QWidget* widget) {
    return dynamic_cast<const ChartView*>(widget) != nullptr ||
           (qobject_cast<const QAbstractScrollArea*>(widget) != nullptr && widget->property("role") != "sidebar");
}

} // namespace

bool tabOnwards(QWidget& window, bool forwards) {
    const auto after = [forwards](const QWidget* widget) {
        return forwards ? widget->nextInFocusChain() : widget->previousInFocusChain();
    };
    const QWidget* start = window.focusWidget() != nullptr ? window.focusWidget() : &window;
    for (QWidget* widget = after(start); widget != start; widget = after(widget)) {
        if (isTabStop(*widget, window)) {
            window.setAttribute(Qt::WA_KeyboardFocusChange);
            widget->setFocus(forwards ? Qt::TabFocusReason : Qt::BacktabFocusReason);
            if (needsRing(widget) && widget->hasFocus()) {
                (new FocusRing(widget))->show();
            }
            return true;
        }
    }
    return false;
}

} // namespace gatehouse::ui
