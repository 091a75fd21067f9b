// One list of a cell's rows, with what people have said of each. Rows are looked up only as they come into view.
#pragma once

#include "core/sweep/readouts/SubsetRows.h"
#include "core/sweep/ruling/SpotChecks.h"

#include <QAbstractTableModel>

namespace gatehouse::ui {

struct OpenCell {
    /// Keeps the inputs alive.
    std::shared_ptr<const sweep::LockedSweep> sweep;
    sweep::SubsetRows rows;
};

class CellRowsModel : public QAbstractTableModel {
public:
    enum Column { Id, Label, Score, Baseline, Checked, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    /// A null cell empties it.
    void show(std::shared_ptr<const OpenCell> cell, sweep::Listing listing = sweep::Listing::All);
    void addChecks(const std::vector<sweep::SpotCheck>& checks);
    std::vector<sweep::SpotCheck> checks() const;
    const sweep::ListedRow& rowAt(int position) const { return (*rows_).at(static_cast<std::size_t>(position)); }
    std::string idAt(int position) const;

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() || rows_ == nullptr ? 0 : static_cast<int>(rows_->size());
    }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::string textAt(const QModelIndex& index, bool inFull) const;

    std::shared_ptr<const OpenCell> cell_;
    const std::vector<sweep::ListedRow>* rows_ = nullptr;
    /// By population and id, then by person.
    std::map<std::pair<std::string, std::string>, std::map<std::string, sweep::SpotCheck>> checks_;
};

} // namespace gatehouse::ui
