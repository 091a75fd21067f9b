#include "ui/clusters/parts/MemberList.h"

#include "core/clusters/corpus/WordBreaks.h"
#include "ui/base/Controls.h"
#include "ui/base/Theme.h"

#include <QKeyEvent>
#include <QListWidgetItem>
#include <QPaintEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QTextLayout>
#include <QTextLine>
#include <QTextOption>

namespace gatehouse::ui {
namespace {

constexpr int captionRole = Qt::UserRole;
constexpr int droppedRole = Qt::UserRole + 1;
constexpr int sideMargin = 22;
constexpr int rowPadding = 5;
constexpr int widestLine = 860;

} // namespace

std::vector<ShownMember> shownMembers(const clusters::Items& items, const Indexes& members) {
    std::vector<ShownMember> shown;
    for (const std::uint32_t item : members) {
        shown.push_back({qs(items.texts[item]), qs(items.stories[items.storyOf[item]])});
    }
    return shown;
}

class MemberList::Delegate final : public QStyledItemDelegate {
public:
    explicit Delegate(MemberList& list) : QStyledItemDelegate(&list), list_(list) {}

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const override {
        return {1, typeset(index).height + 2 * rowPadding};
    }

    void forget() { rows_.clear(); }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QRect area = option.rect;
        if (list_.cursor_ == Cursor::Shown && list_.hasFocus() && index == list_.currentIndex()) {
            painter->fillRect(area, colours().selection);
        } else if (index.row() % 2 == 1) {
            painter->fillRect(area, colours().window);
        }
        painter->setPen(index.data(droppedRole).toBool() ? colours().faint : colours().text);
        typeset(index).layout.draw(painter, area.topLeft() + QPoint(sideMargin, rowPadding),
                                   highlightsIn(index.data().toString()));
    }

private:
    struct Typeset {
        QTextLayout layout;
        int height = 0;
        std::tuple<int, bool, const Colours*> madeFor;
    };

    /// Shaping the texts is most of the time that a new cluster takes, so it is done once.
    const Typeset& typeset(const QModelIndex& index) const {
        Typeset& row = rows_[index.row()];
        const std::tuple now(list_.viewport()->width(), index.data(droppedRole).toBool(), &colours());
        if (std::exchange(row.madeFor, now) != now) {
            row.height = layOut(row.layout, index);
        }
        return row;
    }

    int layOut(QTextLayout& layout, const QModelIndex& index) const {
        const QString text = index.data().toString();
        const QString caption = index.data(captionRole).toString().replace("-", "-\u2060"); // kept on one line
        layout.setText(caption.isEmpty() ? text : text + "   " + caption);
        layout.setFont(list_.font());
        layout.setCacheEnabled(true);
        layout.clearFormats();
        QTextOption wrapping;
        wrapping.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
        wrapping.setTextDirection(text.isRightToLeft() ? Qt::RightToLeft : Qt::LeftToRight);
        layout.setTextOption(wrapping);
        QTextCharFormat struck;
        struck.setFontStrikeOut(index.data(droppedRole).toBool());
        QTextCharFormat small;
        small.setForeground(colours().muted);
        small.setFontPointSize(list_.font().pointSizeF() * 0.82);
        if (!caption.isEmpty() || struck.fontStrikeOut()) {
            const auto length = static_cast<int>(text.size());
            layout.setFormats({{0, length, struck}, {length, static_cast<int>(layout.text().size()) - length, small}});
        }
        constexpr double lineSpacing = 1.12;
        double y = 0;
        layout.beginLayout();
        for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
            line.setLineWidth(std::clamp(list_.viewport()->width() - 2 * sideMargin, 80, widestLine));
            line.setPosition({0, y + line.height() * (lineSpacing - 1) / 2});
            y += line.height() * lineSpacing;
        }
        layout.endLayout();
        return qCeil(y);
    }

    QList<QTextLayout::FormatRange> highlightsIn(const QString& text) const {
        const QString& wanted = list_.highlighted_;
        QTextCharFormat marked;
        marked.setBackground(QColor(colours().warn.red(), colours().warn.green(), colours().warn.blue(), 70));
        QList<QTextLayout::FormatRange> ranges;
        if (!wanted.isEmpty() && list_.match_ == Match::WholeWord) {
            clusters::forEachWord(text, [&](QStringView word) {
                if (word.compare(wanted, Qt::CaseInsensitive) == 0) {
                    ranges.append({static_cast<int>(word.data() - text.data()), static_cast<int>(word.size()), marked});
                }
            });
            return ranges;
        }
        for (qsizetype at = 0; !wanted.isEmpty() && (at = text.indexOf(wanted, at, Qt::CaseInsensitive)) >= 0;
             at += wanted.size()) {
            ranges.append({static_cast<int>(at), static_cast<int>(wanted.size()), marked});
        }
        return ranges;
    }

    MemberList& list_;
    mutable std::map<int, Typeset> rows_;
};

MemberList::MemberList(const char* objectName, Cursor cursor, double pointsLarger)
    : cursor_(cursor), more_(label({}, "warn")) {
    more_->setParent(this);
    more_->setObjectName("moreBelow");
    more_->setFont(font());
    setObjectName(objectName);
    setAccessibleName("The cluster's members");
    QFont larger = font();
    larger.setPointSizeF(larger.pointSizeF() + pointsLarger);
    setFont(larger);
    setItemDelegate(new Delegate(*this));
    setResizeMode(Adjust);
    setWordWrap(true);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // so that no text is wrapped twice
    setAutoScroll(cursor == Cursor::Shown);
    setEditTriggers(NoEditTriggers);
    verticalScrollBar()->setSingleStep(24);
    verticalScrollBar()->setEnabled(false); // which hides its handle
    connect(verticalScrollBar(), &QScrollBar::rangeChanged, this,
            [this](int low, int high) { verticalScrollBar()->setEnabled(high > low); });
}

void MemberList::present(const std::vector<ShownMember>& members) {
    clear();
    dynamic_cast<Delegate&>(*itemDelegate()).forget();
    for (const ShownMember& member : members) {
        auto* item = new QListWidgetItem(member.text.simplified());
        item->setData(captionRole, member.caption);
        item->setData(droppedRole, member.dropped);
        addItem(item);
    }
    setCurrentRow(0);
    verticalScrollBar()->setValue(0);
}

void MemberList::setDropped(int position, bool dropped) {
    item(position)->setData(droppedRole, dropped);
}

void MemberList::highlight(const QString& text, Match match) {
    highlighted_ = text.trimmed();
    match_ = match;
    viewport()->update();
}

void MemberList::keyPressEvent(QKeyEvent* event) {
    const int page = viewport()->height() * 4 / 5; // a line or two stay in view
    const int line = 2 * fontMetrics().height();
    const std::map<int, int> scrolls{{Qt::Key_Up, -line},
                                     {Qt::Key_Down, line},
                                     {Qt::Key_PageUp, -page},
                                     {Qt::Key_PageDown, page},
                                     {Qt::Key_Space, event->modifiers().testFlag(Qt::ShiftModifier) ? -page : page}};
    const auto scroll = scrolls.find(event->key());
    if (event->matches(QKeySequence::Copy) ||
        (scroll != scrolls.end() && cursor_ == Cursor::Shown && event->key() != Qt::Key_Space)) {
        QListWidget::keyPressEvent(event);
        event->accept();
    } else if (scroll != scrolls.end()) {
        verticalScrollBar()->setValue(verticalScrollBar()->value() + scroll->second);
    } else {
        event->ignore();
    }
}

// A label given without reading to the end is a wrong label, so what is out of sight is announced.
void MemberList::paintEvent(QPaintEvent* event) {
    QListWidget::paintEvent(event);
    int below = 0;
    while (below < count() && visualItemRect(item(count() - 1 - below)).bottom() > viewport()->height() + rowPadding) {
        ++below;
    }
    more_->setText(below == 0 ? "" : QString("↓ %1 more").arg(below));
}

void MemberList::updateGeometries() {
    const int height = more_->fontMetrics().height() + 6;
    setViewportMargins(0, 0, 0, height);
    QListWidget::updateGeometries();
    more_->setGeometry(sideMargin, viewport()->height(), viewport()->width() - sideMargin, height);
}

} // namespace gatehouse::ui
