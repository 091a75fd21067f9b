#include "ui/sweep/CellRowsModel.h"

#include "ui/base/Controls.h"

namespace gatehouse::ui {

namespace {

/// Enough to tell scores near the threshold apart.
int decimalsAround(double threshold) {
    const double size = std::abs(threshold);
    return size > 0 && size < 0.1 ? std::min(7, 2 - static_cast<int>(std::floor(std::log10(size)))) : 3;
}

} // namespace

void CellRowsModel::show(std::shared_ptr<const OpenCell> cell, sweep::Listing listing) {
    beginResetModel();
    cell_ = std::move(cell);
    rows_ = cell_ ? &cell_->rows.lists.at(static_cast<std::size_t>(listing)) : nullptr;
    endResetModel();
}

void CellRowsModel::addChecks(const std::vector<sweep::SpotCheck>& checks) {
    for (const sweep::SpotCheck& check : checks) {
        checks_[{check.population, check.id}][folded(check.by)] = check;
    }
    if (rowCount() > 0) {
        emit dataChanged(index(0, Checked), index(rowCount() - 1, Checked));
    }
}

std::vector<sweep::SpotCheck> CellRowsModel::checks() const {
    std::vector<sweep::SpotCheck> all;
    for (const auto& [row, byPerson] : checks_) {
        std::ranges::transform(byPerson, std::back_inserter(all), [](const auto& entry) { return entry.second; });
    }
    return all;
}

std::string CellRowsModel::idAt(int position) const {
    const sweep::Populations& populations = cell_->sweep->data().populations;
    return std::string(populations.ids[populations.idOfRow[rowAt(position).row]]);
}

std::string CellRowsModel::textAt(const QModelIndex& index, bool inFull) const {
    const sweep::ListedRow& listed = rowAt(index.row());
    const Classes& classes = cell_->sweep->data().plan.basics.classes;
    switch (index.column()) {
    case Id: return idAt(index.row());
    case Label: return joined(listed.positive ? classes.positive : classes.negative, "/");
    case Score: return inFull ? exact(listed.score) : fixed(listed.score, decimalsAround(cell_->rows.threshold));
    case Baseline: return listed.baselineWrong ? "✗ wrong" : "✓ right";
    default: break;
    }
    Names said;
    if (const auto found = checks_.find({cell_->rows.population, idAt(index.row())}); found != checks_.end()) {
        for (const auto& [person, check] : found->second) {
            said.push_back(
                inFull ? fmt::format("{}: {}{}", check.by, check.mark, check.note.empty() ? "" : ", " + check.note)
                       : check.mark);
        }
    }
    return joined(said, inFull ? "\n" : ", ");
}

QVariant CellRowsModel::data(const QModelIndex& index, int role) const {
    switch (index.isValid() ? role : -1) {
    case Qt::DisplayRole: return qs(textAt(index, false));
    case Qt::ToolTipRole: return textAt(index, true).empty() ? QVariant() : tooltipOf(qs(textAt(index, true)));
    case Qt::TextAlignmentRole:
        return (Qt::AlignVCenter | (index.column() == Score ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    default: return {};
    }
}

QVariant CellRowsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal) {
        return {};
    }
    if (role == Qt::TextAlignmentRole) {
        return (Qt::AlignVCenter | (section == Score ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    }
    const QStringList titles{"id", "label", "score", cell_ ? qs(cell_->rows.baselineName) : "", "checked"};
    return role == Qt::DisplayRole ? titles.value(section) : QVariant();
}

} // namespace gatehouse::ui
