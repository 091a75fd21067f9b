#include "ui/widgets/ReportModel.h"

#include "core/report/ReportText.h"
#include "ui/base/Controls.h"

#include <QCollator>
#include <QLocale>

namespace gatehouse::ui {

ReportModel::ReportModel(const Session& session) : session_(session) {
    connect(&session, &Session::findingsChanged, this, [this] {
        if (!rows_.empty()) {
            emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        }
    });
}

void ReportModel::change(const std::function<void()>& edit) {
    beginResetModel();
    edit();
    rows_.clear();
    decimals_.clear();
    hasDeltas_ = false;
    if (snapshot_ && snapshot_->report) {
        const Report& report = *snapshot_->report;
        for (const Row& row : report.rows) {
            if (passesFilter(row)) {
                rows_.push_back(&row);
            }
        }
        for (const std::string& name : columns_) {
            decimals_.push_back(decimalsFor(report, name));
            hasDeltas_ =
                hasDeltas_ || std::ranges::any_of(report.rows, [&, key = ValueKey::parse(name)](const Row& row) {
                    return snapshot_->kind->changeOf(report, row, key, {}).has_value();
                });
        }
        sortRows();
    }
    endResetModel();
}

const RowTexts* ReportModel::textsOf(const Row& row) const {
    return texts_ && texts_->contains(row.name) ? &texts_->at(row.name) : nullptr;
}

bool ReportModel::passesFilter(const Row& row) const {
    if (filter_.isEmpty() || row.verdict == Verdict::Current) {
        return true;
    }
    std::string words = fmt::format("{} {} {}", row.name, spellingOf(row.verdict), verdictReason(row));
    if (const RowTexts* texts = textsOf(row)) {
        words += fmt::format("\n{}\n{}\n{}", texts->name, joined(texts->keywords, " "), joined(texts->central, "\n"));
    }
    return qs(words).contains(filter_, Qt::CaseInsensitive);
}

QString ReportModel::tooltipOnName(const Row& row) const {
    Names lines{row.name, row.description};
    if (const RowTexts* texts = textsOf(row)) {
        lines.insert(lines.end(), {texts->name, texts->keywordsInLine(), texts->central.front()});
    }
    std::erase(lines, "");
    return tooltipOf(qs(joined(lines, "\n")));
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
        texts_ = snapshot == snapshot_ ? texts_ : nullptr;
        snapshot_ = std::move(snapshot);
        if (!sameOffer) {
            columns_ = snapshot_->report ? snapshot_->kind->shownColumns(*snapshot_->report) : Names{};
        }
    });
}

void ReportModel::setColumns(const Names& columns) {
    change([&] { columns_ = columns; });
}

void ReportModel::setTexts(std::shared_ptr<const TextsByRow> texts) {
    texts = texts->empty() ? nullptr : texts;
    if (texts != texts_) {
        change([&] { texts_ = std::move(texts); });
    }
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

Names ReportModel::marksOf(const Row& row) const {
    Names marks = row.flags;
    if (const std::string baseline = snapshot_->report->baselineOf(row); !baseline.empty()) {
        marks.push_back("against " + baseline);
    }
    if (!row.postHoc.empty()) {
        marks.emplace_back("post hoc");
    }
    if (!row.inSample.empty()) {
        marks.emplace_back("in sample");
    }
    return marks;
}

std::optional<Change> ReportModel::changeAt(const QModelIndex& index) const {
    const Row& row = rowAt(index.row());
    return snapshot_->kind->changeOf(*snapshot_->report, row, ValueKey::parse(nameAt(index.column())),
                                     session_.findingsOn(row.name));
}

QString ReportModel::changeInWords(const Change& change, int column) const {
    return change.standing == Change::Standing::Same
               ? "same"
               : qs(fmt::format("{} {}{}", symbolOf(change.standing), change.difference < 0 ? "−" : "+",
                                fixed(std::abs(change.difference), decimalsAt(column))))
                     .trimmed();
}

QVariant ReportModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const Row& row = rowAt(index.row());
    if (index.column() >= FirstValueColumn) {
        return valueData(index, role);
    }
    if (role == Qt::DisplayRole) {
        return qs(index.column() == NameColumn ? row.name : spellingOf(row.verdict));
    }
    if (role == Qt::ToolTipRole) {
        return index.column() == NameColumn ? tooltipOnName(row)
                                            : tooltipOf(qs(row.name + "\n" + verdictReason(row)).trimmed());
    }
    if (const RowTexts* texts = textsOf(row); texts != nullptr && role == Qt::AccessibleDescriptionRole) {
        return qs(texts->name + " " + joined(texts->keywords)).trimmed();
    }
    return {};
}

QVariant ReportModel::valueData(const QModelIndex& index, int role) const {
    const Row& row = rowAt(index.row());
    const int column = index.column();
    const auto value = row.values.find(nameAt(column));
    const bool reasonInstead = row.values.empty() && column == FirstValueColumn;
    switch (role) {
    case Qt::DisplayRole:
        return qs(value ? fixedFigure(*value, decimalsAt(column)) : (reasonInstead ? row.reason : ""));
    case Qt::ToolTipRole:
        if (const auto changed = changeAt(index); changed && !changed->grounds.empty()) {
            return tooltipOf(qs(nameAt(column) + "\n" + changed->grounds));
        }
        return reasonInstead ? tooltipOf(qs(row.reason)) : headerData(column, Qt::Horizontal, role);
    case Qt::AccessibleDescriptionRole: return qs(changeAt(index).value_or(Change{}).grounds);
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
    case Qt::DisplayRole: return qs(snapshot_->kind->headingOf(*snapshot_->report, ValueKey::parse(name)).title);
    case GroupRole: return qs(snapshot_->kind->headingOf(*snapshot_->report, ValueKey::parse(name)).group);
    case Qt::AccessibleTextRole: return qs(name);
    case Qt::ToolTipRole: return tooltipOf(qs(name + "\n" + snapshot_->kind->meaningIn(*snapshot_->report, name)));
    default: return {};
    }
}

} // namespace gatehouse::ui
