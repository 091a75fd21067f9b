// Stands in for a page's content while there is none, and says what to do.
#pragma once

#include "ui/base/Controls.h"
#include "ui/base/Session.h"

#include <QStackedWidget>

namespace gatehouse::ui {

class EmptyState : public QStackedWidget {
public:
    /// The focus goes to `first` in the content, or to the button while a message is shown.
    explicit EmptyState(QWidget* content, QWidget* first = nullptr);

    void showContent();
    void showMessage(const QString& title, const QString& advice, const QString& action = {},
                     std::function<void()> act = {});
    /// Shows the content if the study has a report, and otherwise the step that leads to one.
    bool showIfLocked(Session& session);

private:
    void bringForward(int position, QWidget* focus);

    QLabel* title_ = paragraph({}, "title");
    QLabel* advice_ = paragraph({}, "muted");
    QPushButton* button_ = button({}, "nextStep", "primary");
    std::function<void()> act_;
};

} // namespace gatehouse::ui
