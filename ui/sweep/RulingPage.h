// The brief on one screen, under the answer and over Ratify and Keep.
#pragma once

#include "ui/base/Page.h"
#include "ui/sweep/RulingBar.h"
#include "ui/widgets/Choosers.h"
#include "ui/widgets/EmptyState.h"

namespace gatehouse::ui {

class RulingPage : public Page {
public:
    explicit RulingPage(Session& session);

    void refresh() override;

private:
    QWidget* heading();
    QWidget* afterwards();
    /// Starts on the brief of `chosen_`, unless it is there or under way.
    void wantBrief();
    void present();
    void showOutlook(const sweep::RulingOutlook& outlook);
    void showRuling(const Event& ruling, const sweep::RulingOutlook& outlook);

    QLabel* title_ = paragraph({}, "title", "recommendation");
    QLabel* finding_ = paragraph({}, "heading", "finding");
    QLabel* grounds_ = paragraph({}, "muted", "grounds");
    QLabel* notes_ = paragraph({}, "warn", "notes");
    NameChooser* passers_ = new NameChooser("passer", "The passer to rule on");
    QScrollArea* body_ = scroller();
    RulingBar* bar_;
    QLabel* written_ = paragraph({}, "muted");
    QWidget* afterwards_;
    EmptyState* empty_;

    /// Empty for the pick, or whichever row the core finds most telling.
    std::string chosen_;
    /// The report's hash and the candidate that `brief_`, or the work on it, is for.
    std::pair<std::string, std::string> asked_;
    std::optional<sweep::Brief> brief_;
    Problems failure_;
    Worker worker_{nullptr};
};

} // namespace gatehouse::ui
