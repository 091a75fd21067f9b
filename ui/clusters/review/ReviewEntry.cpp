// What the review page shows of its current entry.
#include "core/clusters/review/Hints.h"
#include "core/report/ReportText.h"
#include "ui/base/Theme.h"
#include "ui/clusters/review/ReviewPage.h"

#include <QScrollBar>

#include <array>

namespace gatehouse::ui {
namespace {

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
    if (facts.given && !facts.given->model.empty()) {
        parts.emplace_back("model-labelled");
    }
    return qs(joined(parts, " · ") + (facts.row.remarks.empty() ? "" : "\n" + joined(facts.row.remarks, " ")));
}

ShownMember shownText(const clusters::ClusterReview& review, const ReviewDecisions& decisions,
                      const clusters::EntryText& text, bool isOwn) {
    using State = clusters::EntryText::State;
    if (text.item == StringIndex::none) {
        return {qs(text.id), "added, but no longer among the items"};
    }
    ShownMember shown = shownMembers(review.items(), {text.item}).front();
    shown.dropped = text.state == State::Dropped;
    if (text.state == State::Added && !isOwn) {
        shown.caption += " · added";
    } else if (text.addedTo) {
        shown.caption +=
            (shown.dropped ? " · moved to " : " · also in ") + entryTitle(review, decisions, *text.addedTo);
    }
    return shown;
}

} // namespace

void ReviewPage::showEntry(std::size_t entry) {
    if (!desk_->isOpen()) {
        return;
    }
    closePanes();
    if (desk_->decisions().empty()) {
        empty_->showMessage("There is nothing to review",
                            "No cluster of the plan's review set meets the candidate conditions.");
        return;
    }
    current_ = std::min(entry, desk_->decisions().size() - 1);
    list_->setCurrent(current_);
    const clusters::CandidateFacts& facts = review_->facts(current_);
    const bool isOwn = isOwnEntry();
    currentOwnId_ = desk_->decisions()[current_].ownId;
    title_->setText(currentId());
    facts_->setToolTip(isOwn ? QString() : meaningsOfSignals(*snapshot().kind));
    verdict_->setText(isOwn ? "made in this review"
                            : markOf(facts.row.verdict) + " " + qs(spellingOf(facts.row.verdict)) + " " +
                                  qs(joined(facts.row.failed)));
    setRole(verdict_, isOwn ? "muted" : roleOf(facts.row.verdict));
    keywords_->setText(qs(joined(facts.keywords, " · ")));
    keywords_->setVisible(!facts.keywords.empty());
    name_->setText(qs(desk_->decisions()[current_].name));
    note_->setText(qs(desk_->decisions()[current_].note));
    texts_.clear();
    showTexts();
    showFirstMatch();
    showDecision();
    if (!isOwn) {
        session().select(facts.row.name);
    }
}

void ReviewPage::showFirstMatch() {
    const QString query = list_->search()->text().trimmed();
    if (query.isEmpty()) {
        members_->highlight(qs(review_->facts(current_).dominantWord), MemberList::Match::WholeWord);
        return;
    }
    members_->highlight(query, MemberList::Match::Anywhere);
    if (const auto found = members_->findItems(query, Qt::MatchContains); !found.empty()) {
        members_->setCurrentItem(found.front());
    }
}

void ReviewPage::showTexts() {
    std::vector<clusters::EntryText> texts = clusters::textsOf(*review_, current_, desk_->decisions());
    if (!texts.empty() && texts == texts_) {
        return;
    }
    const bool isTheSameEntry = !texts_.empty();
    texts_ = std::move(texts);
    std::vector<ShownMember> shown(texts_.size());
    std::ranges::transform(texts_, shown.begin(), [this](const auto& text) {
        return shownText(*review_, desk_->decisions(), text, isOwnEntry());
    });
    const int line = members_->currentRow();
    const int scrolled = members_->verticalScrollBar()->value();
    members_->present(shown);
    if (isTheSameEntry) {
        members_->doItemsLayout();
        members_->verticalScrollBar()->setValue(scrolled);
        members_->setCurrentRow(std::min(line, members_->count() - 1));
    }
}

void ReviewPage::showDecision() {
    const ReviewDecisions& decisions = desk_->decisions();
    const ReviewDecision& decision = decisions[current_];
    const clusters::CandidateFacts& facts = review_->facts(current_);
    const std::vector<std::size_t> parts = review_->partsWith(current_, decisions);
    QStringList about;
    if (decision.ownId.empty()) {
        about << signalsInBrief(facts);
    }
    if (parts.size() > 1 || !decision.drop.empty() || !decision.add.empty()) {
        about << qs(fmt::format("{}{}{}.", isOwnEntry() ? "" : "Now ",
                                counted(review_->membersOf(parts, decisions).size(), "text"),
                                parts.size() > 1 ? fmt::format(", in {} merged parts", parts.size()) : ""));
    }
    facts_->setText(about.join('\n'));

    QStringList hints;
    if (const Verdict verdict = facts.row.verdict;
        decision.ownId.empty() && review_->candidates()[current_].needsDecision && decision.action.empty() &&
        (verdict == Verdict::Fail || verdict == Verdict::Invalid)) {
        hints << "It does not pass the gate, but it was labelled a situation. Keep it or reject it.";
    }
    for (const DecisionFault& fault :
         std::ranges::equal_range(desk_->faults(), current_, {}, &DecisionFault::candidate)) {
        if (fault.key != "action") {
            hints << "! It " + qs(fault.message);
        }
    }
    constexpr qsizetype mostHints = 3;
    for (const clusters::Likeness& twin : clusters::duplicatesOf(*review_, current_, decisions)) {
        if (hints.size() < mostHints) {
            hints << qs(fmt::format("May duplicate {} {}: {}.", idAt(*review_, decisions, twin.other),
                                    inQuotes(entryTitle(*review_, decisions, twin.other).toStdString()), twin.why));
        }
    }
    hints_->setText(hints.mid(0, mostHints).join('\n'));
    hints_->setVisible(!hints.isEmpty());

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
}

} // namespace gatehouse::ui
