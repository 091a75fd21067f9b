#include "ui/clusters/corpus/MapLegend.h"

#include "ui/base/Controls.h"
#include "ui/base/Theme.h"
#include "ui/clusters/corpus/Dots.h"

#include <QAbstractListModel>
#include <QLocale>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace gatehouse::ui {

/// The rest comes last, if there is any.
class MapLegend::Groups final : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    void show(std::shared_ptr<const clusters::Colouring> colouring) {
        beginResetModel();
        colouring_ = std::move(colouring);
        endResetModel();
    }

    const clusters::TextGroup& groupAt(int row) const {
        return isRest(row) ? colouring_->rest : colouring_->groups[row];
    }
    Glyph glyphAt(int row) const { return glyphOf(*colouring_, isRest(row) ? StringIndex::none : row); }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() || !colouring_
                   ? 0
                   : static_cast<int>(colouring_->groups.size()) + (colouring_->rest.members.empty() ? 0 : 1);
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const clusters::TextGroup& group = groupAt(index.row());
        const QString whole =
            qs(group.name + "\n" + group.detail).trimmed() + "\n" + qs(counted(group.members.size(), "text"));
        switch (role) {
        case Qt::DisplayRole: return qs(group.name).simplified();
        case Qt::AccessibleTextRole: return whole;
        case Qt::ToolTipRole: return tooltipOf(whole);
        default: return {};
        }
    }

private:
    bool isRest(int row) const { return row == std::ssize(colouring_->groups); }

    std::shared_ptr<const clusters::Colouring> colouring_;
};

class MapLegend::Delegate final : public QStyledItemDelegate {
public:
    explicit Delegate(MapLegend& legend) : QStyledItemDelegate(&legend), groups_(*legend.groups_) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return {1, option.fontMetrics.height() + 9};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const clusters::TextGroup& group = groups_.groupAt(index.row());
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->fillRect(option.rect, colours().selection);
        }
        drawGlyph(*painter, groups_.glyphAt(index.row()),
                  QRectF(option.rect).adjusted(0, 0, 54 - option.rect.width(), 0).center(), 9);
        QRect room = option.rect.adjusted(42, 0, -12, 0);
        const auto write = [&](const QString& text, const QColor& colour, Qt::Alignment side) {
            const QString fitting = option.fontMetrics.elidedText(text, Qt::ElideRight, room.width());
            painter->setPen(colour);
            painter->drawText(room, static_cast<int>(side | Qt::AlignVCenter), fitting);
            return option.fontMetrics.horizontalAdvance(fitting) + 10;
        };
        const QString count = QLocale(QLocale::English).toString(static_cast<qulonglong>(group.members.size()));
        room.setRight(room.right() - write(count, colours().muted, Qt::AlignRight));
        room.setLeft(room.left() + write(index.data().toString(), colours().text, Qt::AlignLeft));
        if (room.width() > 36) {
            write(qs(group.detail), colours().muted, Qt::AlignLeft);
        }
    }

private:
    const Groups& groups_;
};

MapLegend::MapLegend() : groups_(new Groups(this)) {
    nameControl(this, "mapLegend", "The groups on the map");
    setModel(groups_);
    setItemDelegate(new Delegate(*this));
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumHeight(36);
    setViewportMargins(0, 4, 0, 0);
}

void MapLegend::present(std::shared_ptr<const clusters::Colouring> colouring) {
    groups_->show(std::move(colouring));
}

int MapLegend::usualHeight() const {
    constexpr int mostRows = 7;
    return std::min(groups_->rowCount({}), mostRows) * sizeHintForRow(0) + 8;
}

void MapLegend::mark(const std::string& row) {
    const QScopedValueRollback marking(marking_, true);
    clearSelection();
    for (int position = 0; !row.empty() && position < groups_->rowCount({}); ++position) {
        if (groups_->groupAt(position).row == row) {
            setCurrentIndex(groups_->index(position));
        }
    }
}

void MapLegend::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    QListView::selectionChanged(selected, deselected);
    if (!marking_ && !selected.isEmpty()) {
        chosen(groups_->groupAt(selected.front().top()));
    }
}

} // namespace gatehouse::ui
