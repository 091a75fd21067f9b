#include "ui/widgets/ReportModel.h"

#include "core/report/ReportText.h"
#include "ui/base/Controls.h"

#include <QCollator>
#include <QLocale>

namespace gatehouse::ui {

void ReportModel::change(const std::function<void()>& edit) {
    beginResetModel();
    edit();
    rows_.clear();
    decimals_.clear();
    hasDeltas_ = false;
    if (snapshot_ && snapshot_->report) {
        const Report& report = *snapshot_->report;
        for (const Row& row : report.rows) {
            if (filter_.isEmpty() || row.verdict == Verdict::Current ||
                qs(fmt::format("{} {} {}", row.name, spellingOf(row.verdict), verdictReason(row)))
                    .contains(filter_, Qt::CaseInsensitive)) {
                rows_.push_back(&row);
            }
        }
        for (const std::string& name : columns_) {
            decimals_.push_back(decimalsFor(report, name));
            hasDeltas_ =
                hasDeltas_ ||
                std::ranges::any_of(report.rows, [delta = ValueKey::parse(name).as(Relation::Delta).text()](
                                                     const Row& row) { return row.values.find(delta).has_value(); });
        }
        sortRows();
    }
    endResetModel();
}

void ReportModel::sortRows() {
    if (sortColumn_ < 0 || sortColumn_ >= columnCount()) {
        return;
    }
    QCollator collator{QLocale(QLocale::English)};
    collator.setNumericMode(true);
    const auto numberOf = [&](const Row* row) {
        return sortColumn_ == NameColumn ? 0.0
                                         : (sortColumn_ == VerdictColumn ? static_cast<double>(row->verdict)
                                                                         : row->values.find(nameAt(sortColumn_)));
    };
    // In either direction, CURRENT stays first and rows without the value last.
    const auto tierOf = [&](const Row* row) { return row->verdict == Verdict::Current ? 0 : (numberOf(row) ? 1 : 2); };
    std::ranges::stable_sort(rows_, [&](const Row* a, const Row* b) {
        if (tierOf(a) != tierOf(b)) {
            return tierOf(a) < tierOf(b);
        }
        if (sortOrder_ == Qt::DescendingOrder) {
            std::swap(a, b);
        }
        return sortColumn_ == NameColumn ? collator.compare(qs(a->name), qs(b->name)) < 0 : numberOf(a) < numberOf(b);
    });
}

void ReportModel::setSnapshot(SharedSnapshot snapshot) {
    change([&] {
        const bool sameOffer = snapshot_ && snapshot_->report && snapshot->report &&
                               snapshot_->report->columns == snapshot->report->columns;
        snapshot_ = std::move(snapshot);
        if (!sameOffer) {
            columns_ = snapshot_->report ? snapshot_->report->columns : Names{};
        }
    });
}

void ReportModel::setColumns(const Names& columns) {
    change([&] { columns_ = columns; });
}

void ReportModel::setFilter(const QString& text) {
    change([&] { filter_ = text.trimmed(); });
}

void ReportModel::sort(int column, Qt::SortOrder order) {
    change([&] {
        sortColumn_ = column;
        sortOrder_ = order;
    });
}

int ReportModel::positionOf(const std::string& name) const {
    const auto found = std::ranges::find(rows_, name, &Row::name);
    return found == rows_.end() ? -1 : static_cast<int>(found - rows_.begin());
}

QVariant ReportModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const Row& row = rowAt(index.row());
    if (index.column() >= FirstValueColumn) {
        return valueData(row, index.column(), role);
    }
    if (role == Qt::DisplayRole) {
        return qs(index.column() == NameColumn ? row.name : spellingOf(row.verdict));
    }
    if (role == Qt::ToolTipRole) {
        return tooltipOf(
            qs(row.name + "\n" + (index.column() == NameColumn ? row.description : verdictReason(row))).trimmed());
    }
    return {};
}

QVariant ReportModel::valueData(const Row& row, int column, int role) const {
    const std::string& name = nameAt(column);
    const auto value = row.values.find(role == DeltaRole ? ValueKey::parse(name).as(Relation::Delta).text() : name);
    const bool reasonInstead = row.values.empty() && column == FirstValueColumn;
    switch (role) {
    case Qt::DisplayRole:
        return qs(value ? fixedFigure(*value, decimalsAt(column)) : (reasonInstead ? row.reason : ""));
    case Qt::ToolTipRole: return reasonInstead ? tooltipOf(qs(row.reason)) : headerData(column, Qt::Horizontal, role);
    case DeltaRole: return value ? QVariant(*value) : QVariant();
    default: return {};
    }
}

QVariant ReportModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    if (section < FirstValueColumn) {
        return role == Qt::DisplayRole ? QVariant(section == NameColumn ? "name" : "verdict") : QVariant();
    }
    const std::string& name = nameAt(section);
    switch (role) {
    case Qt::DisplayRole: return qs(headingOf(ValueKey::parse(name)).title);
    case GroupRole: return qs(headingOf(ValueKey::parse(name)).group);
    case Qt::AccessibleTextRole: return qs(name);
    case Qt::ToolTipRole: return tooltipOf(qs(name + "\n" + snapshot_->kind->meaningOf(name)));
    default: return {};
    }
}

} // namespace gatehouse::ui
