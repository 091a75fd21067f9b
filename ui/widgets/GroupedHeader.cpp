#include "ui/widgets/GroupedHeader.h"

#include "ui/base/Shorten.h"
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

QString GroupedHeader::fittedAt(int section, int role, const QFontMetrics& metrics, int width) const {
    QStringList lines = textAt(section, role).split('\n');
    for (qsizetype line = 0; line < lines.size(); ++line) {
        if (metrics.horizontalAdvance(lines[line]) > width) {
            QStringList others;
            for (int other = 0; other < count(); ++other) {
                others << textAt(other, role).section('\n', line, line);
            }
            lines[line] = shortenedAmong(lines[line], others, metrics, width);
        }
    }
    return lines.join('\n');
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
    const QString arrow = !sorted ? "" : (sortIndicatorOrder() == Qt::AscendingOrder ? "↑" : "↓");
    const int room =
        rect.width() - headerPadding - fontMetrics().horizontalAdvance(arrow) - (section < firstFigure_ ? 4 : 0);
    painter->setPen(sorted ? colours().accent : colours().muted);
    painter->drawText(section >= firstFigure_ ? rect.adjusted(0, 0, -headerPadding, -6)
                                              : rect.adjusted(headerPadding, 0, 0, -6),
                      Qt::AlignBottom | (section >= firstFigure_ ? Qt::AlignRight : Qt::AlignLeft),
                      arrow + fittedAt(section, Qt::DisplayRole, fontMetrics(), room));
    if (!textAt(section, groupRole_).isEmpty()) {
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
        painter->drawText(span, Qt::AlignCenter, fittedAt(section, groupRole_, QFontMetrics(bold), span.width()));
    }
    painter->restore();
}

} // namespace gatehouse::ui
