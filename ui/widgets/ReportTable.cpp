#include "ui/widgets/ReportTable.h"

#include "ui/base/Controls.h"
#include "ui/base/Theme.h"
#include "ui/widgets/GroupedHeader.h"

#include <QFontMetrics>
#include <QPaintEvent>
#include <QResizeEvent>
#include <QStyle>
#include <QStyledItemDelegate>

namespace gatehouse::ui {
namespace {

constexpr int cellPadding = 10;

/// A cell's text, and the smaller remark that goes under it or, in a compact table, beside it.
struct CellText {
    QString main;
    QColor mainColour;
    QString remark;
    QColor remarkColour;
    Qt::Alignment side = Qt::AlignLeft;
};

/// Moves the words that do not fit on the first line to the second.
CellText wrapped(CellText text, const QFontMetrics& metrics, int width) {
    const QString fitting = metrics.elidedText(text.main, Qt::ElideRight, width);
    if (const qsizetype gap = fitting.lastIndexOf(' '); fitting != text.main && gap > 0) {
        text.remark = text.main.mid(gap + 1);
        text.remarkColour = text.mainColour;
        text.main.truncate(gap);
    }
    return text;
}

class ReportDelegate final : public QStyledItemDelegate {
public:
    ReportDelegate(const ReportModel& model, QObject* parent) : QStyledItemDelegate(parent), model_(model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const bool isCurrent = model_.rowAt(index.row()).verdict == Verdict::Current;
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        painter->save();
        painter->fillRect(option.rect,
                          selected ? colours().selection : (isCurrent ? colours().window : colours().surface));
        painter->fillRect(QRect(option.rect.bottomLeft(), option.rect.bottomRight()), colours().border);
        if (selected && index.column() == 0 && option.widget != nullptr && option.widget->hasFocus()) {
            painter->fillRect(QRect(option.rect.topLeft(), QSize(3, option.rect.height())), colours().accent);
        }
        CellText text = cellTextAt(index);
        QRect first = option.rect.adjusted(cellPadding, 0, -cellPadding, 0);
        QRect second = first;
        if (model_.hasDeltas()) {
            first.setBottom(first.center().y() + 1);
            first.setTop(first.bottom() - option.fontMetrics.height());
            second.setTop(first.bottom());
            second.setHeight(option.fontMetrics.height());
            if (index.column() >= ReportModel::FirstValueColumn && model_.rowAt(index.row()).values.empty()) {
                text = wrapped(text, option.fontMetrics, first.width());
            }
        } else {
            second.setLeft(first.left() + option.fontMetrics.horizontalAdvance(text.main) + cellPadding);
        }
        QFont font = option.font;
        font.setWeight(index.column() == ReportModel::NameColumn ? QFont::Medium : QFont::Normal);
        draw(*painter, first, font, text.main, text.mainColour, text.side);
        font.setWeight(QFont::Normal);
        font.setPointSizeF(font.pointSizeF() - 1);
        draw(*painter, second, font, text.remark, text.remarkColour, text.side);
        painter->restore();
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        if (index.column() >= ReportModel::FirstValueColumn && model_.rowAt(index.row()).values.empty()) {
            return {}; // a reason spans the columns, and must not widen the first
        }
        constexpr int widest = 220;
        const CellText text = cellTextAt(index);
        const int main = option.fontMetrics.horizontalAdvance(text.main) * 21 / 20;
        const int remark = option.fontMetrics.horizontalAdvance(text.remark) * 19 / 20;
        return {std::min(widest,
                         model_.hasDeltas() ? std::max(main, remark) : main + remark + (remark > 0 ? cellPadding : 0)) +
                    2 * cellPadding + 2,
                0};
    }

private:
    static void draw(QPainter& painter, const QRect& rect, const QFont& font, const QString& text, const QColor& colour,
                     Qt::Alignment side) {
        painter.setFont(font);
        painter.setPen(colour);
        painter.drawText(rect, static_cast<int>(side | Qt::AlignVCenter) | Qt::TextSingleLine,
                         QFontMetrics(font).elidedText(text, Qt::ElideRight, rect.width()));
    }

    CellText cellTextAt(const QModelIndex& index) const {
        const Row& row = model_.rowAt(index.row());
        const QString shown = index.data().toString();
        if (index.column() == ReportModel::NameColumn) {
            Names marks = row.flags;
            if (const std::string baseline = model_.baselineOf(row); !baseline.empty()) {
                marks.push_back("▲▼ against " + baseline);
            }
            if (!row.postHoc.empty()) {
                marks.emplace_back("post hoc");
            }
            return {shown, colours().text, qs(joined(marks)), colours().warn};
        }
        if (index.column() == ReportModel::VerdictColumn) {
            const std::string failed = row.failed.size() == 1 ? row.failed[0].substr(row.failed[0].find('/') + 1)
                                                              : counted(row.failed.size(), "rule");
            return {markOf(row.verdict) + " " + shown, colourOf(row.verdict), row.failed.empty() ? "" : qs(failed),
                    colours().muted};
        }
        if (row.values.empty()) {
            return {shown, colours().muted};
        }
        const QVariant delta = index.data(ReportModel::DeltaRole);
        const double gain = delta.toDouble();
        const QString change =
            gain == 0 ? "same"
                      : (gain > 0 ? "▲ " : "▼ ") + qs(fixed(std::abs(gain), model_.decimalsAt(index.column())));
        return {shown, colours().text, delta.isValid() ? change : "",
                gain == 0 ? colours().muted : (gain > 0 ? colours().pass : colours().fail), Qt::AlignRight};
    }

    const ReportModel& model_;
};

} // namespace

ReportTable::ReportTable(Session& session) : session_(session) {
    nameControl(this, "reportTable", "The locked table");
    setHorizontalHeader(new GroupedHeader(ReportModel::GroupRole, ReportModel::FirstValueColumn, this));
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
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() * (model_.hasDeltas() ? 2 : 1) + 14);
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
            lacking = std::max(lacking, fontMetrics().horizontalAdvance(qs(row->reason)) + 2 * cellPadding +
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
    viewport()->update(); // the pinned row must not scroll with the rest
}

void ReportTable::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (rowAt(0) <= 0 || model_.rowAt(0).verdict != Verdict::Current) {
        return;
    }
    QPainter painter(viewport());
    QStyleOptionViewItem option;
    initViewItemOption(&option);
    for (int position = 0; position < model_.columnCount(); ++position) {
        option.rect = {columnViewportPosition(position), 0, columnWidth(position), rowHeight(0)};
        itemDelegate()->paint(&painter, option, model_.index(0, position));
    }
}

} // namespace gatehouse::ui
