// Waiting for the window while a stopwatch runs.
#pragma once

#include <QApplication>
#include <QElapsedTimer>
#include <QTimer>

#include <functional>

namespace gatehouse::test {

/// Without the sleeps of Driver::waitUntil, which would be timed too.
inline void spinUntil(const std::function<bool()>& condition) {
    while (!condition()) {
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

inline void paintNow() {
    QApplication::processEvents();
    QApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
}

/// The longest that the window goes without answering during `work`.
inline double longestStallMs(const std::function<void()>& work) {
    QElapsedTimer sinceTick;
    qint64 longest = 0;
    QTimer ticker;
    ticker.setTimerType(Qt::PreciseTimer);
    QObject::connect(&ticker, &QTimer::timeout, [&] { longest = std::max(longest, sinceTick.restart()); });
    sinceTick.start();
    ticker.start(1);
    work();
    return static_cast<double>(std::max(longest, sinceTick.elapsed()));
}

} // namespace gatehouse::test
