#include "ui/widgets/EmptyState.h"

namespace gatehouse::ui {

EmptyState::EmptyState(QWidget* content, QWidget* first) {
    title_->setAlignment(Qt::AlignCenter);
    advice_->setAlignment(Qt::AlignCenter);
    addWidget(content);
    addWidget(scrolledColumn(
        framed(column({nullptr, title_, advice_, framed(row({nullptr, button_, nullptr})), nullptr})), 520));
    if (first != nullptr) {
        content->setFocusProxy(first);
    }
    setFocusProxy(content);
    connect(button_, &QPushButton::clicked, this, [this] {
        const auto act = act_; // it may replace itself
        act();
    });
}

void EmptyState::bringForward(int position, QWidget* focus) {
    const bool hadFocus = isAncestorOf(window()->focusWidget());
    setFocusProxy(focus);
    setCurrentIndex(position);
    if (hadFocus) {
        setFocus();
    }
}

void EmptyState::showContent() {
    if (currentIndex() != 0) {
        bringForward(0, widget(0));
    }
}

void EmptyState::showMessage(const QString& title, const QString& advice, const QString& action,
                             std::function<void()> act) {
    title_->setText(title);
    advice_->setText(advice);
    button_->setText(action);
    act_ = std::move(act);
    bringForward(1, act_ ? button_ : nullptr);
    button_->setVisible(static_cast<bool>(act_));
}

bool EmptyState::showIfLocked(Session& session) {
    const Snapshot& snapshot = *session.snapshot();
    if (snapshot.report) {
        showContent();
    } else if (const std::string why = snapshot.kind == nullptr ? "" : snapshot.kind->whyWithheld(snapshot.study);
               !why.empty()) {
        showMessage("The table waits for a run", qs(why), "Run", [&session] { session.runStudy(); });
    } else if (snapshot.study.hasReport()) {
        showMessage("The locked report cannot be read",
                    "Neither report.json nor its kept copy is what the ledger recorded.", "Open the ledger",
                    [&session] { emit session.pageWanted(PageId::Ledger); });
    } else if (snapshot.study.isFrozen()) {
        showMessage("The plan is frozen",
                    "Run it to compute the table. Once you have seen numbers, any change to the plan or its inputs is "
                    "marked post hoc.",
                    "Run", [&session] { session.runStudy(); });
    } else {
        showMessage("No numbers yet", "The rules come first: read the plan and freeze it.", "Open the plan",
                    [&session] { emit session.pageWanted(PageId::Plan); });
    }
    return snapshot.report.has_value();
}

} // namespace gatehouse::ui
