// One list of a cell's rows, with what people have said of each. Rows are looked up only as they come into view.
#pragma once

#include "core/sweep/readouts/Confusions.h"
#include "core/sweep/ruling/SpotChecks.h"

#include <QAbstractTableModel>

namespace gatehouse::ui {

struct OpenCell {
    /// Keeps the inputs alive.
    std::shared_ptr<const sweep::LockedSweep> sweep;
    std::string name;
    sweep::SubsetRows rows;

    bool hasRival() const { return name != rows.baselineName; }
    /// "✓ right", or the item's number.
    std::string figureOf(const sweep::ListedRow& item, bool isBaselines) const;
};

/// What takes longer to read than the lists.
struct CellTexts {
    sweep::ItemTexts texts;
    std::vector<sweep::Confusion> confusions;
};

/// The start of a text that may be long, on one line.
std::string firstWordsOf(std::string_view text, std::size_t letters = 160);
/// A styled header cuts a long name off without a sign.
QString shortTitle(const QString& title);

class CellRowsModel : public QAbstractTableModel {
public:
    enum Column { Id, Label, Score, Baseline, Checked, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    /// A null cell empties it.
    void show(std::shared_ptr<const OpenCell> cell, std::vector<sweep::ListedRow> rows);
    void setTexts(std::shared_ptr<const CellTexts> texts);
    void addChecks(const std::vector<sweep::SpotCheck>& checks);
    std::vector<sweep::SpotCheck> checks() const;
    const sweep::ListedRow& rowAt(int position) const { return rows_.at(static_cast<std::size_t>(position)); }
    std::string idAt(int position) const;

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(rows_.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::string textAt(const QModelIndex& index, bool inFull) const;
    std::string textOfItem(const sweep::ListedRow& item, int column) const;
    /// The input, or the truth where that says more or there is no input.
    const sweep::FieldTexts* caption() const;
    bool isNumber(int column) const;

    std::shared_ptr<const OpenCell> cell_;
    std::shared_ptr<const CellTexts> texts_;
    std::vector<sweep::ListedRow> rows_;
    /// By population and id, then by person.
    std::map<std::pair<std::string, std::string>, std::map<std::string, sweep::SpotCheck>> checks_;
};

} // namespace gatehouse::ui
