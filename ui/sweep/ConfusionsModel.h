// A classifier's confusions, with each model's count.
#pragma once

#include "ui/sweep/CellRowsModel.h"

namespace gatehouse::ui {

class ConfusionsModel : public QAbstractTableModel {
public:
    enum Column { Classes, Baseline, Own, Change, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    /// Null texts empty it.
    void show(std::shared_ptr<const OpenCell> cell, std::shared_ptr<const CellTexts> texts);

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() || !texts_ ? 0 : static_cast<int>(texts_->confusions.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::shared_ptr<const OpenCell> cell_;
    std::shared_ptr<const CellTexts> texts_;
};

} // namespace gatehouse::ui
