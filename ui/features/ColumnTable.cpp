#include "ui/features/ColumnTable.h"

#include "ui/base/Shorten.h"
#include "ui/base/Theme.h"
#include "ui/widgets/GroupedHeader.h"

#include <QPainter>
#include <QStyle>
#include <QStyledItemDelegate>

#include <set>

namespace gatehouse::ui {
namespace {

constexpr int cellPadding = 10;
constexpr int markWidth = 18;

class ColumnDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        const bool family = index.data(ColumnModel::IsFamilyRole).toBool();
        painter->save();
        painter->fillRect(option.rect,
                          selected ? colours().selection : (family ? colours().window : colours().surface));
        if (index.column() >= ColumnModel::FirstValueColumn && !family) {
            paintFigure(*painter, option.rect.adjusted(0, 1, -1, -1), index);
        } else {
            paintWords(*painter, option, index, family);
        }
        if (selected) {
            painter->fillRect(QRect(option.rect.topLeft(), option.rect.topRight()), colours().accent);
            painter->fillRect(QRect(option.rect.bottomLeft(), option.rect.bottomRight()), colours().accent);
        }
        painter->restore();
    }

private:
    static void paintFigure(QPainter& painter, const QRect& rect, const QModelIndex& index) {
        painter.fillRect(rect, index.data(Qt::BackgroundRole).value<QColor>());
        if (const QVariant mark = index.data(ColumnModel::MarkRole); mark.isValid()) {
            painter.setPen(QPen(index.data(ColumnModel::MarkColourRole).value<QColor>(), 2,
                                mark.toString() == markOf(Verdict::Fail) ? Qt::SolidLine : Qt::DotLine, Qt::SquareCap,
                                Qt::MiterJoin));
            painter.drawRect(QRectF(rect).adjusted(1, 1, -1, -1));
            QFont bold = painter.font();
            bold.setBold(true);
            painter.setFont(bold);
        }
        painter.setPen(colours().text);
        painter.drawText(rect.adjusted(0, 0, 1 - cellPadding, 0), Qt::AlignRight | Qt::AlignVCenter,
                         index.data().toString());
    }

    static void paintWords(QPainter& painter, const QStyleOptionViewItem& option, const QModelIndex& index,
                           bool family) {
        QRect rect = option.rect.adjusted(cellPadding, 0, 0, 0);
        if (const QVariant mark = index.data(ColumnModel::MarkRole); mark.isValid()) {
            painter.setPen(index.data(ColumnModel::MarkColourRole).value<QColor>());
            painter.drawText(rect, Qt::AlignVCenter, mark.toString());
            rect.adjust(markWidth, 0, 0, 0);
        }
        const bool title = family && index.column() == ColumnModel::NameColumn;
        QFont font = option.font;
        font.setWeight(title ? QFont::Medium : QFont::Normal);
        painter.setFont(font);
        const QVariant own = index.data(Qt::ForegroundRole);
        painter.setPen(own.isValid() ? own.value<QColor>() : (family && !title ? colours().muted : colours().text));
        const QFontMetrics metrics(font);
        const QString signs = index.data(ColumnModel::SignsRole).toString();
        const QString text = index.data().toString();
        const int room = rect.width() - metrics.horizontalAdvance(signs);
        QStringList neighbours;
        for (int line = index.row() - 40; line < index.row() + 40 && metrics.horizontalAdvance(text) > room; ++line) {
            if (const QModelIndex other = index.siblingAtRow(line);
                other.isValid() && other.data(ColumnModel::IsFamilyRole).toBool() == family) {
                neighbours << other.data().toString();
            }
        }
        painter.drawText(rect, Qt::AlignVCenter, shortenedAmong(text, neighbours, metrics, room) + signs);
    }
};

} // namespace

ColumnTable::ColumnTable(ColumnModel& model) : model_(model) {
    setObjectName("columnTable");
    setAccessibleName("Feature columns by family. K keeps and D drops.");
    setHorizontalHeader(new GroupedHeader(ColumnModel::GroupRole, ColumnModel::FirstValueColumn, this));
    setModel(&model);
    setItemDelegate(new ColumnDelegate(this));
    setSelectionBehavior(SelectRows);
    setSelectionMode(ExtendedSelection);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    horizontalHeader()->setSectionsClickable(false);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    connect(&model, &QAbstractItemModel::modelReset, this, &ColumnTable::layOut);
}

void ColumnTable::layOut() {
    const auto widthOf = [this](const QVariant& text) { return fontMetrics().horizontalAdvance(text.toString()); };
    clearSpans();
    int widestName = 80;
    for (int line = 0; line < model_.rowCount(); ++line) {
        const QModelIndex name = model_.index(line, ColumnModel::NameColumn);
        widestName = std::max(widestName, widthOf(name.data()) + widthOf(name.data(ColumnModel::SignsRole)));
        if (const int span = model_.columnCount() - ColumnModel::FirstValueColumn; model_.isFamily(line) && span > 1) {
            setSpan(line, ColumnModel::FirstValueColumn, 1, span);
        }
    }
    setColumnWidth(ColumnModel::NameColumn, std::min(widestName, 240) + cellPadding + markWidth + 4);
    setColumnWidth(ColumnModel::DecisionColumn, widthOf("Decision") + cellPadding + 8);
    for (int section = ColumnModel::FirstValueColumn; section < model_.columnCount(); ++section) {
        const int title = widthOf(model_.headerData(section, Qt::Horizontal, Qt::DisplayRole));
        setColumnWidth(section, std::clamp(title + 2, widthOf("000") + 3, 120) + cellPadding);
    }
}

std::vector<std::size_t> ColumnTable::selectedColumns() const {
    std::set<std::size_t> columns;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int line = range.top(); line <= range.bottom(); ++line) {
            std::ranges::copy(model_.columnsAt(line), std::inserter(columns, columns.end()));
        }
    }
    return {columns.begin(), columns.end()};
}

bool ColumnTable::selectColumn(std::size_t column) {
    const int line = model_.lineOf(column);
    if (line >= 0) {
        selectionModel()->setCurrentIndex(model_.index(line, ColumnModel::NameColumn),
                                          QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    }
    return line >= 0;
}

void ColumnTable::advance() {
    int next = 0;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        next = std::max(next, model_.lineOf(model_.columnsAt(range.bottom()).back()) + 1);
    }
    if (next < model_.rowCount()) {
        selectColumn(model_.columnsAt(next).front());
    }
}

} // namespace gatehouse::ui
