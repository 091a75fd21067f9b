// A timer that fires once a burst of events, such as typing, has died down.
#pragma once

#include <QTimer>

#include <chrono>

namespace gatehouse::ui {

/// Each `start` begins the wait again.
class Debounce : public QTimer {
public:
    explicit Debounce(std::chrono::milliseconds length) {
        setSingleShot(true);
        setInterval(length);
    }
};

} // namespace gatehouse::ui
