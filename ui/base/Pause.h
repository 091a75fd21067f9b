// A timer that fires once a burst of events, such as typing, has died down.
#pragma once

#include <QTimer>

#include <chrono>

namespace gatehouse::ui {

/// Each `start` begins the wait again.
class Pause : public QTimer {
public:
    explicit Pause(std::chrono::milliseconds length) {
        setSingleShot(true);
        setInterval(length);
    }
};

} // namespace gatehouse::ui
