#include "ui/base/Keys.h"

#include <QShortcut>

namespace gatehouse::ui {

bool isEnter(const QKeyEvent& event) {
    return event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
}

bool isPlain(const QKeyEvent& event) {
    return (event.modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier)) == 0;
}

int digitOf(const QKeyEvent& event) {
    return event.text().size() == 1 ? event.text().front().digitValue() : -1;
}

QString keysOf(const QKeySequence& keys) {
    return keys.toString(QKeySequence::NativeText);
}

void onKey(QWidget* widget, const QKeySequence& keys, std::function<void()> act) {
    QObject::connect(new QShortcut(keys, widget, nullptr, nullptr, Qt::WidgetShortcut), &QShortcut::activated, widget,
                     std::move(act));
}

void findWith(QWidget* host, QWidget* search) {
    QObject::connect(new QShortcut(QKeySequence::Find, host), &QShortcut::activated, search,
                     [search] { search->setFocus(Qt::ShortcutFocusReason); });
}

} // namespace gatehouse::ui
