// Paints a cell of the locked table: its text, and under it a mark, a badge or the change from CURRENT.
#pragma once

#include "ui/widgets/ReportModel.h"

#include <QStyledItemDelegate>
#include <QTableView>

namespace gatehouse::ui {

class ReportDelegate final : public QStyledItemDelegate {
public:
    static constexpr int padding = 10;

    ReportDelegate(const ReportModel& model, QTableView* table)
        : QStyledItemDelegate(table), model_(model), table_(*table) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    const ReportModel& model_;
    const QTableView& table_;
};

} // namespace gatehouse::ui
