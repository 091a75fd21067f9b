// The next study: its new exports and what it takes over, checked before it is written.
#pragma once

#include "core/intake/next/Successor.h"
#include "ui/base/Page.h"
#include "ui/newstudy/QuestionForm.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/HtmlView.h"

#include <QCheckBox>

namespace gatehouse::ui {

class NextStudyView : public View {
    Q_OBJECT

public:
    /// `found` is as in `NextRequest`.
    NextStudyView(Path from, Json found);

    /// Adds exports to those already brought.
    void bring(const std::vector<Path>& paths);
    QString unsavedWork() const override;

signals:
    void created(const gatehouse::Path& folder);
    void cancelled();

private:
    QWidget* questions();
    QWidget* outlook();
    void propose();
    void check();
    void showControls();
    void showFindings();
    void create();

    Path from_;
    NextRequest request_;
    std::vector<Path> brought_;
    std::vector<Path> pending_;
    std::shared_ptr<const Groundwork> earlier_;
    Survey exports_;
    std::shared_ptr<const Successor> next_;
    /// What `check` says about it; nothing until that has run.
    std::optional<Problems> findings_;

    Banner* banner_ = new Banner("nextStudyBanner");
    QLabel* after_ = label({}, "muted");
    QuestionForm* form_ = new QuestionForm;
    QScrollArea* scroll_ = scroller();
    QLabel* checked_ = paragraph({}, "", "findings");
    QLabel* notes_ = paragraph({}, "muted");
    QCheckBox* mend_ = new QCheckBox("The files were meant to change: mend the plan");
    HtmlView* words_ = new HtmlView("nextPlanWords", "The next plan in words");
    QLabel* status_ = paragraph({}, "muted", "nextStudyStatus");
    QPushButton* create_ = button("Create the draft", "createNext", "primary");
    Debounce debounce_{std::chrono::milliseconds(250)};
    Worker reader_{nullptr};
    Worker checker_{nullptr};
    Worker creator_{nullptr};
};

} // namespace gatehouse::ui
