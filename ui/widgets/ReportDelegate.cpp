#include "ui/widgets/ReportDelegate.h"

#include "ui/base/Controls.h"
#include "ui/base/Shorten.h"
#include "ui/base/Theme.h"

#include <QPainter>

namespace gatehouse::ui {
namespace {

/// A cell's text, and the smaller remark that goes under it or, in a compact table, beside it.
struct CellText {
    QString main;
    QColor mainColour;
    QString remark;
    QColor remarkColour;
    Qt::Alignment side = Qt::AlignLeft;
    bool isBadge = false;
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

void drawCellLine(QPainter& painter, const QRect& rect, const QFont& font, const QString& text, const QColor& colour,
                  Qt::Alignment side) {
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(rect, static_cast<int>(side | Qt::AlignVCenter) | Qt::TextSingleLine,
                     QFontMetrics(font).elidedText(text, Qt::ElideRight, rect.width()));
}

void drawBadge(QPainter& painter, const QRect& line, QFont font, const QString& text) {
    font.setWeight(QFont::Medium);
    const QRect badge(line.left(), line.top() + 1, QFontMetrics(font).horizontalAdvance(text) + 14, line.height());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours().pass);
    painter.drawRoundedRect(badge, 4, 4);
    drawCellLine(painter, badge, font, text, colours().surface, Qt::AlignHCenter);
}

CellText verdictText(const Row& row, const QString& shown, bool isPick) {
    const std::string failed = row.failed.size() == 1 ? inQuotes(row.failed[0].substr(row.failed[0].find('/') + 1))
                                                      : counted(row.failed.size(), "rule");
    const QString remark = row.failed.empty() ? "" : "on " + qs(failed);
    return {markOf(row.verdict) + " " + shown,
            colourOf(row.verdict),
            isPick ? "PICK" : remark,
            colours().muted,
            Qt::AlignLeft,
            isPick};
}

/// What a row is about comes before what the report calls it.
CellText nameText(const Row& row, const RowTexts* texts, const Names& marks) {
    if (texts == nullptr || (texts->name.empty() && texts->keywords.empty())) {
        return {qs(row.name), colours().text, qs(joined(marks)), colours().warn};
    }
    const std::string more = marks.empty() && !texts->name.empty() ? texts->keywordsInLine() : joined(marks);
    return {qs(texts->name.empty() ? texts->keywordsInLine() : texts->name).simplified(), colours().text,
            qs(row.name + (more.empty() ? "" : " · " + more)), marks.empty() ? colours().muted : colours().warn};
}

CellText cellTextAt(const ReportModel& model, const QModelIndex& index) {
    const Row& row = model.rowAt(index.row());
    const QString shown = index.data().toString();
    if (index.column() == ReportModel::NameColumn) {
        return nameText(row, model.textsOf(row), model.marksOf(row));
    }
    if (index.column() == ReportModel::VerdictColumn) {
        return verdictText(row, shown, model.isPick(row));
    }
    if (row.values.empty()) {
        return {shown, colours().muted};
    }
    CellText text{shown, colours().text, "", colours().muted, Qt::AlignRight};
    if (const auto change = model.changeAt(index)) {
        text.remark = model.changeInWords(*change, index.column());
        if (change->standing == Change::Standing::Better || change->standing == Change::Standing::Worse) {
            text.remarkColour = change->standing == Change::Standing::Better ? colours().pass : colours().fail;
        }
    }
    return text;
}

} // namespace

void ReportDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const bool isCurrent = model_.rowAt(index.row()).verdict == Verdict::Current;
    const bool selected = option.state.testFlag(QStyle::State_Selected);
    painter->save();
    painter->fillRect(option.rect, selected ? colours().selection : (isCurrent ? colours().window : colours().surface));
    painter->fillRect(QRect(option.rect.bottomLeft(), option.rect.bottomRight()), colours().border);
    if (selected && index.column() == 0 && option.widget != nullptr && option.widget->hasFocus()) {
        painter->fillRect(QRect(option.rect.topLeft(), QSize(3, option.rect.height())), colours().accent);
    }
    CellText text = cellTextAt(model_, index);
    QRect first = option.rect.adjusted(padding, 0, -padding, 0);
    QRect second = first;
    // Among rows of texts, a figure has nothing under it, and stands in the middle.
    if (model_.hasDeltas() || (model_.hasTwoLines() && !text.remark.isEmpty())) {
        first.setBottom(first.center().y() + 1);
        first.setTop(first.bottom() - option.fontMetrics.height());
        second.setTop(first.bottom());
        second.setHeight(option.fontMetrics.height());
        if (index.column() >= ReportModel::FirstValueColumn && model_.rowAt(index.row()).values.empty()) {
            text = wrapped(text, option.fontMetrics, first.width());
        }
    } else {
        second.setLeft(first.left() + option.fontMetrics.horizontalAdvance(text.main) + padding);
    }
    QFont font = option.font;
    font.setWeight(index.column() == ReportModel::NameColumn ? QFont::Medium : QFont::Normal);
    if (index.column() == ReportModel::NameColumn && text.main == index.data().toString() &&
        QFontMetrics(font).horizontalAdvance(text.main) > first.width()) {
        QStringList names;
        for (int line = 0; line < model_.rowCount(); ++line) {
            names << qs(model_.rowAt(line).name);
        }
        text.main = shortenedAmong(text.main, names, QFontMetrics(font), first.width());
    }
    drawCellLine(*painter, first, font, text.main, text.mainColour, text.side);
    font.setWeight(QFont::Normal);
    font.setPointSizeF(font.pointSizeF() - 1);
    if (isCurrent && model_.hasDeltas()) {
        // CURRENT has no changes, so its rule runs under the whole row. Each cell paints its own part.
        Names said = model_.marksOf(model_.rowAt(index.row()));
        said.push_back(model_.rowAt(index.row()).description);
        painter->setClipRect(option.rect);
        drawCellLine(*painter, {padding, second.top(), table_.viewport()->width() - 2 * padding, second.height()}, font,
                     qs(joined(said, " · ")), colours().muted, Qt::AlignLeft);
    } else if (text.isBadge) {
        drawBadge(*painter, second, font, text.remark);
    } else {
        drawCellLine(*painter, second, font, text.remark, text.remarkColour, text.side);
    }
    painter->restore();
}

QSize ReportDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    if (index.column() >= ReportModel::FirstValueColumn && model_.rowAt(index.row()).values.empty()) {
        return {}; // a reason spans the columns, and must not widen the first
    }
    constexpr int widest = 220;
    const CellText text = cellTextAt(model_, index);
    const int main = option.fontMetrics.horizontalAdvance(text.main) * 21 / 20;
    // A change may gain its mark later.
    const bool unmarked = text.remark.startsWith("−") || text.remark.startsWith("+");
    const int remark = option.fontMetrics.horizontalAdvance((unmarked ? "✓ " : "") + text.remark) * 19 / 20;
    return {
        std::min(widest, model_.hasTwoLines() ? std::max(main, remark) : main + remark + (remark > 0 ? padding : 0)) +
            2 * padding + 2,
        0};
}

} // namespace gatehouse::ui
