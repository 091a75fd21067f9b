// A heat map of slices by candidates, worst first, with the selected row's error rates as shipped beside its costs.
#pragma once

#include "core/sweep/readouts/Subsets.h"
#include "ui/sweep/SourcesView.h"
#include "ui/widgets/Choosers.h"
#include "ui/widgets/HeatMap.h"

namespace gatehouse::ui {

class SliceMapView : public SourcesView {
public:
    SliceMapView(Session& session, CellPanel& panel);

    void present() override;
    void followSelection() override;
    QWidget* controls() override;
    bool isOfOnePopulation() const override { return false; }

    struct Column {
        const Row* row = nullptr;
        sweep::SubsetMeasure measure;
        /// An error rate that stands beside the chosen measure.
        bool isBeside = false;
    };

private:
    void offerChoices(const Report& report);
    /// Sorts the map for the selected row, and opens that row's worst slice.
    void showMap();
    void openCell(int subset, int across);

    QTabBar* fields_ = new QTabBar;
    NameChooser* measure_ = new NameChooser("measure", "What the map shows", 24);
    HeatMap* map_ = new HeatMap("heatMap", "Slices by candidates, worst first");
    Names fieldNames_;
    std::vector<sweep::SubsetMeasure> measures_;
    std::vector<sweep::Subset> subsets_;
    /// Keeps the rows of `columns_`.
    SharedSnapshot shown_;
    std::vector<sweep::PopulationSpec> populations_;
    std::vector<Column> columns_;
    /// The row whose cell is open. Moving across the map changes it without sorting the map again.
    std::string openRow_;
};

} // namespace gatehouse::ui
