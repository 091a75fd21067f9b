#include "ui/history/HistoryView.h"

#include "core/catalog/Kinds.h"
#include "ui/base/Dialogs.h"
#include "ui/base/Theme.h"

#include <QCoreApplication>
#include <QEvent>
#include <QHeaderView>
#include <QTimer>

namespace gatehouse::ui {
namespace {

constexpr int lineHeight = 28;

QWidget* historyCard(const QString& heading, QTableWidget* table, const char* name) {
    nameControl(table, name, heading);
    styleAsList(table);
    setRole(table, "rows");
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->verticalHeader()->hide();
    table->verticalHeader()->setDefaultSectionSize(lineHeight);
    table->horizontalHeader()->setHighlightSections(false);
    QWidget* card = framed(column({framed(row({label(heading, "heading")}), "", {8, 0, 0, 0}), growing(table)}, 2),
                           "card", {8, 10, 8, 8});
    card->hide();
    return card;
}

void fillTable(QTableWidget& table, const TextTable& text, int widest) {
    table.clear();
    table.setColumnCount(static_cast<int>(text.numeric.size()));
    table.setRowCount(static_cast<int>(text.lines.size()) - 1);
    for (std::size_t field = 0; field < text.numeric.size(); ++field) {
        const int place = static_cast<int>(field);
        for (std::size_t line = 0; line < text.lines.size(); ++line) {
            auto* item = new QTableWidgetItem(qs(text.lines[line][field]));
            item->setTextAlignment(Qt::AlignVCenter | (text.numeric[field] ? Qt::AlignRight : Qt::AlignLeft));
            item->setToolTip(item->text().isEmpty() ? "" : tooltipOf(item->text()));
            line == 0 ? table.setHorizontalHeaderItem(place, item)
                      : table.setItem(static_cast<int>(line) - 1, place, item);
        }
        table.resizeColumnToContents(place);
        table.setColumnWidth(place, std::min(table.columnWidth(place) + 8, widest));
    }
}

void fitLines(QTableWidget& table, int lines) {
    table.setFixedHeight(table.horizontalHeader()->sizeHint().height() + lines * lineHeight + 2);
}

} // namespace

HistoryView::HistoryView(const Path& folder) {
    QPushButton* other = button("Another folder…", "historyFolder");
    QPushButton* close = button("Close", "closeHistory");
    studiesCard_ = historyCard("Studies, and CURRENT before → after each ruling", studies_, "historyStudies");
    waitsCard_ = historyCard("Waiting", waits_, "historyWaits");
    wearCard_ = historyCard("Wear", wear_, "historyWear");
    studies_->horizontalHeader()->setStretchLastSection(true);
    wear_->setSelectionMode(QAbstractItemView::NoSelection);
    place_->setMinimumWidth(1);
    QVBoxLayout* body = column({boxed(column({answer_, more_}, 4)), growing(studiesCard_, 1000),
                                boxed(row({growing(waitsCard_, 3), growing(wearCard_, 2)}, 12)), nullptr},
                               12);
    setLayout(
        column({framed(row({label("History", "heading"), growing(place_)}, 14), "header", {18, 13, 18, 13}), banner_,
                growing(framed(body, "", {18, 14, 18, 14})), framed(row({other, nullptr, close, open_}), "footer")},
               0));
    setFocusProxy(other);

    connect(other, &QPushButton::clicked, this, [this] {
        choosePath(this, Choose::Folder, "Choose the folder that holds your studies", qs(history_.folder.string()), {},
                   [this](const Path& chosen) { read(chosen); });
    });
    connect(close, &QPushButton::clicked, this, &HistoryView::closed);
    connect(open_, &QPushButton::clicked, this, [this] { openStudyIn(*studies_); });
    for (QTableWidget* table : {studies_, waits_}) {
        connect(table, &QTableWidget::activated, this, [this, table] { openStudyIn(*table); });
    }
    // One selection, so that Open opens the study that was last pointed at.
    connect(waits_, &QTableWidget::itemSelectionChanged, this, [this] {
        const auto chosen = waits_->selectedItems();
        if (const Standing* study =
                chosen.empty() ? nullptr : findNamed(history_.studies, chosen[0]->text().toStdString())) {
            const QSignalBlocker quiet(studies_);
            studies_->selectRow(static_cast<int>(study - history_.studies.data()));
        }
    });
    connect(studies_, &QTableWidget::itemSelectionChanged, waits_, &QTableWidget::clearSelection);
    connect(&reader_, &Worker::failed, this, [this](const Problems& problems) {
        answer_->setText("That folder cannot be read.");
        banner_->present(problems);
    });
    read(folder);
}

void HistoryView::read(const Path& folder) {
    history_ = {folder};
    present();
    banner_->hide();
    answer_->setText("Reading the ledgers…");
    more_->clear();
    reader_.start([folder](Job& job) { return readHistory(folder, kindOf, job); },
                  [this](FolderHistory history) {
                      history_ = std::move(history);
                      present();
                      studies_->setFocus();
                  });
}

void HistoryView::present() {
    constexpr std::size_t mostCells = 24;
    constexpr int outcomeColumn = 4;
    const Names sentences = historyInWords(history_);
    place_->setText(qs(history_.folder.string()));
    answer_->setText(qs(sentences.front()));
    more_->setText(qs(joined(std::span(sentences).subspan(1), " ")));

    fillTable(*studies_, studiesTable(history_, mostCells), 300);
    for (int line = 0; line < studies_->rowCount(); ++line) {
        const Standing& study = history_.studies[static_cast<std::size_t>(line)];
        QTableWidgetItem* outcome = studies_->item(line, outcomeColumn);
        if (!study.ruling) {
            outcome->setForeground(study.damage.empty() ? colours().muted : colours().fail);
        } else if (!study.ruling->reason.empty()) {
            outcome->setToolTip(tooltipOf(outcome->text() + "\nReason: " + qs(study.ruling->reason)));
        }
    }
    fillTable(*waits_, waitsTable(history_), 170);
    fillTable(*wear_, wearTable(history_), 170);
    waits_->horizontalHeader()->setSectionResizeMode(1, QHeaderView::Stretch);
    wear_->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    for (QTableWidget* table : {waits_, wear_}) {
        fitLines(*table, std::min(4, std::max(waits_->rowCount(), wear_->rowCount())));
    }
    studiesCard_->setVisible(studies_->rowCount() > 0);
    waitsCard_->setVisible(waits_->rowCount() > 0);
    wearCard_->setVisible(wear_->rowCount() > 0);
    open_->setEnabled(studies_->rowCount() > 0);
    studies_->selectRow(studies_->rowCount() - 1);
    QTimer::singleShot(0, this, [this] { // once the cards have their heights
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        studies_->scrollToBottom();
    });
}

void HistoryView::openStudyIn(const QTableWidget& table) {
    if (const QTableWidgetItem* name = table.item(table.currentRow(), 0)) {
        emit studyWanted(qs((history_.folder / name->text().toStdString()).string()));
    }
}

void HistoryView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange && !history_.studies.empty()) {
        present(); // the outcomes' colours
    }
    View::changeEvent(event);
}

} // namespace gatehouse::ui
