// New Study: from dropped files, through the few questions that they leave open, to a draft.
#pragma once

#include "core/intake/assistant/Assistant.h"
#include "ui/base/Page.h"
#include "ui/newstudy/DraftTabs.h"
#include "ui/newstudy/QuestionCard.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Sidebar.h"

#include <QStackedWidget>

namespace gatehouse::ui {

class NewStudyView : public View {
    Q_OBJECT

public:
    NewStudyView();

    /// Adds files or folders to those already brought.
    void bring(const std::vector<Path>& paths);
    QString unsavedWork() const override;

signals:
    void created(const QString& folder);
    void earlierStudyWanted();
    void cancelled();

private:
    /// The three in the middle hold what was proposed, and need no visit.
    enum class Step { Questions, Files, Fields, Rules, Create };

    QWidget* header();
    QWidget* dropZone();
    QWidget* workspace();
    QWidget* footer();
    void chooseFiles();
    void chooseFolder();
    void startAgain();
    Step step() const { return static_cast<Step>(steps_->currentRow()); }
    void goTo(Step wanted);
    /// With `thenAsk`, moves on to the next open question, or else to the last step.
    void propose(bool thenAsk);
    void askNext();
    std::vector<Question> questionsOfStep() const;
    void showStep();
    void turnTabs();
    void showControls();
    void showFindings();
    void check();
    void scrollToFocus();
    void goBack();
    void goOn();

    std::vector<Path> brought_;
    std::vector<Path> pending_;
    std::shared_ptr<const Survey> survey_;
    Answers answers_;
    std::shared_ptr<const Proposal> proposal_;
    /// The keys of the questions that were put alone, in order, and of the one that is being put.
    Names asked_;
    std::string asking_;
    /// What `check` says about the proposal; nothing until it has run.
    std::optional<Problems> findings_;

    Banner* banner_ = new Banner("newStudyBanner");
    QStackedWidget* body_ = new QStackedWidget;
    Sidebar* steps_ = new Sidebar;
    QuestionCard* card_ = new QuestionCard;
    QuestionForm* form_ = new QuestionForm;
    QScrollArea* scroll_ = scroller();
    QWidget* fileButtons_ = nullptr;
    QWidget* checkCard_ = nullptr;
    QLabel* verdict_ = paragraph({}, "title", "readiness");
    QLabel* checked_ = paragraph({}, "", "findings");
    DraftTabs* tabs_ = new DraftTabs;
    QLabel* status_ = paragraph({}, "muted", "newStudyStatus");
    QPushButton* back_ = button("Back", "back");
    QPushButton* next_ = button("Next", "next", "primary");
    Debounce debounce_{std::chrono::milliseconds(250)};
    Worker surveyor_{nullptr};
    Worker proposer_{nullptr};
    Worker checker_{nullptr};
    Worker creator_{nullptr};
};

} // namespace gatehouse::ui
