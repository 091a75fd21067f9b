// Typing as a user does: to whichever control has the focus.
#pragma once

#include <QApplication>
#include <QTest>

namespace gatehouse::test {

inline void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
    QTest::keyClick(QApplication::focusWidget(), key, modifiers);
}

/// A new line is Enter.
inline void typeKeys(std::string_view text) {
    for (const char c : text) {
        c == '\n' ? press(Qt::Key_Return) : QTest::keyClick(QApplication::focusWidget(), c);
    }
}

/// Without a window manager, nothing gives the keyboard back after a dialog.
inline bool regainKeyboard(QWidget& window) {
    window.activateWindow();
    return QTest::qWaitFor([&] { return QApplication::activeWindow() == &window; });
}

inline QString focusedName() {
    return QApplication::focusWidget() == nullptr ? "" : QApplication::focusWidget()->objectName();
}

} // namespace gatehouse::test
