#include "ui/widgets/HeatMap.h"

#include "ui/base/Controls.h"
#include "ui/base/Shorten.h"

#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyle>
#include <QStyledItemDelegate>

namespace gatehouse::ui {
namespace {

/// Keeps what tells a title from the others, where Qt would cut out its middle.
class HeatHeader final : public QHeaderView {
public:
    HeatHeader(Qt::Orientation orientation, const QStringList& titles) : QHeaderView(orientation), titles_(titles) {}

protected:
    void initStyleOptionForIndex(QStyleOptionHeader* option, int section) const override {
        QHeaderView::initStyleOptionForIndex(option, section);
        const int room = orientation() == Qt::Horizontal ? sectionSize(section) - 16 : width() - 18;
        if (fontMetrics().size(0, option->text).width() > room) { // as wide as its longest line
            option->text = shortenedAmong(option->text, titles_, fontMetrics(), room);
        }
        option->text = withoutMnemonic(option->text);
    }

private:
    const QStringList& titles_;
};

class HeatDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        painter->save();
        painter->fillRect(option.rect.adjusted(0, 0, -1, -1), index.data(Qt::BackgroundRole).value<QColor>());
        painter->setPen(colours().text);
        painter->drawText(option.rect.adjusted(4, 0, -9, 0), Qt::AlignRight | Qt::AlignVCenter,
                          index.data().toString());
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->setPen(QPen(option.state.testFlag(QStyle::State_HasFocus) ? colours().accent : colours().text, 2,
                                 Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
            painter->drawRect(option.rect.adjusted(1, 1, -2, -2));
        }
        painter->restore();
    }
};

} // namespace

class HeatMap::Model final : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void reset(HeatGrid grid) {
        beginResetModel();
        grid_ = std::move(grid);
        endResetModel();
    }

    const HeatGrid& grid() const { return grid_; }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(grid_.rows.size());
    }
    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(grid_.columns.size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        switch (index.isValid() ? role : -1) {
        case Qt::DisplayRole: return grid_.cell(index.row(), index.column()).text;
        case Qt::BackgroundRole: return heatColour(grid_.cell(index.row(), index.column()).heat);
        case Qt::ToolTipRole: return tooltipOf(grid_.cell(index.row(), index.column()).tooltip);
        default: return {};
        }
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        const QString title = (orientation == Qt::Horizontal ? grid_.columns : grid_.rows).value(section);
        return role == Qt::DisplayRole ? title : (role == Qt::ToolTipRole ? tooltipOf(title) : QVariant());
    }

private:
    HeatGrid grid_;
};

QColor heatColour(double heat, const Colours& palette) {
    const QColor tint = heat < 0 ? palette.pass : palette.fail;
    const auto share = static_cast<float>(0.45 * std::min(1.0, std::abs(heat))); // more would drown the figure
    return QColor::fromRgbF(std::lerp(palette.surface.redF(), tint.redF(), share),
                            std::lerp(palette.surface.greenF(), tint.greenF(), share),
                            std::lerp(palette.surface.blueF(), tint.blueF(), share));
}

HeatMap::HeatMap(const char* objectName, const QString& accessibleName) : model_(new Model(this)) {
    nameControl(this, objectName, accessibleName);
    setHorizontalHeader(new HeatHeader(Qt::Horizontal, model_->grid().columns));
    setVerticalHeader(new HeatHeader(Qt::Vertical, model_->grid().rows));
    setModel(model_);
    setItemDelegate(new HeatDelegate(this));
    setSelectionMode(SingleSelection);
    styleAsList(this);
    setCornerButtonEnabled(false);
    setRole(this, "heat");
    horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 12);
    verticalHeader()->setMaximumWidth(300);
}

void HeatMap::present(HeatGrid grid) {
    const QScopedValueRollback silence(quiet_, true);
    const QStringList titles = grid.columns;
    model_->reset(std::move(grid));
    for (int position = 0; position < titles.size(); ++position) {
        setColumnWidth(position, std::clamp(fontMetrics().size(0, titles[position]).width() + 20, 72, 150));
    }
}

void HeatMap::widenToFit() {
    const HeatGrid& grid = model_->grid();
    for (int across = 0; across < grid.columns.size(); ++across) {
        int width = columnWidth(across);
        for (int down = 0; down < std::min<qsizetype>(grid.rows.size(), 200); ++down) {
            width = std::max(width, fontMetrics().horizontalAdvance(grid.cell(down, across).text) + 14);
        }
        setColumnWidth(across, width);
    }
}

void HeatMap::showCell(int row, int column) {
    const QScopedValueRollback silence(quiet_, true);
    setCurrentIndex(model_->index(row, column));
}

void HeatMap::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTableView::currentChanged(current, previous);
    if (!quiet_ && current.isValid() && chosen) {
        chosen(current.row(), current.column());
    }
}

} // namespace gatehouse::ui
