// A heat map of slices by candidates, worst first, beside the rows of the chosen cell.
#pragma once

#include "core/sweep/readouts/Subsets.h"
#include "ui/base/Page.h"
#include "ui/sweep/CellPanel.h"
#include "ui/widgets/Choosers.h"
#include "ui/widgets/EmptyState.h"
#include "ui/widgets/HeatMap.h"

namespace gatehouse::ui {

class SourcesPage : public Page {
public:
    explicit SourcesPage(Session& session);

    void refresh() override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    sweep::SubsetMeasure measure() const;
    /// Sorts the map for the selected row, and opens that row's worst slice.
    void showMap();
    void offerMeasures(const Report& report);
    /// Items' texts need the page's width, so their panel stands under the map.
    void arrange(bool isOfItems);
    void openCell(int subset, int candidate);

    QTabBar* fields_ = new QTabBar;
    NameChooser* measure_ = new NameChooser("measure", "What the map shows", 24);
    HeatMap* map_ = new HeatMap("heatMap", "Slices by candidates, worst first");
    QLabel* legend_ = paragraph({}, "muted");
    CellPanel* panel_;
    QSplitter* split_;
    EmptyState* empty_;
    Names fieldNames_;
    std::vector<sweep::SubsetMeasure> measures_;
    std::vector<sweep::Subset> subsets_;
    Names candidates_;
    /// The row whose cell is open. Moving across the map changes it without sorting the map again.
    std::string openRow_;
};

} // namespace gatehouse::ui
