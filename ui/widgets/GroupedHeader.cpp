#include "ui/widgets/GroupedHeader.h"

#include "ui/base/Theme.h"

namespace gatehouse::ui {
namespace {

constexpr int headerPadding = 10;

} // namespace

GroupedHeader::GroupedHeader(int groupRole, int firstFigure, QWidget* parent)
    : QHeaderView(Qt::Horizontal, parent), groupRole_(groupRole), firstFigure_(firstFigure) {
    setSectionsClickable(true);
    setSortIndicatorClearable(true);
    setSortIndicator(-1, Qt::AscendingOrder);
    connect(this, &QHeaderView::sectionResized, viewport(), qOverload<>(&QWidget::update));
}

std::pair<int, int> GroupedHeader::groupAround(int section) const {
    const QString group = textAt(section, groupRole_);
    int first = section;
    int last = section;
    while (!group.isEmpty() && first > 0 && textAt(first - 1, groupRole_) == group) {
        --first;
    }
    while (!group.isEmpty() && last + 1 < count() && textAt(last + 1, groupRole_) == group) {
        ++last;
    }
    return {first, last};
}

QSize GroupedHeader::sectionSizeFromContents(int section) const {
    const auto [first, last] = groupAround(section);
    const int shareOfGroup =
        fontMetrics().horizontalAdvance(textAt(section, groupRole_)) * 11 / 10 / (last - first + 1);
    const int lines = textAt(count() - 1, groupRole_).isEmpty() && textAt(section, groupRole_).isEmpty() ? 1 : 2;
    const QSize title = fontMetrics().size(0, textAt(section, Qt::DisplayRole));
    return {std::max(title.width() + (title.height() > fontMetrics().height() ? 0 : 6), shareOfGroup) +
                2 * headerPadding,
            (lines - 1) * (fontMetrics().height() + 6) + title.height() + 12};
}

void GroupedHeader::paintSection(QPainter* painter, const QRect& rect, int section) const {
    painter->save();
    painter->setClipRect(rect);
    painter->fillRect(rect, colours().surface);
    painter->fillRect(QRect(rect.bottomLeft(), rect.bottomRight()), colours().border);
    const int lineHeight = fontMetrics().height() + 6;
    const bool sorted = section == sortIndicatorSection();
    const QString arrow = sortIndicatorOrder() == Qt::AscendingOrder ? "↑" : "↓";
    painter->setPen(sorted ? colours().accent : colours().muted);
    painter->drawText(rect.adjusted(section >= firstFigure_ ? 0 : headerPadding, 0, -headerPadding, -6),
                      Qt::AlignBottom | (section >= firstFigure_ ? Qt::AlignRight : Qt::AlignLeft),
                      (sorted ? arrow : "") + textAt(section, Qt::DisplayRole));
    if (const QString group = textAt(section, groupRole_); !group.isEmpty()) {
        // Each column paints the whole group's heading, clipped to its own part.
        const auto [first, last] = groupAround(section);
        const QRect span(
            QPoint(sectionViewportPosition(first) + headerPadding, rect.top() + 2),
            QPoint(sectionViewportPosition(last) + sectionSize(last) - headerPadding, rect.top() + lineHeight + 1));
        painter->fillRect(QRect(span.bottomLeft(), span.bottomRight()), colours().border);
        QFont bold = font();
        bold.setWeight(QFont::Medium);
        painter->setFont(bold);
        painter->setPen(colours().text);
        painter->drawText(span, Qt::AlignCenter, QFontMetrics(bold).elidedText(group, Qt::ElideMiddle, span.width()));
    }
    painter->restore();
}

} // namespace gatehouse::ui
