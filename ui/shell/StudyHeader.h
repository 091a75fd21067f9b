// The study's title and the state of its locks, and the action in progress with its Cancel.
#pragma once

#include "ui/base/Controls.h"
#include "ui/base/Session.h"

#include <QProgressBar>

namespace gatehouse::ui {

class StudyHeader : public QFrame {
public:
    explicit StudyHeader(Session& session);

private:
    void showState();

    Session& session_;
    QLabel* title_ = label({}, "heading");
    QLabel* hashes_ = label({}, "muted");
    QLabel* locks_ = label({}, "", "lockState");
    QLabel* stage_ = label({}, "muted");
    QProgressBar* progress_ = new QProgressBar;
};

/// The plan's title, or else the folder's name.
QString titleOf(const Snapshot& snapshot);

} // namespace gatehouse::ui
