// What stands beside the questions: the matched rows, the files, and the plan in words or as JSON.
#pragma once

#include "core/intake/assistant/Assistant.h"
#include "ui/newstudy/FilePreview.h"
#include "ui/newstudy/MatchView.h"
#include "ui/widgets/PlanEditor.h"

#include <QTabWidget>

namespace gatehouse::ui {

class DraftTabs : public QTabWidget {
public:
    DraftTabs();

    void present(const std::shared_ptr<const Proposal>& proposal);
    /// Its first rows; for no file, the matched rows if there are any.
    void turnToFile(const std::string& file);
    /// Stays on the JSON, if that was asked for.
    void turnToPlan();

protected:
    void changeEvent(QEvent* event) override;

private:
    void showWords();

    std::vector<PlanSection> sections_;
    MatchView* matches_ = new MatchView;
    FilePreview* preview_ = new FilePreview;
    HtmlView* words_ = new HtmlView("planWords", "The plan in words");
    PlanEditor* json_ = new PlanEditor;
};

} // namespace gatehouse::ui
