// The page's layout. ReviewEntry.cpp shows an entry, and ReviewActions.cpp has what its keys and buttons do.
#include "ui/clusters/review/ReviewPage.h"

#include "ui/base/Keys.h"
#include "ui/clusters/review/UseMenu.h"
#include "ui/widgets/Banner.h"

#include <QApplication>
#include <QGridLayout>

namespace gatehouse::ui {

ReviewPage::ReviewPage(Session& session)
    : Page(session), desk_(new ReviewSession(session, this)),
      list_(new EntryList(*desk_,
                          [this](std::size_t entry) {
                              list_->search()->hasFocus() && QApplication::mouseButtons() == Qt::NoButton
                                  ? showEntry(entry)
                                  : goTo(entry);
                          })),
      mergePane_(new MergePane([this](auto into) { merge(into); })),
      movePane_(new MovePane(*desk_, [this](const auto& move) { finishMove(move); })) {
    centre_ = centre();
    panel_ = panel();
    QHBoxLayout* middle = row({list_, growing(centre_), growing(mergePane_), growing(movePane_), panel_}, 1);
    footer_ = new ReviewFooter(*desk_, this, meter(), [this](std::size_t entry) { goTo(entry); });
    empty_ = new EmptyState(boxed(column({growing(boxed(middle)), footer_}, 0)), members_);
    fillWith(this, empty_);
    findWith(this, list_->search());

    connect(list_->search(), &QLineEdit::textChanged, this, [this] {
        if (isReady()) {
            showFirstMatch();
        }
    });
    connect(members_, &QListWidget::itemDoubleClicked, this, &ReviewPage::toggleDrop);
    connect(desk_, &ReviewSession::opened, this, &ReviewPage::showReview);
    connect(desk_, &ReviewSession::decided, this, &ReviewPage::followDecision);
    connect(desk_, &ReviewSession::refused, this, [this](const Problems& problems) {
        empty_->showMessage("The review cannot be opened yet", problemLines(problems, 6));
    });
    connect(&session, &Session::selectionChanged, this, [this] {
        const bool isNew = std::exchange(selection_, this->session().selection()) != this->session().selection();
        const auto entry = isNew && desk_->isOpen() ? review_->positionOf(selection_) : std::nullopt;
        if (entry && *entry != current_) {
            showEntry(*entry);
        }
    });
}

QWidget* ReviewPage::centre() {
    return boxed(column({framed(column({boxed(row({title_, verdict_, nullptr}, 12)), keywords_, facts_, hints_}, 3),
                                "header", {22, 8, 14, 8}),
                         growing(members_)},
                        0));
}

QWidget* ReviewPage::panel() {
    QVBoxLayout* layout = column({keep_, name_, merge_}, 4);
    layout->addSpacing(4);
    layout->addWidget(label("Reject for", "muted"));
    auto* reasons = new QGridLayout;
    reasons->setSpacing(4);
    for (const char* reason : clusters::rejectReasons) {
        const auto position = static_cast<int>(rejects_.size());
        rejects_.push_back(new KeyButton(QString::number(position + 1), reason, QString("reject%1").arg(position + 1)));
        connect(rejects_.back(), &KeyButton::clicked, this, [this, reason] { reject(reason); });
        reasons->addWidget(rejects_.back(), position / 2, position % 2);
    }
    layout->addLayout(reasons);
    layout->addSpacing(4);
    layout->addWidget(label("Texts", "muted"));
    auto* edits = new QGridLayout;
    edits->setSpacing(4);
    const auto addEdit = [&](const char* key, const char* meaning, const char* name, void (ReviewPage::*act)()) {
        auto* made = new KeyButton(key, meaning, name);
        connect(made, &KeyButton::clicked, this, act);
        edits->addWidget(made, edits->count() / 2, edits->count() % 2);
    };
    addEdit("S", "Split…", "split", &ReviewPage::split);
    addEdit("A", "Add…", "addNeighbours", &ReviewPage::addNeighbours);
    addEdit("V", "Move…", "moveText", &ReviewPage::moveText);
    addEdit("D", "Drop", "dropText", &ReviewPage::toggleDrop);
    layout->addLayout(edits);
    layout->addSpacing(4);
    layout->addWidget(note_);
    layout->addStretch(1);
    layout->addWidget(keyLegend({{"Enter", "next"},
                                 {"← →", "candidate"},
                                 {"↑ ↓", "member"},
                                 {keysOf(QKeySequence::Find), "search"},
                                 {"N", "note"},
                                 {"Esc", "leave a field"},
                                 {keysOf(QKeySequence::Undo), "undo"},
                                 {"F", "to Finish"}}));
    connect(keep_, &KeyButton::clicked, this, &ReviewPage::keep);
    connect(merge_, &KeyButton::clicked, this, &ReviewPage::chooseMerge);
    connect(name_, &QLineEdit::textEdited, this, [this](const QString& text) {
        change(
            "keep", [&](ReviewDecision& decision) { decision.name = text.toStdString(); }, ReviewSession::Typing::Yes);
    });
    connect(note_, &QLineEdit::textEdited, this, [this](const QString& text) {
        change(
            "the note on", [&](ReviewDecision& decision) { decision.note = text.toStdString(); },
            ReviewSession::Typing::Yes);
    });
    QScrollArea* side = scroller(framed(layout, "", {12, 12, 14, 10})); // a banner may take its room
    side->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    side->setFixedWidth(280);
    return side;
}

QWidget* ReviewPage::meter() {
    bar_->setTextVisible(false);
    bar_->setFixedWidth(110);
    bar_->setAccessibleName("Situations kept, of those wanted");
    return boxed(row({bar_, growing(sufficiency_), useButton(session())}, 10));
}

void ReviewPage::refresh() {
    if (!snapshot().report) {
        empty_->showIfLocked(session());
        return;
    }
    desk_->refresh();
    if (isReady()) {
        showDecision();
    } else if (!desk_->isOpen()) {
        empty_->showMessage("Opening the review…", {}); // what it showed may have been sealed since
    }
}

void ReviewPage::showEvent(QShowEvent* /*event*/) {
    QTimer::singleShot(0, this, &ReviewPage::takeOffer); // after the shell has placed the focus
}

void ReviewPage::showReview() {
    const bool isFirstShowing = review_ == nullptr;
    review_ = std::dynamic_pointer_cast<const clusters::ClusterReview>(desk_->sharedSubject());
    const auto own = review_->positionOf(currentOwnId_, desk_->decisions());
    const auto selected = own ? own : review_->positionOf(session().selection());
    current_ = SIZE_MAX;
    list_->present(review_);
    showMeter();
    empty_->showContent();
    const bool startsAtTheWork = !desk_->faults().empty() && (isFirstShowing || !selected);
    goTo(startsAtTheWork ? desk_->faults().front().candidate : selected.value_or(0));
    takeOffer();
}

void ReviewPage::goTo(std::size_t entry) {
    showEntry(entry);
    if (isVisible() && isReady()) {
        members_->setFocus();
    }
}

void ReviewPage::closePanes() {
    const bool wasOpen = !mergePane_->isHidden() || !movePane_->isHidden();
    if (wasOpen) {
        const bool hadFocus = mergePane_->isAncestorOf(focusWidget()) || movePane_->isAncestorOf(focusWidget());
        mergePane_->hide();
        movePane_->dismiss();
        centre_->show();
        panel_->show();
        if (hadFocus && isVisible()) {
            members_->setFocus();
        }
    }
}

void ReviewPage::followDecision(std::size_t entry) {
    list_->followDecisions();
    showMeter();
    if (entry == current_ && isReady()) {
        closePanes();
        showTexts();
        showDecision();
    } else {
        goTo(entry);
    }
}

void ReviewPage::showMeter() {
    const clusters::Sufficiency meter = review_->sufficiencyOf(desk_->decisions());
    bar_->setVisible(meter.wanted > 0);
    bar_->setRange(0, static_cast<int>(meter.wanted));
    bar_->setValue(static_cast<int>(std::min(meter.have, meter.wanted)));
    sufficiency_->setText((meter.wanted > 0 && meter.isEnough() ? "✓ " : "") + qs(meter.inWords()));
}

} // namespace gatehouse::ui
