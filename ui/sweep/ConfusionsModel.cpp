#include "ui/sweep/ConfusionsModel.h"

#include "ui/base/Controls.h"
#include "ui/base/Theme.h"

namespace gatehouse::ui {
namespace {

int alignmentOfConfusions(int column) {
    return (Qt::AlignVCenter | (column == ConfusionsModel::Classes ? Qt::AlignLeft : Qt::AlignRight)).toInt();
}

} // namespace

void ConfusionsModel::show(std::shared_ptr<const OpenCell> cell, std::shared_ptr<const CellTexts> texts) {
    beginResetModel();
    cell_ = std::move(cell);
    texts_ = std::move(texts);
    endResetModel();
}

QVariant ConfusionsModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const sweep::Confusion& confusion = texts_->confusions.at(static_cast<std::size_t>(index.row()));
    const int change = confusion.change();
    const QStringList cells{qs(firstWordsOf(confusion.inWords())), QString::number(confusion.baseline),
                            QString::number(confusion.own),
                            change == 0 ? "same" : (change > 0 ? "+" : "−") + QString::number(std::abs(change))};
    switch (role) {
    case Qt::DisplayRole: return cells.value(index.column());
    case Qt::ToolTipRole: return tooltipOf(cells.front());
    case Qt::TextAlignmentRole: return alignmentOfConfusions(index.column());
    case Qt::ForegroundRole:
        return index.column() == Change && change != 0 ? colourOf(change > 0 ? Ink::Fail : Ink::Pass) : QVariant();
    default: return {};
    }
}

QVariant ConfusionsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    const QStringList titles{"true → predicted", cell_ ? qs(cell_->rows.baselineName) : "",
                             cell_ ? qs(cell_->name) : "", "change"};
    switch (orientation == Qt::Horizontal ? role : -1) {
    case Qt::DisplayRole: return shortTitle(titles.value(section));
    case Qt::ToolTipRole: return tooltipOf(titles.value(section));
    case Qt::TextAlignmentRole: return alignmentOfConfusions(section);
    default: return {};
    }
}

} // namespace gatehouse::ui
