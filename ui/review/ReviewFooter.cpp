#include "ui/review/ReviewFooter.h"

#include "ui/base/Dialogs.h"
#include "ui/base/Keys.h"
#include "ui/widgets/Banner.h"

#include <QAction>

namespace gatehouse::ui {
namespace {

QPushButton* historyButton(QAction* action, QKeySequence::StandardKey keys, const QString& text, QWidget* page) {
    action->setShortcuts(keys);
    action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    page->addAction(action);
    QPushButton* made = button(text, qPrintable(text.toLower()));
    const auto follow = [made, action] {
        made->setEnabled(action->isEnabled());
        made->setToolTip(tooltipOf(action->text() + " (" + keysOf(action->shortcut()) + ")"));
    };
    follow();
    QObject::connect(action, &QAction::changed, made, follow);
    QObject::connect(made, &QPushButton::clicked, action, &QAction::trigger);
    return made;
}

} // namespace

ReviewFooter::ReviewFooter(ReviewSession& review, QWidget* page, QWidget* lead,
                           const std::function<void(std::size_t)>& goTo)
    : review_(review), failed_(failureStrip()) {
    setRole(this, "footer");
    name_->setFixedWidth(150);
    QPushButton* undo = historyButton(review.history().createUndoAction(this), QKeySequence::Undo, "Undo", page);
    QPushButton* redo = historyButton(review.history().createRedoAction(this), QKeySequence::Redo, "Redo", page);
    QHBoxLayout* strip = row({growing(lead), saved_, faults_, undo, redo, name_, finish_});
    setLayout(column({failed_, framed(strip, "", {16, 8, 16, 8})}, 0));

    const auto finish = [this] {
        if (trimmed(name_->text().toStdString()).empty()) {
            name_->setFocus();
        }
        review_.finish(name_->text().toStdString());
    };
    connect(finish_, &QPushButton::clicked, this, finish);
    connect(name_, &QLineEdit::returnPressed, this, finish);
    connect(faults_, &QPushButton::clicked, this,
            [this, goTo] { goTo(review_.faults().at(nextFault_++ % review_.faults().size()).candidate); });
    connect(&review, &ReviewSession::opened, this, &ReviewFooter::showState);
    connect(&review, &ReviewSession::stateChanged, this, &ReviewFooter::showState);
    showState();
}

QWidget* ReviewFooter::failureStrip() {
    QPushButton* retry = button("Try again", "retrySave");
    QPushButton* copy = button("Save a copy…", "saveReviewCopy");
    QPushButton* reload = button("Load review.json…", "reloadReview");
    connect(retry, &QPushButton::clicked, &review_, &ReviewSession::retry);
    connect(copy, &QPushButton::clicked, this, [this] {
        choosePath(this, Choose::NewFile, "Save a copy of the review", reviewFormFile, {}, [this](const Path& file) {
            Problems problems;
            const bool saved = collectRefusal(problems, [&] { review_.saveCopy(file); });
            failure_->setText(saved ? "A copy is saved as " + qs(file.string()) + "." : problemLines(problems, 2));
        });
    });
    connect(reload, &QPushButton::clicked, this, [this] {
        confirm(this, "Load review.json?", "The decisions that could not be saved will be lost.", "Load",
                [this] { review_.reload(); });
    });
    return framed(row({growing(failure_), retry, copy, reload}), "banner-fail");
}

void ReviewFooter::showState() {
    using State = ReviewSession::State;
    const State state = review_.state();
    saved_->setText(state == State::Saved ? "✓ Saved" : (state == State::Saving ? "Saving…" : "✗ Not saved"));
    setRole(saved_, state == State::Failed ? "fail" : "muted");
    saved_->setVisible(state != State::Untouched);
    failure_->setText(problemLines(review_.failure(), 2));
    failed_->setVisible(state == State::Failed);

    constexpr std::size_t mostNamed = 8;
    const std::size_t faults = review_.isOpen() ? review_.faults().size() : 0;
    faults_->setText(QString("! %1 to settle").arg(faults));
    faults_->setToolTip(
        tooltipOf(problemLines(review_.faultsInWords(mostNamed), mostNamed) + (faults > mostNamed ? "\n…" : "")));
    faults_->setVisible(faults > 0);
    finish_->setText(review_.isRevised() ? "Finish the revision" : "Finish");
    finish_->setEnabled(review_.isOpen());
    setRole(finish_, faults == 0 ? "primary" : "");
}

} // namespace gatehouse::ui
