// The selected row beside any other: each cell and error rate with its gain and interval, and the rows that they part
// on.
#pragma once

#include "core/sweep/readouts/TwoRows.h"
#include "ui/sweep/SourcesView.h"
#include "ui/widgets/Choosers.h"
#include "ui/widgets/HeatMap.h"

namespace gatehouse::ui {

class TwoRowsView : public SourcesView {
public:
    TwoRowsView(Session& session, CellPanel& panel);

    void present() override;
    QWidget* controls() override;

private:
    /// The figures come first, then the intervals of the first screenful, and then all others.
    void compare(const std::string& row, const std::optional<std::set<ValueScope>>& resampled);
    void drawIntervals();
    void showLines();
    void openLine(int line, int across);

    NameChooser* against_ = new NameChooser("against", "The row to compare with", 14);
    NameChooser* measure_ = new NameChooser("pairedMeasure", "What the slices are compared in", 12);
    QWidget* measureControls_ = boxed(row({label("in", "muted"), measure_}));
    HeatMap* table_ = new HeatMap("twoRows", "Both rows' figures, the worst slice first");
    std::shared_ptr<const sweep::TwoRows> both_;
    /// Of `both_`, by the table's row. Null for the heading over the slices.
    std::vector<const sweep::PairedLine*> lines_;
};

} // namespace gatehouse::ui
