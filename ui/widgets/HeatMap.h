// A table whose cells are shaded by their figures. The figure is always written too, so colour is never the only sign.
#pragma once

#include "ui/base/Theme.h"

#include <QTableView>

#include <functional>

namespace gatehouse::ui {

struct HeatCell {
    QString text;
    /// From −1 (good, in the pass colour) to 1 (bad, in the fail colour).
    double heat = 0;
    QString tooltip;
};

/// Cells are asked for as they come into view.
struct HeatGrid {
    QStringList rows;
    QStringList columns;
    std::function<HeatCell(int row, int column)> cell;
};

QColor heatColour(double heat, const Colours& palette = colours());

class HeatMap : public QTableView {
public:
    HeatMap(const char* objectName, const QString& accessibleName);

    void present(HeatGrid grid);
    /// Widens each column to the longest text in its first 200 rows.
    void widenToFit();
    /// Makes a cell current without calling `chosen`.
    void showCell(int row, int column);

    /// Called when the user moves to a cell.
    std::function<void(int row, int column)> chosen;

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    class Model;

    Model* model_;
    bool quiet_ = false;
};

} // namespace gatehouse::ui
