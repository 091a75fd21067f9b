#include "ui/clusters/label/LabelPage.h"

#include "core/clusters/rounds/LoadedStudy.h"
#include "core/clusters/sheet/ReaderProgress.h"

namespace gatehouse::ui {

Assignment assignmentFor(const Path& study, const std::string& round, clusters::Pass pass, const std::string& person,
                         Job& job) {
    clusters::requireReader(person);
    if (pass == clusters::Pass::Label) {
        clusters::drawSheet(study, round, job);
    }
    const Study opened(study);
    clusters::Sheet sheet = sheetFor(opened, round, pass, person);
    clusters::Reader reader = readerOf(clusters::History(opened), round, person);
    const clusters::LabelBook book = bookOf(study, sheet, reader.name);
    return {std::move(sheet), book, pass == clusters::Pass::Label ? std::move(reader.labels) : book.read()};
}

LabelPage::LabelPage(Session& session)
    : Page(session), chooserBar_(framed(row({label("Round"), chooser_, nullptr}), "header")),
      card_(new RoundCard(session, [this](clusters::Pass pass) { read(pass); })), empty_(new EmptyState(stack_)) {
    nameControl(chooser_, "round", "Round");
    stack_->addWidget(boxed(column({chooserBar_, card_}, 0)));
    fillWith(this, empty_);
    stack_->setFocusProxy(card_);
    connect(chooser_, &QComboBox::activated, this, &LabelPage::showCard);
}

void LabelPage::refresh() {
    if (view_ != nullptr && !view_->unsavedWork().isEmpty()) {
        return; // labels in hand stay in sight until they are saved somewhere
    }
    if (!empty_->showIfLocked(session())) {
        return;
    }
    const clusters::History history(snapshot().study);
    rounds_ = clusters::frozenPlanOf(snapshot().study).rounds;
    const bool any = std::ranges::any_of(rounds_, &clusters::RoundSpec::isBlind);
    std::erase_if(rounds_,
                  [&](const auto& round) { return !round.isBlind() || !isSealed(history.statusOf(round.name)); });
    if (view_ != nullptr && findNamed(rounds_, view_->labelling().sheet().round) != nullptr) {
        return;
    }
    const QString chosen = chooser_->currentText();
    chooser_->clear();
    for (const clusters::RoundSpec& round : rounds_) {
        chooser_->addItem(qs(round.name));
    }
    chooser_->setCurrentText(chosen);
    chooserBar_->setVisible(rounds_.size() > 1);
    showCard();
    if (rounds_.empty()) {
        empty_->showMessage(
            any ? "Every round is unblinded" : "This plan has no blind round",
            "A round measures gates against labels given blind. Validating a gate, on Results, starts one.",
            "Go to Results", [this] { emit session().pageWanted(PageId::Results); });
    } else if (!std::exchange(opened_, true)) {
        resumeIfUnfinished();
    }
}

void LabelPage::showCard() {
    if (LabelView* left = std::exchange(view_, nullptr)) {
        stack_->setCurrentIndex(0);
        stack_->removeWidget(left);
        left->deleteLater();
        stack_->setFocusProxy(card_);
        card_->setFocus();
    }
    if (!rounds_.empty()) {
        card_->present(rounds_.at(chooser_->currentIndex()));
    }
}

void LabelPage::resumeIfUnfinished() {
    resumer_.start(
        [folder = session().folder(), rounds = namesOf(rounds_), person = userName().toStdString()](Job& job) {
            for (const std::string& round : trimmed(person).empty() ? Names{} : rounds) {
                if (!bookOf(folder, round, clusters::Pass::Label, person).read().empty()) {
                    Assignment assignment = assignmentFor(folder, round, clusters::Pass::Label, person, job);
                    if (nextUnlabelled(assignment.sheet, assignment.labels, 0)) {
                        return std::optional(std::move(assignment));
                    }
                }
            }
            return std::optional<Assignment>();
        },
        [this](std::optional<Assignment> assignment) {
            if (assignment) {
                chooser_->setCurrentText(qs(assignment->sheet.round));
                showSheet(std::move(*assignment));
            }
        });
}

void LabelPage::read(clusters::Pass pass) {
    resumer_.abandon();
    session().act(
        "Opening the sheet",
        [folder = session().folder(), round = chooser_->currentText().toStdString(), pass,
         person = card_->person()](Job& job) { return assignmentFor(folder, round, pass, person, job); },
        [this](Assignment assignment) { showSheet(std::move(assignment)); });
}

void LabelPage::showSheet(Assignment assignment) {
    view_ = new LabelView(std::move(assignment), "Back to the round");
    stack_->setCurrentIndex(stack_->addWidget(view_));
    stack_->setFocusProxy(view_);
    if (isVisible()) {
        view_->setFocus();
    }
    view_->onLeaving([this] { showCard(); });
}

} // namespace gatehouse::ui
