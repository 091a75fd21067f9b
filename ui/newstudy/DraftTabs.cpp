#include "ui/newstudy/DraftTabs.h"

#include "ui/widgets/PlanWords.h"

#include <QEvent>
#include <QScrollBar>

namespace gatehouse::ui {

DraftTabs::DraftTabs() {
    nameControl(this, "draftTabs", "Your files and the plan");
    json_->setReadOnly(true);
    json_->setLineWrapMode(QPlainTextEdit::WidgetWidth);
    addTab(matches_, "Matched rows");
    addTab(preview_, "First rows");
    addTab(words_, "Plan");
    addTab(json_, "plan.json");
}

void DraftTabs::present(const std::shared_ptr<const Proposal>& proposal) {
    setTabVisible(indexOf(matches_), !proposal->matches().systems.empty());
    matches_->present(proposal->matches());
    preview_->present({proposal, &proposal->survey()});
    sections_ = proposal->planInWords();
    showWords();
    if (const std::string text = proposal->planText(); text != json_->text()) {
        const int jsonAt = json_->verticalScrollBar()->value();
        json_->setPlainText(qs(text));
        json_->verticalScrollBar()->setValue(jsonAt);
    }
}

void DraftTabs::showWords() {
    const int place = words_->verticalScrollBar()->value();
    words_->present(sections_.empty()
                        ? Html("<p class=muted>The plan shows here once the open questions are answered.</p>")
                        : planMarkup(sections_));
    words_->verticalScrollBar()->setValue(place);
}

void DraftTabs::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        showWords();
    }
    QTabWidget::changeEvent(event);
}

void DraftTabs::turnToFile(const std::string& file) {
    preview_->showFile(file);
    setCurrentIndex(
        indexOf(file.empty() && isTabVisible(indexOf(matches_)) ? static_cast<QWidget*>(matches_) : preview_));
}

void DraftTabs::turnToPlan() {
    if (currentWidget() != json_) {
        setCurrentWidget(words_);
    }
}

} // namespace gatehouse::ui
