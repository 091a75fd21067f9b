// What the review page's keys and buttons do.
#include "ui/base/Keys.h"
#include "ui/clusters/review/ReviewPage.h"

#include <QKeyEvent>

namespace gatehouse::ui {

void ReviewPage::change(const QString& what, const std::function<void(ReviewDecision&)>& edit,
                        ReviewSession::Typing typing) {
    if (desk_->isOpen()) {
        ReviewDecision decision = desk_->decisions()[current()];
        edit(decision);
        desk_->decide({{current(), decision}}, what + " " + qs(review_->candidates()[current()].id), typing);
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
    if (!desk_->isOpen() || !mergePane_->open(review_, desk_->decisions(), current())) {
        panel_->show();
        emit session().notified(notice("Nothing else is kept yet, so there is nothing to merge into."));
    }
}

void ReviewPage::merge(std::optional<std::size_t> into) {
    members_->setFocus();
    mergePane_->hide();
    panel_->show();
    if (into && desk_->isOpen()) {
        const std::size_t merged = current();
        desk_->decide(review_->merging(merged, *into, desk_->decisions()),
                      "merge " + qs(review_->candidates()[merged].id));
        // The other may now be kept without a name, which is the next thing to settle.
        goTo(desk_->decisions()[*into].name.empty() ? *into : merged);
        current() == merged ? advance() : keep();
    }
}

void ReviewPage::toggleDrop() {
    const std::string id(review_->items().ids[review_->facts(current()).members.at(members_->currentRow())]);
    change("the drop in", [&](ReviewDecision& decision) {
        if (std::erase(decision.drop, id) == 0) {
            decision.drop.push_back(id);
        }
    });
}

void ReviewPage::advance() {
    const auto& faults = desk_->faults();
    const auto later = std::ranges::upper_bound(faults, current(), {}, &DecisionFault::candidate);
    if (!faults.empty()) {
        goTo((later != faults.end() ? *later : faults.front()).candidate);
    } else {
        goTo(std::min<std::size_t>(current() + 1, list_->count() - 1)); // on among those that could be rescued
    }
}

bool ReviewPage::actOnPlainKey(const QKeyEvent& event) {
    const int digit = digitOf(event);
    if (event.key() == Qt::Key_Left || event.key() == Qt::Key_Right) {
        goTo(std::clamp(list_->currentRow() + (event.key() == Qt::Key_Left ? -1 : 1), 0, list_->count() - 1));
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
    const bool ready = desk_->isOpen() && list_->currentRow() >= 0;
    if (ready && (event->key() == Qt::Key_Escape || (isEnter(*event) && note_->hasFocus()))) {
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
