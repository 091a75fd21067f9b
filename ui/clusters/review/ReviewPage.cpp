// The page's layout, and what it shows. ReviewActions.cpp has what its keys and buttons do.
#include "ui/clusters/review/ReviewPage.h"

#include "core/report/ReportText.h"
#include "ui/base/Keys.h"
#include "ui/base/Theme.h"
#include "ui/widgets/Banner.h"

#include <QGridLayout>

#include <array>

namespace gatehouse::ui {
namespace {

QString decisionInBrief(const ReviewCandidate& candidate, const ReviewDecision& decision) {
    const QString id = qs(candidate.id) + "   ";
    if (decision.action.empty()) {
        return candidate.needsDecision ? "○  " + id : "–  " + id + "fails the gate";
    }
    if (decision.action == clusters::keepAction) {
        return "✓  " + id + qs(decision.name);
    }
    return decision.action == clusters::mergeAction ? "↳  " + id + "into " + qs(decision.into)
                                                    : "✗  " + id + qs(decision.reason);
}

constexpr std::array briefSignals{"size", "stories", "S1", "Z1", "MMIN", "S5", "W"};

QString meaningsOfSignals(const Kind& kind) {
    Names lines;
    for (const char* name : briefSignals) {
        lines.push_back(name + (": " + kind.meaningOf(name)));
    }
    return tooltipOf(qs(joined(lines, "\n")));
}

QString signalsInBrief(const clusters::CandidateFacts& facts) {
    Names parts;
    for (const char* name : briefSignals) {
        if (const auto value = facts.row.values.find(name)) {
            parts.push_back(name + ("\u00a0" + compact(*value, 2)));
        }
    }
    parts.back() += facts.dominantWord.empty() ? "" : " (" + facts.dominantWord + ")";
    return qs(joined(parts, " · ") + (facts.row.remarks.empty() ? "" : "\n" + joined(facts.row.remarks, " ")));
}

} // namespace

ReviewPage::ReviewPage(Session& session)
    : Page(session), desk_(new ReviewSession(session, this)),
      mergePane_(new MergePane([this](auto into) { merge(into); })) {
    nameControl(list_, "candidates", "Candidates");
    list_->setFixedWidth(230);
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setRole(list_, "list");
    panel_ = panel();
    QHBoxLayout* middle = row({list_, growing(centre()), growing(mergePane_), panel_}, 1);
    footer_ = new ReviewFooter(*desk_, this, meter(), [this](std::size_t candidate) { goTo(candidate); });
    empty_ = new EmptyState(boxed(column({growing(boxed(middle)), footer_}, 0)), members_);
    fillWith(this, empty_);

    connect(list_, &QListWidget::currentRowChanged, this, &ReviewPage::showCandidate);
    connect(members_, &QListWidget::itemDoubleClicked, this, &ReviewPage::toggleDrop);
    connect(desk_, &ReviewSession::opened, this, &ReviewPage::showReview);
    connect(desk_, &ReviewSession::decided, this,
            [this](std::size_t candidate) { candidate == current() ? showDecisions() : goTo(candidate); });
    connect(desk_, &ReviewSession::refused, this, [this](const Problems& problems) {
        empty_->showMessage("The review cannot be opened yet", problemLines(problems, 6));
    });
    connect(&session, &Session::selectionChanged, this, [this] {
        if (const auto position = desk_->isOpen() ? review_->positionOf(this->session().selection()) : std::nullopt) {
            list_->setCurrentRow(static_cast<int>(*position));
        }
    });
}

QWidget* ReviewPage::centre() {
    return boxed(column(
        {framed(column({boxed(row({title_, verdict_, nullptr}, 12)), facts_, hints_}, 3), "header", {22, 8, 14, 8}),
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
    layout->addWidget(note_);
    layout->addStretch(1);
    layout->addWidget(keyLegend({{"Enter", "next"},
                                 {"← →", "candidate"},
                                 {"↑ ↓", "member"},
                                 {"D", "drop it"},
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
    QWidget* side = framed(layout, "", {12, 12, 14, 10});
    side->setFixedWidth(280);
    return side;
}

QWidget* ReviewPage::meter() {
    bar_->setTextVisible(false);
    bar_->setFixedWidth(110);
    bar_->setAccessibleName("Situations kept, of those wanted");
    return boxed(row({bar_, growing(sufficiency_)}, 10));
}

void ReviewPage::refresh() {
    if (!snapshot().report) {
        empty_->showIfLocked(session());
        return;
    }
    desk_->refresh();
    if (desk_->isOpen()) {
        showDecisions();
    } else {
        empty_->showMessage("Opening the review…", {}); // what it showed may have been sealed since
    }
}

void ReviewPage::showReview() {
    const bool isFirstShowing = review_ == nullptr;
    review_ = std::dynamic_pointer_cast<const clusters::ClusterReview>(desk_->sharedSubject());
    const auto selected = review_->positionOf(session().selection());
    facts_->setToolTip(meaningsOfSignals(*snapshot().kind));
    list_->setCurrentRow(-1);
    list_->clear();
    for (const ReviewCandidate& candidate : review_->candidates()) {
        list_->addItem(qs(candidate.id));
    }
    if (list_->count() == 0) {
        empty_->showMessage("There is nothing to review",
                            "No cluster of the plan's review set meets the candidate conditions.");
        return;
    }
    empty_->showContent();
    const bool startsAtTheWork = !desk_->faults().empty() && (isFirstShowing || !selected);
    goTo(startsAtTheWork ? desk_->faults().front().candidate : selected.value_or(0));
}

void ReviewPage::goTo(std::size_t candidate) {
    list_->setCurrentRow(static_cast<int>(candidate));
    if (isVisible()) {
        members_->setFocus();
    }
}

void ReviewPage::showCandidate() {
    if (list_->currentRow() < 0 || !desk_->isOpen()) {
        return;
    }
    const clusters::CandidateFacts& facts = review_->facts(current());
    mergePane_->hide();
    panel_->show();
    title_->setText(qs(facts.row.name));
    verdict_->setText(markOf(facts.row.verdict) + " " + qs(spellingOf(facts.row.verdict)) + " " +
                      qs(joined(facts.row.failed)));
    setRole(verdict_, roleOf(facts.row.verdict));
    facts_->setText(signalsInBrief(facts));
    members_->present(shownMembers(review_->items(), facts.members));
    members_->highlight(qs(facts.dominantWord), MemberList::Match::WholeWord);
    name_->setText(qs(desk_->decisions()[current()].name));
    note_->setText(qs(desk_->decisions()[current()].note));
    showDecisions();
    session().select(facts.row.name);
}

void ReviewPage::showDecisions() {
    if (list_->currentRow() < 0) {
        return;
    }
    const ReviewDecisions& decisions = desk_->decisions();
    const auto& candidates = review_->candidates();
    for (int i = 0; i < list_->count(); ++i) {
        const bool live =
            decisions[i].action == clusters::keepAction || (decisions[i].action.empty() && candidates[i].needsDecision);
        list_->item(i)->setText(decisionInBrief(candidates[i], decisions[i]));
        list_->item(i)->setForeground(live ? colours().text : colours().muted);
    }
    QStringList hints;
    if (const Verdict verdict = review_->facts(current()).row.verdict;
        candidates[current()].needsDecision && decisions[current()].action.empty() &&
        (verdict == Verdict::Fail || verdict == Verdict::Invalid)) {
        hints << "It does not pass the gate, but it was labelled a situation. Keep it or reject it.";
    }
    for (const DecisionFault& fault : desk_->faults()) {
        if (fault.key != "action") {
            list_->item(static_cast<int>(fault.candidate))->setForeground(colours().fail);
            hints << (fault.candidate == current() ? "! It " + qs(fault.message) : "");
        }
    }
    for (const auto& [other, why] : review_->duplicatesOf(current(), decisions)) {
        hints << "May duplicate " +
                     qs(fmt::format("{}{}: {}.", candidates[other].id,
                                    decisions[other].name.empty() ? "" : " " + inQuotes(decisions[other].name), why));
    }
    hints.removeAll("");
    hints_->setText(hints.mid(0, 3).join('\n'));
    hints_->setVisible(!hints.isEmpty());

    const ReviewDecision& decision = decisions[current()];
    keep_->setChosen(decision.action == clusters::keepAction);
    merge_->setChosen(decision.action == clusters::mergeAction);
    merge_->setText(merge_->isChosen() ? withoutMnemonic("Merged into " + qs(decision.into)) : "Merge into…");
    for (KeyButton* reason : rejects_) {
        reason->setChosen(decision.action == clusters::rejectAction && reason->text() == qs(decision.reason));
    }
    if (name_->hasFocus() && !keep_->isChosen()) {
        members_->setFocus();
    }
    name_->setEnabled(keep_->isChosen());
    name_->follow(decision.name);
    note_->follow(decision.note);
    const Indexes& members = review_->facts(current()).members;
    for (int i = 0; i < members_->count(); ++i) {
        members_->setDropped(i, contains(decision.drop, review_->items().ids[members[i]]));
    }
    const clusters::Sufficiency meter = review_->sufficiencyOf(decisions);
    bar_->setVisible(meter.wanted > 0);
    bar_->setRange(0, static_cast<int>(meter.wanted));
    bar_->setValue(static_cast<int>(std::min(meter.have, meter.wanted)));
    sufficiency_->setText((meter.wanted > 0 && meter.isEnough() ? "✓ " : "") + qs(meter.inWords()));
}

} // namespace gatehouse::ui
