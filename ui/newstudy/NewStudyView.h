// New Study: from dropped files, through a few questions, to a draft with a commented plan.
#pragma once

#include "core/intake/assistant/Assistant.h"
#include "ui/base/Page.h"
#include "ui/newstudy/FilePreview.h"
#include "ui/newstudy/QuestionForm.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/PlanEditor.h"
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
    QWidget* dropZone();
    QWidget* workspace();
    QWidget* footer();
    void chooseFiles();
    void chooseFolder();
    Stage stage() const { return static_cast<Stage>(stages_->currentRow()); }
    void propose();
    void showStage();
    void showControls();
    void check();
    void scrollToFocus();
    void goOn();

    std::vector<Path> brought_;
    std::vector<Path> pending_;
    std::shared_ptr<const Survey> survey_;
    Answers answers_;
    std::shared_ptr<const Proposal> proposal_;
    /// What `check` says about the proposal; nothing until it has run.
    std::optional<Problems> findings_;

    Banner* banner_ = new Banner("newStudyBanner");
    QStackedWidget* body_ = new QStackedWidget;
    Sidebar* stages_ = new Sidebar;
    QuestionForm* form_ = new QuestionForm;
    QScrollArea* scroll_ = scroller();
    QWidget* fileButtons_ = nullptr;
    QWidget* checkCard_ = nullptr;
    QLabel* checked_ = paragraph({}, "", "findings");
    QStackedWidget* side_ = new QStackedWidget;
    FilePreview* preview_ = new FilePreview;
    PlanEditor* plan_ = new PlanEditor;
    QLabel* status_ = paragraph({}, "muted", "newStudyStatus");
    QPushButton* back_ = button("Back", "back");
    QPushButton* next_ = button("Next", "next", "primary");
    Debounce debounce_{std::chrono::milliseconds(250)};
    Worker surveyor_{nullptr};
    Worker checker_{nullptr};
    Worker creator_{nullptr};
};

} // namespace gatehouse::ui
