// The looks and the columns of a cell's two tables.
#pragma once

#include "ui/sweep/ConfusionsModel.h"

#include <QTableView>

namespace gatehouse::ui {

QTableView* cellRowsTable(CellRowsModel* model);
QTableView* confusionsTable(ConfusionsModel* model);
/// Once their models show the cell.
void fitColumns(const OpenCell& cell, QTableView& rows, QTableView& confusions);

} // namespace gatehouse::ui
