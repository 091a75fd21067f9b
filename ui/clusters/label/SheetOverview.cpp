#include "ui/clusters/label/SheetOverview.h"

#include "ui/base/Controls.h"
#include "ui/base/Theme.h"

#include <QHelpEvent>
#include <QMouseEvent>
#include <QPaintEvent>
#include <QPainter>
#include <QResizeEvent>
#include <QToolTip>

namespace gatehouse::ui {
namespace {

constexpr int cellHeight = 24;
constexpr double narrowestWithDigit = 13;
constexpr double widestCell = 56;
constexpr std::size_t mostCellRows = 3;

} // namespace

SheetOverview::SheetOverview(const LabelSession& labelling, std::function<void(std::size_t)> chosen)
    : labelling_(labelling), chosen_(std::move(chosen)) {
    setObjectName("sheetOverview");
    setAccessibleName("Overview of the sheet");
    setCursor(Qt::PointingHandCursor);
    setFixedHeight(cellHeight);
    connect(&labelling, &LabelSession::stateChanged, this, qOverload<>(&QWidget::update));
}

void SheetOverview::setCurrent(std::size_t position) {
    current_ = position;
    update();
}

void SheetOverview::setMatches(std::vector<std::size_t> positions) {
    matches_ = std::move(positions);
    update();
}

std::size_t SheetOverview::cellsToARow() const {
    const std::size_t cells = labelling_.sheet().clusters.size();
    const auto fitting = static_cast<std::size_t>(std::max(1.0, width() / narrowestWithDigit));
    const std::size_t rows = std::min(mostCellRows, (cells + fitting - 1) / fitting);
    return (cells + rows - 1) / rows;
}

QRectF SheetOverview::cellAt(std::size_t position) const {
    const std::size_t across = cellsToARow();
    const double step = std::min(widestCell, width() / static_cast<double>(across));
    const std::size_t line = position / across;
    return {static_cast<double>(position % across) * step, static_cast<double>(line * cellHeight), step, cellHeight};
}

std::optional<std::size_t> SheetOverview::positionAt(QPointF point) const {
    for (std::size_t position = 0; position < labelling_.sheet().clusters.size(); ++position) {
        if (cellAt(position).contains(point)) {
            return position;
        }
    }
    return std::nullopt;
}

void SheetOverview::resizeEvent(QResizeEvent* /*event*/) {
    setFixedHeight(qRound(cellAt(labelling_.sheet().clusters.size() - 1).bottom()));
}

void SheetOverview::mousePressEvent(QMouseEvent* event) {
    if (const auto position = positionAt(event->position())) {
        chosen_(*position);
    }
}

bool SheetOverview::event(QEvent* event) {
    const auto* help = event->type() == QEvent::ToolTip ? dynamic_cast<QHelpEvent*>(event) : nullptr;
    if (const auto position = help != nullptr ? positionAt(help->pos()) : std::nullopt) {
        const clusters::Label given = labelling_.labelAt(*position);
        const std::string text = fmt::format("{}: {}{}{}{}", labelling_.sheet().clusters[*position].id,
                                             given.value ? std::to_string(*given.value) + " " + given.name : "no label",
                                             given.lacksName() ? "(no name yet)" : "", given.flagged ? "\nFlagged" : "",
                                             given.note.empty() ? "" : "\n" + given.note);
        QToolTip::showText(help->globalPos(), tooltipOf(qs(text)), this);
        return true;
    }
    return QWidget::event(event);
}

void SheetOverview::paintEvent(QPaintEvent* /*event*/) {
    const Colours& c = colours();
    const std::array fills{c.border, c.selection, c.accent};
    const std::array inks{c.muted, c.text, c.onAccent};
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.85);
    painter.setFont(small);
    const auto& sheet = labelling_.sheet().clusters;
    for (std::size_t position = 0; position < sheet.size(); ++position) {
        const auto found = labelling_.saved().find(sheet[position].id);
        const clusters::Label given = found == labelling_.saved().end() ? clusters::Label{} : found->second;
        const QRectF slot = cellAt(position);
        const bool roomy = slot.width() >= narrowestWithDigit;
        const QRectF cell = slot.adjusted(roomy ? 1.5 : 0, 2.5, roomy ? -1.5 : 0, -4.5);
        const QColor edge = position == current_ ? c.text : (given.lacksName() ? c.warn : c.control);
        painter.setPen(QPen(edge, edge == c.control ? 1 : 2));
        painter.setBrush(given.value ? fills.at(*given.value) : c.surface);
        painter.drawRoundedRect(cell, 3, 3);
        if (given.value && roomy) {
            painter.setPen(inks.at(*given.value));
            painter.drawText(cell, Qt::AlignCenter, QString::number(*given.value));
        }
        if (given.flagged) {
            painter.setPen(QPen(c.surface, 1));
            painter.setBrush(c.fail);
            painter.drawEllipse(cell.topRight() + QPointF(-2, 1), 3.5, 3.5);
        }
        if (std::ranges::binary_search(matches_, position)) {
            painter.fillRect(QRectF(cell.left(), slot.bottom() - 2.5, cell.width(), 2.5), c.warn);
        }
    }
}

} // namespace gatehouse::ui
