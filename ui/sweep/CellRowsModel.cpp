#include "ui/sweep/CellRowsModel.h"

#include "ui/base/Controls.h"

#include <cmath>

namespace gatehouse::ui {

namespace {

/// With enough digits to tell scores near the threshold apart.
std::string scoreAround(double threshold, double score) {
    const double size = std::abs(threshold);
    if (size > 0 && size < 0.001) {
        return fmt::format("{:.3g}", score);
    }
    return fixed(score, size > 0 && size < 0.1 ? 2 - static_cast<int>(std::floor(std::log10(size))) : 3);
}

} // namespace

std::string OpenCell::figureOf(const sweep::ListedRow& item, bool isBaselines) const {
    if (rows.isRightOrWrong) {
        return (isBaselines ? item.baselineWrong : item.wrong) ? "✗ wrong" : "✓ right";
    }
    const double figure = isBaselines ? item.baselineScore : item.score;
    return std::abs(figure) < 1 ? fmt::format("{:.3g}", figure) : fixed(figure, figure == std::round(figure) ? 0 : 2);
}

std::string firstWordsOf(std::string_view text, std::size_t letters) {
    const QString start = qs(text.substr(0, 4 * (letters + 1))).simplified();
    const auto most = static_cast<qsizetype>(letters);
    return (start.size() > most ? start.left(most) + "…" : start).toStdString();
}

QString shortTitle(const QString& title) {
    return title.size() > 18 ? title.left(7) + "…" + title.right(9) : title;
}

void CellRowsModel::show(std::shared_ptr<const OpenCell> cell, std::vector<sweep::ListedRow> rows) {
    beginResetModel();
    cell_ = std::move(cell);
    rows_ = std::move(rows);
    endResetModel();
}

void CellRowsModel::setTexts(std::shared_ptr<const CellTexts> texts) {
    texts_ = std::move(texts);
    emit headerDataChanged(Qt::Horizontal, Label, Label);
    if (rowCount() > 0) {
        emit dataChanged(index(0, Label), index(rowCount() - 1, Baseline));
    }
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

const sweep::FieldTexts* CellRowsModel::caption() const {
    if (!texts_ || !cell_) {
        return nullptr;
    }
    const sweep::ItemTexts& texts = texts_->texts;
    return cell_->rows.metric->needsTruth() || texts.input().field.empty() ? &texts.truth() : &texts.input();
}

std::string CellRowsModel::textOfItem(const sweep::ListedRow& item, int column) const {
    if (column == Label) {
        return texts_ ? firstWordsOf(caption()->at(item.row)) : "";
    }
    const bool isBaselines = column == Baseline;
    if (texts_ && cell_->rows.metric->isOfClasses() && (isBaselines ? item.baselineWrong : item.wrong)) {
        const std::string_view answer = (isBaselines ? texts_->texts.baseline : texts_->texts.own)->answer.at(item.row);
        return "✗ " + (answer.empty() ? "no answer" : firstWordsOf(answer));
    }
    return cell_->figureOf(item, isBaselines);
}

bool CellRowsModel::isNumber(int column) const {
    return cell_ && cell_->rows.metric != nullptr
               ? !cell_->rows.isRightOrWrong && (column == Score || column == Baseline)
               : column == Score;
}

std::string CellRowsModel::textAt(const QModelIndex& index, bool inFull) const {
    const sweep::ListedRow& listed = rowAt(index.row());
    if (cell_->rows.metric != nullptr && index.column() != Id && index.column() != Checked) {
        return textOfItem(listed, index.column());
    }
    const Classes& classes = cell_->sweep->data().plan.basics.classes;
    switch (index.column()) {
    case Id: return inFull ? idAt(index.row()) : std::string(cell_->sweep->nameOf(listed.row));
    case Label: return joined(listed.positive ? classes.positive : classes.negative, "/");
    case Score: return inFull ? exact(listed.score) : scoreAround(cell_->rows.threshold, listed.score);
    case Baseline: return cell_->figureOf(listed, true);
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
        return (Qt::AlignVCenter | (isNumber(index.column()) ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    default: return {};
    }
}

QVariant CellRowsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal) {
        return {};
    }
    if (role == Qt::TextAlignmentRole) {
        return (Qt::AlignVCenter | (isNumber(section) ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    }
    if (!cell_) {
        return role == Qt::DisplayRole ? QVariant("") : QVariant();
    }
    QStringList titles{"id", "label", "score", qs(cell_->rows.baselineName), "checked"};
    if (cell_->rows.metric != nullptr) {
        titles[Label] = texts_ ? qs(caption()->field) : "";
        titles[Score] = qs(cell_->name);
    }
    if (role == Qt::ToolTipRole) {
        return tooltipOf(titles.value(section));
    }
    if (cell_->rows.metric == nullptr && titles[Baseline].size() > 9) { // the title above the chart names it
        titles[Baseline] = "the other";
    }
    return role == Qt::DisplayRole ? shortTitle(titles.value(section)) : QVariant();
}

} // namespace gatehouse::ui
