// The one table model: a locked report's rows and chosen values, sorted and filtered, with CURRENT always first.
#pragma once

#include "ui/base/Session.h"

#include <QAbstractTableModel>

namespace gatehouse::ui {

class ReportModel : public QAbstractTableModel {
public:
    enum Column { NameColumn, VerdictColumn, FirstValueColumn };
    enum Role {
        /// A value's difference from CURRENT, as a number.
        DeltaRole = Qt::UserRole,
        /// A header's group: the value's name without its last segment.
        GroupRole
    };

    using QAbstractTableModel::QAbstractTableModel;

    /// Keeps the chosen columns if the new report has them.
    void setSnapshot(SharedSnapshot snapshot);
    void setColumns(const Names& columns);
    /// Keeps rows whose name, verdict, failed rules or flags hold `text`.
    void setFilter(const QString& text);

    const Names& columns() const { return columns_; }
    const std::vector<const Row*>& rows() const { return rows_; }
    const Row& rowAt(int position) const { return *rows_.at(static_cast<std::size_t>(position)); }
    /// −1 if it is not shown.
    int positionOf(const std::string& name) const;
    int decimalsAt(int column) const { return decimals_.at(static_cast<std::size_t>(column - FirstValueColumn)); }
    /// The row that its deltas are against, if that is not CURRENT.
    std::string baselineOf(const Row& row) const { return snapshot_->report->baselineOf(row); }
    bool hasDeltas() const { return hasDeltas_; }

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(rows_.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : FirstValueColumn + static_cast<int>(columns_.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    /// A negative column restores the report's order.
    void sort(int column, Qt::SortOrder order) override;

private:
    void change(const std::function<void()>& edit);
    void sortRows();
    QVariant valueData(const Row& row, int column, int role) const;
    const std::string& nameAt(int column) const {
        return columns_.at(static_cast<std::size_t>(column - FirstValueColumn));
    }

    SharedSnapshot snapshot_;
    Names columns_;
    std::vector<int> decimals_;
    std::vector<const Row*> rows_;
    QString filter_;
    int sortColumn_ = -1;
    Qt::SortOrder sortOrder_ = Qt::AscendingOrder;
    bool hasDeltas_ = false;
};

} // namespace gatehouse::ui
