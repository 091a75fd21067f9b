// A search's leaderboard beside its baselines, precision against recall, and the way to validate a gate.
#pragma once

#include "core/clusters/tuning/Tuned.h"
#include "ui/base/Page.h"
#include "ui/charts/ChartView.h"
#include "ui/clusters/parts/FigureTable.h"
#include "ui/widgets/EmptyState.h"
#include "ui/widgets/HtmlView.h"

#include <QComboBox>

namespace gatehouse::ui {

class TunePage : public Page {
public:
    explicit TunePage(Session& session);

    void refresh() override;

private:
    const clusters::TuningSpec& current() const { return searches_.at(chooser_->currentIndex()); }
    void showSearch();
    void showChoice();
    void runSearch();

    std::vector<clusters::TuningSpec> searches_;
    std::optional<clusters::Tuned> tuned_;
    QComboBox* chooser_ = new QComboBox;
    QLabel* objective_ = paragraph({}, "muted");
    QLabel* headline_ = paragraph({}, "heading", "proposal");
    HtmlView* advice_ = new HtmlView("advice", "What to make of the search");
    QPushButton* again_ = button("Search again", "searchAgain");
    QPushButton* validate_ = button("Validate this gate…", "validateTuned", "primary");
    FigureTable* table_ = new FigureTable("leaderboard", "The leaderboard and baselines");
    ChartView* chart_ = new ChartView("tuneChart", "Precision against recall");
    EmptyState* unsearched_;
    EmptyState* empty_;
};

} // namespace gatehouse::ui
