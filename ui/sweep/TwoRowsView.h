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
    /// The figures come first, and their intervals when they are drawn.
    void compare(const std::string& row, sweep::Intervals intervals);
    void showLines(sweep::TwoRows both, sweep::Intervals intervals);
    void openLine(int line, int across);

    NameChooser* against_ = new NameChooser("against", "The row to compare with", 16);
    HeatMap* table_ = new HeatMap("twoRows", "Both rows' figures, the worst slice first");
    std::shared_ptr<const sweep::TwoRows> both_;
};

} // namespace gatehouse::ui
