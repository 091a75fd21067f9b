#include "ui/widgets/Sidebar.h"

#include "ui/base/Controls.h"
#include "ui/base/Theme.h"

#include <QPainter>
#include <QStyle>
#include <QStyledItemDelegate>

namespace gatehouse::ui {
namespace {

class SidebarDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return {0, option.fontMetrics.height() + 20};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        const QRectF pill = QRectF(option.rect).adjusted(8.5, 2.5, -8.5, -2.5);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (selected) {
            painter->setPen(option.state.testFlag(QStyle::State_HasFocus) ? colours().accent : colours().control);
            painter->setBrush(colours().surface);
            painter->drawRoundedRect(pill, 6, 6);
        }
        QFont font = option.font;
        font.setWeight(selected ? QFont::Medium : QFont::Normal);
        painter->setFont(font);
        painter->setPen(colours().text);
        const QRectF text = pill.adjusted(10, 0, -8, 0);
        painter->drawText(text, Qt::AlignVCenter, index.data().toString());
        const auto step = static_cast<Sidebar::Step>(index.data(Qt::UserRole).toInt());
        font.setPointSizeF(font.pointSizeF() - 1);
        painter->setFont(font);
        painter->setPen(step == Sidebar::Step::Done ? colours().pass : colours().accent);
        painter->drawText(text, Qt::AlignVCenter | Qt::AlignRight,
                          step == Sidebar::Step::Done ? "✓" : index.data(Qt::AccessibleDescriptionRole).toString());
        painter->restore();
    }
};

} // namespace

Sidebar::Sidebar() {
    nameControl(this, "sidebar", "Pages");
    setRole(this, "sidebar");
    setItemDelegate(new SidebarDelegate(this));
    setFixedWidth(fontMetrics().horizontalAdvance("Trade-offs next") + 48);
}

void Sidebar::setStep(int position, Step step) {
    item(position)->setData(Qt::UserRole, static_cast<int>(step));
    item(position)->setData(Qt::AccessibleDescriptionRole,
                            step == Step::Done ? "done" : (step == Step::Next ? "next" : ""));
}

} // namespace gatehouse::ui
