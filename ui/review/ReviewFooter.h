// The strip under a review: whether it is saved, what still stands in its way, undo, and Finish.
#pragma once

#include "ui/base/Controls.h"
#include "ui/review/ReviewSession.h"

namespace gatehouse::ui {

class ReviewFooter : public QFrame {
public:
    /// `lead` is the page's own summary, such as a meter. `goTo` shows a candidate that has a fault. The keys for undo
    /// and redo work anywhere on `page`.
    ReviewFooter(ReviewSession& review, QWidget* page, QWidget* lead, const std::function<void(std::size_t)>& goTo);

    void focusOnFinishing() { name_->setFocus(Qt::ShortcutFocusReason); }

private:
    QWidget* failureStrip();
    void showState();

    ReviewSession& review_;
    QLabel* saved_ = label({}, "", "reviewSaved");
    QPushButton* faults_ = button({}, "reviewFaults");
    QLineEdit* name_ = nameField();
    QPushButton* finish_ = button("Finish", "finishReview", "primary");
    QLabel* failure_ = paragraph({}, "fail", "reviewFailure");
    QWidget* failed_;
    std::size_t nextFault_ = 0;
};

} // namespace gatehouse::ui
