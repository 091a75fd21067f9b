// Reading and binding keys.
#pragma once

#include <QKeyEvent>
#include <QKeySequence>
#include <QWidget>

#include <functional>

namespace gatehouse::ui {

bool isEnter(const QKeyEvent& event);
/// Without Ctrl, Alt or Meta. Shift is allowed, since some keyboards need it for digits.
bool isPlain(const QKeyEvent& event);
/// −1 if it is no digit.
int digitOf(const QKeyEvent& event);
/// As this platform writes it.
QString keysOf(const QKeySequence& keys);

/// Acts on `keys` only while `widget` itself has the focus, so that typing elsewhere never triggers it.
void onKey(QWidget* widget, const QKeySequence& keys, std::function<void()> act);
/// The platform's Find key, anywhere in the window while `host` is shown, goes to `search`.
void findWith(QWidget* host, QWidget* search);

} // namespace gatehouse::ui
