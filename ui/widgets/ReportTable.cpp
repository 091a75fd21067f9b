#include "ui/widgets/ReportTable.h"

#include "ui/base/Controls.h"
#include "ui/base/Theme.h"
#include "ui/widgets/GroupedHeader.h"
#include "ui/widgets/ReportDelegate.h"

#include <QFontMetrics>
#include <QPaintEvent>
#include <QResizeEvent>
#include <QStyle>

namespace gatehouse::ui {
namespace {

/// Keeps its first section in view, over the names.
class PinningHeader final : public GroupedHeader {
public:
    using GroupedHeader::GroupedHeader;

protected:
    void paintEvent(QPaintEvent* event) override {
        GroupedHeader::paintEvent(event);
        QPainter painter(viewport());
        paintSection(&painter, {0, 0, sectionSize(0), height()}, 0);
    }
};

} // namespace

ReportTable::ReportTable(Session& session) : session_(session), model_(session) {
    nameControl(this, "reportTable", "The locked table");
    setHorizontalHeader(new PinningHeader(ReportModel::GroupRole, ReportModel::FirstValueColumn, this));
    setModel(&model_);
    setItemDelegate(new ReportDelegate(model_, this));
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    styleAsList(this);
    setSortingEnabled(true);
    verticalHeader()->hide();
    horizontalHeader()->setResizeContentsPrecision(100);
    connect(&model_, &QAbstractItemModel::modelReset, this, &ReportTable::layOut);
    connect(&session, &Session::selectionChanged, this, &ReportTable::followSelection);
}

void ReportTable::layOut() {
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() * (model_.hasTwoLines() ? 2 : 1) + 14);
    clearSpans();
    fitColumns();
    const int valueColumns = model_.columnCount() - ReportModel::FirstValueColumn;
    for (int position = 0; position < model_.rowCount() && valueColumns > 1; ++position) {
        if (model_.rowAt(position).values.empty()) {
            setSpan(position, ReportModel::FirstValueColumn, 1, valueColumns);
        }
    }
    followSelection();
}

// Spare width is shared out, but not so much that figures drift away from their names. A reason that stands in place of
// figures takes what it needs of the rest.
void ReportTable::fitColumns() {
    constexpr int mostExtra = 60;
    const auto spare = [this] { return viewport()->width() - horizontalHeader()->length(); };
    const auto widenFrom = [this](int first, int total) {
        for (int position = first; position < model_.columnCount() && total > 0; ++position) {
            setColumnWidth(position,
                           columnWidth(position) + (total + position - first) / (model_.columnCount() - first));
        }
    };
    resizeColumnsToContents();
    int lacking = 0;
    for (const Row* row : model_.rows()) {
        if (row->values.empty()) {
            lacking = std::max(lacking, fontMetrics().horizontalAdvance(qs(row->reason)) + 2 * ReportDelegate::padding +
                                            model_.columnCount());
        }
    }
    for (int position = ReportModel::FirstValueColumn; position < model_.columnCount(); ++position) {
        lacking -= columnWidth(position);
    }
    widenFrom(ReportModel::FirstValueColumn, std::min(lacking, spare()));
    widenFrom(0, std::min(spare(), mostExtra * model_.columnCount()));
}

void ReportTable::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    if (event->size().width() != event->oldSize().width()) {
        fitColumns();
    }
}

void ReportTable::followSelection() {
    const int position = model_.positionOf(session_.selection());
    if (position != currentIndex().row()) {
        setCurrentIndex(model_.index(position, 0));
    }
}

void ReportTable::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTableView::currentChanged(current, previous);
    if (current.isValid()) {
        if (current.row() > 0 && current.row() == rowAt(0) && model_.rowAt(0).verdict == Verdict::Current) {
            scrollTo(current.siblingAtRow(current.row() - 1)); // out from under the pinned row
        }
        session_.select(model_.rowAt(current.row()).name);
    }
}

void ReportTable::scrollContentsBy(int dx, int dy) {
    QTableView::scrollContentsBy(dx, dy);
    viewport()->update(); // what is pinned must not scroll with the rest
    horizontalHeader()->viewport()->update();
}

void ReportTable::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (rowAt(0) < 0) {
        return;
    }
    QPainter painter(viewport());
    QStyleOptionViewItem option;
    initViewItemOption(&option);
    const auto paintAt = [&](int line, int position, QPoint corner) {
        option.rect = {corner, QSize(columnWidth(position), rowHeight(line))};
        option.state.setFlag(QStyle::State_Selected, line == currentIndex().row());
        itemDelegate()->paint(&painter, option, model_.index(line, position));
    };
    for (int line = rowAt(0);
         horizontalOffset() > 0 && line < model_.rowCount() && rowViewportPosition(line) < height(); ++line) {
        paintAt(line, 0, {0, rowViewportPosition(line)});
    }
    if (rowAt(0) > 0 && model_.rowAt(0).verdict == Verdict::Current) {
        for (int position = model_.columnCount() - 1; position >= 0; --position) {
            paintAt(0, position, {position == 0 ? 0 : columnViewportPosition(position), 0});
        }
    }
}

} // namespace gatehouse::ui
