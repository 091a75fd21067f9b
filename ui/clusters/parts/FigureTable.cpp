#include "ui/clusters/parts/FigureTable.h"

#include "ui/base/Controls.h"
#include "ui/base/Theme.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyle>
#include <QStyledItemDelegate>
#include <QTableWidgetItem>

namespace gatehouse::ui {
namespace {

constexpr int underRole = Qt::UserRole;
constexpr int cellPadding = 7;

class TwoLineDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return {std::max(option.fontMetrics.horizontalAdvance(index.data().toString()),
                         QFontMetrics(smaller(option.font)).horizontalAdvance(index.data(underRole).toString())) +
                    2 * cellPadding + 2,
                2 * option.fontMetrics.height() + 6};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        painter->save();
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->fillRect(option.rect, colours().selection);
        }
        painter->fillRect(QRect(option.rect.bottomLeft(), option.rect.bottomRight()), colours().border);
        const auto alignment = index.data(Qt::TextAlignmentRole).toInt();
        const QRect area = option.rect.adjusted(cellPadding, 4, -cellPadding, -4);
        painter->setPen(colours().text);
        painter->drawText(area, alignment | Qt::AlignTop, index.data().toString());
        painter->setPen(colours().muted);
        painter->setFont(smaller(option.font));
        painter->drawText(area, alignment | Qt::AlignBottom, index.data(underRole).toString());
        painter->restore();
    }

private:
    static QFont smaller(QFont font) {
        font.setPointSizeF(font.pointSizeF() * 0.84);
        return font;
    }
};

QTableWidgetItem* figureCell(const clusters::Figure& figure, bool numeric) {
    auto* cell = new QTableWidgetItem(qs(figure.value + figure.change));
    cell->setData(underRole, qs(figure.aside));
    cell->setData(Qt::AccessibleTextRole, qs(figure.text()));
    cell->setData(Qt::TextAlignmentRole, static_cast<int>(numeric ? Qt::AlignRight : Qt::AlignLeft));
    return cell;
}

} // namespace

FigureTable::FigureTable(const char* objectName, const QString& accessibleName) {
    setObjectName(objectName);
    setAccessibleName(accessibleName);
    setItemDelegate(new TwoLineDelegate(this));
    setEditTriggers(NoEditTriggers);
    setSelectionMode(SingleSelection);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(2 * fontMetrics().height() + 6);
    horizontalHeader()->setHighlightSections(false);
}

void FigureTable::present(const clusters::FigureGrid& grid) {
    clear();
    setRowCount(static_cast<int>(grid.lines.size()));
    setColumnCount(static_cast<int>(grid.headings.size()));
    for (int column = 0; column < columnCount(); ++column) {
        const bool numeric = column >= clusters::FigureGrid::firstNumber;
        auto* heading = new QTableWidgetItem(qs(grid.headings[column]));
        heading->setTextAlignment(Qt::AlignVCenter | (numeric ? Qt::AlignRight : Qt::AlignLeft));
        heading->setToolTip(numeric ? tooltipOf(qs(clusters::meaningOfValue(grid.headings[column]))) : "");
        setHorizontalHeaderItem(column, heading);
        for (int line = 0; line < rowCount(); ++line) {
            setItem(line, column, figureCell(grid.lines[line][column], numeric));
        }
    }
    resizeColumnsToContents();
}

} // namespace gatehouse::ui
