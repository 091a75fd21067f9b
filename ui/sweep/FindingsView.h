// The slices in which the selected row fails most, or is worse than another. Each opens its rows.
#pragma once

#include "core/sweep/slices/Findings.h"
#include "ui/sweep/SourcesView.h"
#include "ui/widgets/Choosers.h"
#include "ui/widgets/HeatMap.h"

namespace gatehouse::ui {

class FindingsView : public SourcesView {
public:
    FindingsView(Session& session, CellPanel& panel);

    void present() override;
    QWidget* controls() override;

private:
    void showFindings(sweep::Findings findings);
    void openFinding(int line);
    void guardFinding();

    NameChooser* question_ = new NameChooser("question", "What to search for", 16);
    NameChooser* metric_ = new NameChooser("searchedMetric", "The metric that judges an item", 12);
    QWidget* metricControls_ = boxed(row({label("in", "muted"), metric_}));
    HeatMap* table_ = new HeatMap("findings", "The slices that stand out, the strongest first");
    QPushButton* guard_ = button("Guard in the next study…", "guard");
    sweep::Findings findings_;
};

} // namespace gatehouse::ui
