#include "ui/newstudy/MatchView.h"

#include "ui/base/Theme.h"

#include <QEvent>
#include <QHeaderView>

namespace gatehouse::ui {
namespace {

QColor inkOfCell(const MatchCell& cell) {
    using State = MatchCell::State;
    return cell.state == State::Whole ? colours().pass
                                      : (cell.state == State::Nearly ? colours().warn : colours().fail);
}

Html idMarkup(const char* side, const ShownId& id) {
    return id.empty() ? Html()
                      : Html("<tr><td class=muted width=130>{}</td><td>{}<b class=fail>{}</b>{}</td></tr>", side,
                             id.before, id.differing, id.after);
}

} // namespace

MatchView::MatchView() {
    nameControl(cells_, "matches", "Matched rows, by system and dataset");
    cells_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    styleAsList(cells_);
    setRole(cells_, "heat");
    cells_->setSelectionBehavior(QAbstractItemView::SelectItems);
    cells_->setSelectionMode(QAbstractItemView::SingleSelection);
    cells_->verticalHeader()->show();
    cells_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 10);
    cells_->verticalHeader()->setMaximumWidth(220);
    cells_->setCornerButtonEnabled(false);
    detail_->setFixedHeight(9 * fontMetrics().height());
    setLayout(column({framed(column({headline_}), "surface", {12, 10, 12, 4}), growing(cells_),
                      framed(column({detail_}), "footer", {0, 1, 0, 0})},
                     0));
    connect(cells_, &QTableWidget::currentCellChanged, this, &MatchView::showCell);
}

void MatchView::present(const MatchMatrix& matches) {
    const int line = cells_->currentRow();
    const int place = cells_->currentColumn();
    cells_->setRowCount(0);
    matches_ = matches;
    fill();
    const auto needsMending = [this](int s, int d) {
        return cells_->item(s, d) != nullptr &&
               matches_.needsMending(static_cast<std::size_t>(s), static_cast<std::size_t>(d));
    };
    for (int cell = cells_->rowCount() * cells_->columnCount() - 1; cell >= 0; --cell) {
        if (needsMending(cell / cells_->columnCount(), cell % cells_->columnCount())) {
            const QSignalBlocker quiet(cells_);
            cells_->setCurrentCell(cell / cells_->columnCount(), cell % cells_->columnCount());
        }
    }
    if (line >= 0 && place >= 0 && line < cells_->rowCount() && place < cells_->columnCount() &&
        needsMending(line, place)) {
        cells_->setCurrentCell(line, place);
    }
    showCell();
}

void MatchView::fill() {
    headline_->setText(qs(matches_.headline()));
    cells_->setRowCount(static_cast<int>(matches_.systems.size()));
    cells_->setColumnCount(static_cast<int>(matches_.datasets.size()));
    for (int s = 0; const MatchMatrix::Line& system : matches_.systems) {
        cells_->setVerticalHeaderItem(s, new QTableWidgetItem(qs(system.name)));
        for (int d = 0; const MatchCell& cell : system.cells) {
            const bool isLeftOut = matches_.datasets[static_cast<std::size_t>(d)].isLeftOut;
            auto* item = new QTableWidgetItem(qs(cell.text()));
            item->setTextAlignment(Qt::AlignCenter);
            item->setForeground(isLeftOut ? colours().faint : inkOfCell(cell));
            item->setToolTip(tooltipOf(qs(cell.file)));
            cells_->setItem(s, d++, item);
        }
        ++s;
    }
    int widest = 0;
    for (int d = 0; const MatchMatrix::Column& dataset : matches_.datasets) {
        const QString rows = qs(dataset.isLeftOut ? "left out" : counted(dataset.rows, "row"));
        cells_->setHorizontalHeaderItem(d++, new QTableWidgetItem(qs(dataset.name) + "\n" + rows));
        widest = std::max(
            {widest, fontMetrics().horizontalAdvance(qs(dataset.name)), fontMetrics().horizontalAdvance(rows)});
    }
    cells_->horizontalHeader()->setMinimumSectionSize(widest + 16);
    cells_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
}

void MatchView::showCell() {
    Html page;
    if (const QTableWidgetItem* item = cells_->currentItem()) {
        const auto s = static_cast<std::size_t>(item->row());
        const auto d = static_cast<std::size_t>(item->column());
        const MatchCell& cell = matches_.systems[s].cells[d];
        page = Html("<p>{}</p>", matches_.cellInWords(s, d));
        if (!cell.mend.empty()) {
            page +=
                Html("<table cellspacing=0 cellpadding=0>{}{}</table><p style='margin-top: 6px'>{}</p>",
                     idMarkup("Only in the key", cell.inKey), idMarkup("Only in the scores", cell.inScores), cell.mend);
        }
    }
    for (const std::string& note : matches_.notes) {
        page += Html("<p class=muted>{}</p>", note);
    }
    detail_->present(page.empty() ? Html("<p class=muted>Each cell counts the dataset's rows that are found in a "
                                         "file. Choose one to see which.</p>")
                                  : page);
}

void MatchView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        present(MatchMatrix(matches_));
    }
    QWidget::changeEvent(event);
}

} // namespace gatehouse::ui
