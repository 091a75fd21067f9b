#include "ui/sweep/CellTables.h"

#include "ui/base/Controls.h"

#include <QHeaderView>
#include <QStyledItemDelegate>

namespace gatehouse::ui {
namespace {

/// Ids differ at their ends.
class IdDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        option->textElideMode = Qt::ElideLeft;
    }
};

QTableView* tableOfRows(QAbstractItemModel* model, const char* objectName, const QString& accessibleName) {
    auto* table = new QTableView;
    nameControl(table, objectName, accessibleName);
    table->setModel(model);
    table->setSelectionBehavior(QTableView::SelectRows);
    table->setSelectionMode(QTableView::SingleSelection);
    styleAsList(table);
    setRole(table, "rows");
    table->verticalHeader()->hide();
    table->verticalHeader()->setDefaultSectionSize(table->fontMetrics().height() + 8);
    table->horizontalHeader()->setDefaultSectionSize(80);
    table->horizontalHeader()->setHighlightSections(false);
    table->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    return table;
}

QString longestNameIn(const OpenCell& cell) {
    std::string_view longest;
    for (const sweep::ListedRow& item : cell.rows.list(sweep::Listing::All)) {
        const std::string_view name = cell.sweep->nameOf(item.row);
        longest = name.size() > longest.size() ? name : longest;
    }
    return qs(longest);
}

} // namespace

QTableView* cellRowsTable(CellRowsModel* model) {
    QTableView* table = tableOfRows(model, "cellRows", "The cell's rows");
    table->setItemDelegateForColumn(CellRowsModel::Id, new IdDelegate(table));
    table->setColumnWidth(CellRowsModel::Checked, 88);
    return table;
}

QTableView* confusionsTable(ConfusionsModel* model) {
    QTableView* table = tableOfRows(model, "confusions", "Confusions, the most changed first");
    table->setColumnWidth(ConfusionsModel::Change, 64);
    table->setMinimumWidth(420);
    return table;
}

void fitColumns(const OpenCell& cell, QTableView& rows, QTableView& confusions) {
    const bool isOfItems = cell.rows.metric != nullptr;
    QHeaderView* header = rows.horizontalHeader();
    if (isOfItems == (header->visualIndex(CellRowsModel::Score) == CellRowsModel::Score)) { // before, then after
        header->swapSections(CellRowsModel::Score, CellRowsModel::Baseline);
    }
    header->setSectionResizeMode(CellRowsModel::Id, isOfItems ? QHeaderView::Interactive : QHeaderView::Stretch);
    header->setSectionResizeMode(CellRowsModel::Label, isOfItems ? QHeaderView::Stretch : QHeaderView::Interactive);
    const auto widthOf = [&](const QString& text, int least) {
        return std::clamp(rows.fontMetrics().horizontalAdvance(text) + 22, least, 150);
    };
    rows.setColumnHidden(CellRowsModel::Baseline, !cell.hasRival());
    rows.setColumnWidth(CellRowsModel::Score, isOfItems ? widthOf(shortTitle(qs(cell.name)), 110) : 76);
    if (isOfItems) {
        rows.setColumnWidth(CellRowsModel::Id, widthOf(longestNameIn(cell), 48));
    }
    confusions.setColumnHidden(ConfusionsModel::Baseline, !cell.hasRival());
    confusions.setColumnHidden(ConfusionsModel::Change, !cell.hasRival());
    confusions.setColumnWidth(ConfusionsModel::Own, widthOf(shortTitle(qs(cell.name)), 64));
}

} // namespace gatehouse::ui
