// What the review page's keys and buttons do.
#include "core/clusters/corpus/Central.h"
#include "ui/base/Keys.h"
#include "ui/clusters/review/OfferedTexts.h"
#include "ui/clusters/review/ReviewPage.h"

#include <QKeyEvent>

namespace gatehouse::ui {

void ReviewPage::change(const QString& what, const std::function<void(ReviewDecision&)>& edit,
                        ReviewSession::Typing typing) {
    if (isReady()) {
        ReviewDecision decision = desk_->decisions()[current_];
        edit(decision);
        desk_->decide({{current_, decision}}, what + " " + currentId(), typing);
    }
}

void ReviewPage::keep() {
    change(
        "keep",
        [](ReviewDecision& decision) {
            decision.action = clusters::keepAction;
            decision.into = decision.reason = "";
        },
        ReviewSession::Typing::Yes); // so that keeping and naming are undone together
    name_->selectAll();
    name_->setFocus();
}

void ReviewPage::reject(const std::string& reason) {
    change("reject", [&](ReviewDecision& decision) {
        decision.action = clusters::rejectAction;
        decision.reason = reason;
        decision.into.clear();
    });
    advance();
}

void ReviewPage::chooseMerge() {
    panel_->hide(); // first, since both at once would widen a narrow window
    if (!isReady() || !mergePane_->open(review_, desk_->decisions(), current_)) {
        panel_->show();
        emit session().notified(notice("Nothing else is kept yet, so there is nothing to merge into."));
    }
}

void ReviewPage::merge(std::optional<std::size_t> into) {
    closePanes();
    members_->setFocus();
    if (into && isReady()) {
        desk_->decide(clusters::merging(*review_, current_, *into, desk_->decisions()), "merge " + currentId(),
                      ReviewSession::Typing::No, current_);
        // The other may now be kept without a name, which is the next thing to settle.
        if (desk_->decisions()[*into].name.empty()) {
            goTo(*into);
            keep();
        } else {
            advance();
        }
    }
}

void ReviewPage::toggleDrop() {
    if (isReady() && members_->currentRow() >= 0) {
        desk_->decide(clusters::toggling(texts_.at(members_->currentRow()), current_, desk_->decisions()),
                      "the drop in " + currentId(), ReviewSession::Typing::No, current_);
    }
}

void ReviewPage::makeRoomToMove() {
    closePanes();
    centre_->hide();
    panel_->hide();
}

void ReviewPage::split() {
    if (isReady()) {
        makeRoomToMove();
        movePane_->openToSplit(current_);
    }
}

void ReviewPage::moveText() {
    if (isReady() && members_->currentRow() >= 0 && texts_.at(members_->currentRow()).item != StringIndex::none) {
        makeRoomToMove();
        movePane_->openToMove(current_, texts_.at(members_->currentRow()).item);
    }
}

void ReviewPage::addNeighbours() {
    if (isReady() && review_->isInPlay(review_->homeOf(current_, desk_->decisions()), desk_->decisions())) {
        makeRoomToMove();
        movePane_->openToAdd(current_);
    } else {
        emit session().notified(notice("Keep it first, and then add texts to it."));
    }
}

void ReviewPage::takeOffer() {
    if (!desk_->isOpen() || !isVisible()) {
        return;
    }
    if (const Names ids = takeOfferedTexts(session()); !ids.empty()) {
        if (const auto items = review_->items().find(ids)) {
            empty_->showContent();
            makeRoomToMove();
            movePane_->openToPlace(clusters::centralFirst(review_->vectors(), *items));
        } else {
            emit session().notified(
                notice("Some of those texts are not among the report's items. Run the study again."));
        }
    } else if (movePane_->isVisible()) {
        movePane_->setFocus();
    }
}

void ReviewPage::finishMove(const std::optional<MovePane::Move>& move) {
    if (!move || !desk_->isOpen()) {
        isReady() ? closePanes() : goTo(0);
        return;
    }
    const bool isNew = move->target == desk_->decisions().size();
    const bool wasPlaced = !movePane_->hasEntry();
    closePanes();
    ReviewChanges changes = clusters::moving(*review_, move->items, move->target, desk_->decisions());
    if (isNew) {
        changes.at(move->target).name = move->name;
    }
    desk_->decide(changes, "the move of " + qs(counted(move->items.size(), "text")), ReviewSession::Typing::No,
                  wasPlaced ? move->target : current_);
    if (isNew) {
        goTo(move->target);
        keep();
    }
}

void ReviewPage::step(int by) {
    const std::vector<std::size_t>& shown = list_->shown();
    const auto next = by > 0 ? std::ranges::upper_bound(shown, current_) : std::ranges::lower_bound(shown, current_);
    if (next != (by > 0 ? shown.end() : shown.begin())) {
        goTo(by > 0 ? *next : *std::prev(next));
    } else {
        members_->setFocus();
    }
}

void ReviewPage::advance() {
    const auto& faults = desk_->faults();
    const auto isListed = [this](const DecisionFault& fault) {
        return std::ranges::binary_search(list_->shown(), fault.candidate);
    };
    auto next =
        std::find_if(std::ranges::upper_bound(faults, current_, {}, &DecisionFault::candidate), faults.end(), isListed);
    next = next != faults.end() ? next : std::ranges::find_if(faults, isListed);
    if (next != faults.end()) {
        goTo(next->candidate);
    } else {
        step(1); // on among those that could be rescued
    }
}

bool ReviewPage::actOnPlainKey(const QKeyEvent& event) {
    const int digit = digitOf(event);
    if (event.key() == Qt::Key_Left || event.key() == Qt::Key_Right) {
        step(event.key() == Qt::Key_Left ? -1 : 1);
    } else if (event.isAutoRepeat()) {
        return true;
    } else if (digit >= 1 && digit <= std::ssize(rejects_)) {
        rejects_[digit - 1]->click();
    } else if (event.key() == Qt::Key_K) {
        keep();
    } else if (event.key() == Qt::Key_M) {
        chooseMerge();
    } else if (event.key() == Qt::Key_D || event.key() == Qt::Key_Delete) {
        toggleDrop();
    } else if (event.key() == Qt::Key_S) {
        split();
    } else if (event.key() == Qt::Key_V) {
        moveText();
    } else if (event.key() == Qt::Key_A) {
        addNeighbours();
    } else if (event.key() == Qt::Key_N) {
        note_->setFocus();
    } else if (event.key() == Qt::Key_F) {
        footer_->focusOnFinishing();
    } else {
        return false;
    }
    return true;
}

void ReviewPage::keyPressEvent(QKeyEvent* event) {
    const bool ready = isReady();
    const bool inAField = note_->hasFocus() || list_->search()->hasFocus();
    if (ready && (event->key() == Qt::Key_Escape || (isEnter(*event) && inAField))) {
        if (event->key() == Qt::Key_Escape && (members_->hasFocus() || list_->search()->hasFocus())) {
            list_->search()->clear();
        }
        closePanes();
        members_->setFocus();
    } else if (ready && isEnter(*event) && (members_->hasFocus() || name_->hasFocus())) {
        if (!event->isAutoRepeat()) {
            advance();
        }
    } else if (!ready || !members_->hasFocus() || !isPlain(*event) || !actOnPlainKey(*event)) {
        event->ignore();
    }
}

} // namespace gatehouse::ui
