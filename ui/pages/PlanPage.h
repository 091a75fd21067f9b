// The plan in words, its text with live problems, its amendments, and Freeze.
#pragma once

#include "ui/base/Page.h"
#include "ui/widgets/HtmlView.h"
#include "ui/widgets/PlanEditor.h"

#include <QListWidget>
#include <QTabWidget>

namespace gatehouse::ui {

class PlanPage : public Page {
public:
    explicit PlanPage(Session& session);

    void refresh() override;
    QString unsavedWork() const override;

private:
    bool edited() const { return editor_->text() != shownText_; }
    void load(const std::string& planText);
    void check();
    void showProblems(const Problems& problems);
    void updateControls();
    void save(bool thenFreeze);
    void mend();
    void discard();

    QTabWidget* tabs_ = new QTabWidget;
    HtmlView* words_ = new HtmlView("planWords", "The plan in words");
    PlanEditor* editor_ = new PlanEditor;
    HtmlView* amendments_ = new HtmlView("amendments", "Amendments");
    QListWidget* problems_ = new QListWidget;
    QLabel* status_ = paragraph({}, "muted");
    QLineEdit* name_ = nameField();
    QLineEdit* reason_ = field("Why the plan changes", "reason");
    QPushButton* amend_ = button("Amend…", "amend");
    QPushButton* mend_ = button("Mend the plan", "mend");
    QPushButton* discard_ = button("Discard edits", "discard");
    QPushButton* save_ = button("Save", "save");
    QPushButton* freeze_ = button("Freeze", "freeze", "primary");
    Debounce debounce_{std::chrono::milliseconds(250)};
    Worker checker_{nullptr};

    /// The file as it was loaded, and as the editor shows that.
    std::string loadedText_;
    std::string shownText_;
    bool amending_ = false;
    bool blocked_ = false;
    bool mendable_ = false;
};

} // namespace gatehouse::ui
