#include "ui/shell/TabFocus.h"

#include "ui/charts/ChartView.h"
#include "ui/widgets/Sidebar.h"

#include <QAbstractScrollArea>
#include <QEvent>
#include <QLayout>
#include <QLayoutItem>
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

bool isTabStop(const QWidget& widget) {
    return (widget.focusPolicy() & Qt::TabFocus) != 0 && widget.focusProxy() == nullptr && widget.isEnabled();
}

void addWidgetsOf(const QLayout& layout, QList<QWidget*>& widgets) {
    for (int position = 0; position < layout.count(); ++position) {
        if (QLayoutItem* item = layout.itemAt(position); item->layout() != nullptr) {
            addWidgetsOf(*item->layout(), widgets);
        } else if (item->widget() != nullptr) {
            widgets << item->widget();
        }
    }
}

/// `widget` and all that is visible in it.
void addInReadingOrder(QWidget& widget, QList<QWidget*>& order) {
    order << &widget;
    QList<QWidget*> children;
    if (widget.layout() != nullptr) {
        addWidgetsOf(*widget.layout(), children);
    } else { // such as a splitter or a tab widget
        children = widget.findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
        std::ranges::stable_sort(children, {}, [](const QWidget* child) { return std::pair(child->y(), child->x()); });
    }
    for (QWidget* child : children) {
        if (child->isVisible() && !child->isWindow()) {
            addInReadingOrder(*child, order);
        }
    }
}

/// Buttons, fields and the sidebar show the focus themselves.
bool needsRing(const QWidget& widget) {
    return dynamic_cast<const Sidebar*>(&widget) == nullptr &&
           (widget.inherits("QAbstractScrollArea") || dynamic_cast<const ChartView*>(&widget) != nullptr);
}

} // namespace

bool tabOnwards(QWidget& window, bool forwards) {
    QList<QWidget*> order;
    addInReadingOrder(window, order);
    if (!forwards) {
        std::ranges::reverse(order);
    }
    std::ranges::rotate(order, order.begin() + order.indexOf(window.focusWidget()) + 1);
    const auto next = std::ranges::find_if(order, [](const QWidget* widget) { return isTabStop(*widget); });
    if (next == order.end()) {
        return false;
    }
    window.setAttribute(Qt::WA_KeyboardFocusChange);
    (*next)->setFocus(forwards ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    if (needsRing(**next) && (*next)->hasFocus()) {
        (new FocusRing(*next))->show();
    }
    return true;
}

} // namespace gatehouse::ui
