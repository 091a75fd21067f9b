// The one table model: a locked report's rows and chosen values, sorted and filtered, with CURRENT always first.
#pragma once

#include "core/report/RowTexts.h"
#include "ui/base/Session.h"

#include <QAbstractTableModel>

namespace gatehouse::ui {

class ReportModel : public QAbstractTableModel {
public:
    enum Column { NameColumn, VerdictColumn, FirstValueColumn };
    /// A header's group, such as the value's population.
    enum Role { GroupRole = Qt::UserRole };

    /// The session's findings weigh the changes.
    explicit ReportModel(const Session& session);

    /// Keeps the chosen columns if the new report has them.
    void setSnapshot(SharedSnapshot snapshot);
    void setColumns(const Names& columns);
    void setTexts(std::shared_ptr<const TextsByRow> texts);
    /// Keeps rows whose name, verdict, failed rules, flags or texts hold `text`.
    void setFilter(const QString& text);

    const Names& columns() const { return columns_; }
    const std::vector<const Row*>& rows() const { return rows_; }
    const Row& rowAt(int position) const { return *rows_.at(static_cast<std::size_t>(position)); }
    /// −1 if it is not shown.
    int positionOf(const std::string& name) const;
    bool isPick(const Row& row) const { return &row == snapshot_->report->pick(); }
    /// What to bear in mind about a row, such as "post hoc".
    Names marksOf(const Row& row) const;
    /// Nothing for a cell that has no baseline.
    std::optional<Change> changeAt(const QModelIndex& index) const;
    /// "✓ −0.0726".
    QString changeInWords(const Change& change, int column) const;
    bool hasDeltas() const { return hasDeltas_; }
    /// Null for a row that has none.
    const RowTexts* textsOf(const Row& row) const;
    bool hasTwoLines() const { return hasDeltas_ || texts_ != nullptr; }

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
    bool passesFilter(const Row& row) const;
    QString tooltipOnName(const Row& row) const;
    void sortRows();
    QVariant valueData(const QModelIndex& index, int role) const;
    int decimalsAt(int column) const { return decimals_.at(static_cast<std::size_t>(column - FirstValueColumn)); }
    const std::string& nameAt(int column) const {
        return columns_.at(static_cast<std::size_t>(column - FirstValueColumn));
    }

    const Session& session_;
    SharedSnapshot snapshot_;
    std::shared_ptr<const TextsByRow> texts_;
    Names columns_;
    std::vector<int> decimals_;
    std::vector<const Row*> rows_;
    QString filter_;
    int sortColumn_ = -1;
    Qt::SortOrder sortOrder_ = Qt::AscendingOrder;
    bool hasDeltas_ = false;
};

} // namespace gatehouse::ui
