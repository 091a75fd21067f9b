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

ReviewFooter::ReviewFooter(ReviewSession& desk, QWidget* page, QWidget* lead,
                           const std::function<void(std::size_t)>& goTo)
    : desk_(desk), failed_(failureStrip()) {
    setRole(this, "footer");
    saved_->setObjectName("reviewSaved");
    name_->setFixedWidth(150);
    QPushButton* undo = historyButton(desk.history().createUndoAction(this), QKeySequence::Undo, "Undo", page);
    QPushButton* redo = historyButton(desk.history().createRedoAction(this), QKeySequence::Redo, "Redo", page);
    QHBoxLayout* strip = row({lead, saved_, faults_, undo, redo, name_, finish_});
    strip->setStretch(0, 1);
    setLayout(column({failed_, framed(strip, "", {16, 8, 16, 8})}, 0));

    const auto finish = [this] {
        if (trimmed(name_->text().toStdString()).empty()) {
            name_->setFocus();
        }
        desk_.finish(name_->text().toStdString());
    };
    connect(finish_, &QPushButton::clicked, this, finish);
    connect(name_, &QLineEdit::returnPressed, this, finish);
    connect(faults_, &QPushButton::clicked, this,
            [this, goTo] { goTo(desk_.faults().at(nextFault_++ % desk_.faults().size()).candidate); });
    connect(&desk, &ReviewSession::opened, this, &ReviewFooter::showState);
    connect(&desk, &ReviewSession::stateChanged, this, &ReviewFooter::showState);
    showState();
}

QWidget* ReviewFooter::failureStrip() {
    failure_->setObjectName("reviewFailure");
    QPushButton* retry = button("Try again", "retrySave");
    QPushButton* copy = button("Save a copy…", "saveReviewCopy");
    QPushButton* reload = button("Load review.json…", "reloadReview");
    connect(retry, &QPushButton::clicked, &desk_, &ReviewSession::retry);
    connect(copy, &QPushButton::clicked, this, [this] {
        choosePath(this, Choose::NewFile, "Save a copy of the review", reviewFormFile, {}, [this](const Path& file) {
            Problems problems;
            const bool saved = collectRefusal(problems, [&] { desk_.saveCopy(file); });
            failure_->setText(saved ? "A copy is saved as " + qs(file.string()) + "." : problemLines(problems, 2));
        });
    });
    connect(reload, &QPushButton::clicked, this, [this] {
        confirm(this, "Load review.json?", "The decisions that could not be saved will be lost.", "Load",
                [this] { desk_.reload(); });
    });
    QHBoxLayout* strip = row({failure_, retry, copy, reload});
    strip->setStretch(0, 1);
    return framed(strip, "banner-fail");
}

void ReviewFooter::showState() {
    using State = ReviewSession::State;
    const State state = desk_.state();
    saved_->setText(state == State::Saved ? "✓ Saved" : (state == State::Saving ? "Saving…" : "✗ Not saved"));
    setRole(saved_, state == State::Failed ? "fail" : "muted");
    saved_->setVisible(state != State::Untouched);
    failure_->setText(problemLines(desk_.failure(), 2));
    failed_->setVisible(state == State::Failed);

    const Problems faults = desk_.faultsInWords();
    faults_->setText(QString("! %1 to settle").arg(faults.size()));
    faults_->setToolTip(tooltipOf(problemLines(faults, 8)));
    faults_->setVisible(!faults.empty());
    finish_->setText(desk_.isRevised() ? "Finish the revision" : "Finish");
    finish_->setEnabled(desk_.isOpen());
    setRole(finish_, faults.empty() ? "primary" : "");
}

} // namespace gatehouse::ui
