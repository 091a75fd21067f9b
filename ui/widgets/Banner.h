// A strip that shows problems above the page, with an optional way to their cause.
#pragma once

#include "core/io/Problem.h"
#include "ui/base/Controls.h"

namespace gatehouse::ui {

class Banner : public QFrame {
public:
    explicit Banner(const char* objectName);

    /// Hides itself if there are none. Without an action, its button dismisses it.
    void present(const Problems& problems, const QString& action = {}, std::function<void()> act = {});
    /// Leaves errors and warnings standing.
    void dismissIfNotice();
    QString text() const { return text_->text(); }

private:
    QLabel* text_ = paragraph();
    QPushButton* button_ = button({}, "bannerAction");
    std::function<void()> act_;
    Severity worst_ = Severity::Note;
};

/// One to a line, each with its mark; at most `most`, and then how many more.
QString problemLines(const Problems& problems, std::size_t most);

} // namespace gatehouse::ui
