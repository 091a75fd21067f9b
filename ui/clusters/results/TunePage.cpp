#include "ui/clusters/results/TunePage.h"

#include "core/clusters/tuning/Tune.h"
#include "ui/clusters/results/LabelPlots.h"

#include <QAbstractItemView>
#include <QSplitter>

namespace gatehouse::ui {

TunePage::TunePage(Session& session) : Page(session) {
    nameControl(chooser_, "search", "Search");
    chooser_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    advice_->document()->setDocumentMargin(2);
    table_->setSelectionBehavior(QAbstractItemView::SelectRows);
    QWidget* words =
        framed(column({headline_, advice_, boxed(row({propose_, again_, nullptr}))}, 10), "", {18, 14, 18, 14});
    QHBoxLayout* upper = row({growing(words), growing(chart_)}, 0);
    QSplitter* split = splitter(framed(upper, "surface", {}), table_, {290, 310}, Qt::Vertical);
    unsearched_ = new EmptyState(split, table_);
    QHBoxLayout* top = row({label("Search"), chooser_, growing(objective_)}, 10);
    empty_ = new EmptyState(boxed(column({framed(top, "header", {16, 8, 16, 8}), growing(unsearched_)}, 0)), chooser_);
    fillWith(this, empty_);
    connect(chooser_, &QComboBox::activated, this, &TunePage::showSearch);
    connect(table_, &QTableWidget::currentCellChanged, this, &TunePage::showChoice);
    connect(again_, &QPushButton::clicked, this, &TunePage::runSearch);
    connect(propose_, &QPushButton::clicked, this, &TunePage::propose);
    chart_->clicked = [this](const std::string& rank) {
        if (!rank.empty()) {
            table_->selectRow(std::stoi(rank));
        }
    };
}

void TunePage::refresh() {
    if (!empty_->showIfLocked(session())) {
        return;
    }
    const QString chosen = chooser_->currentText();
    tuned_.reset();
    searches_ = clusters::frozenPlanOf(snapshot().study).tuning;
    if (searches_.empty()) {
        empty_->showMessage(
            "This plan declares no search",
            R"(A search finds a gate's cuts from a round's labels. Declare it under "tuning", and freeze it before it runs.)",
            "Open the plan", [this] { emit session().pageWanted(PageId::Plan); });
        return;
    }
    chooser_->clear();
    for (const clusters::TuningSpec& search : searches_) {
        chooser_->addItem(qs(search.name));
    }
    chooser_->setCurrentText(chosen);
    showSearch();
}

void TunePage::showSearch() {
    objective_->setText(
        qs(fmt::format("Looks for {}, on the labels of {}.", current().objective.text(), joined(current().rounds))));
    tuned_ = clusters::recordedTuning(snapshot().study, current().name);
    if (!tuned_) {
        unsearched_->showMessage(
            "This search has not been run",
            "Running it spends its rounds' labels: they can never validate a later gate on the same signals.",
            "Run the search", [this] { runSearch(); });
        return;
    }
    unsearched_->showContent();
    headline_->setText(qs(tuned_->headline()));
    Html points;
    for (const std::string& point : tuned_->advice) {
        points += Html("<tr><td width=14 class=muted>•</td><td>{}</td></tr>", point);
    }
    advice_->present(Html("<table>{}</table>", points));
    table_->present(tuned_->table());
    table_->selectRow(0);
    showChoice();
}

void TunePage::showChoice() {
    if (tuned_) {
        const int rank = table_->currentRow();
        propose_->setEnabled(rank >= 0 && rank < std::ssize(tuned_->leaders));
        propose_->setText(propose_->isEnabled() && rank > 0 ? QString("Propose gate %1").arg(rank + 1)
                                                            : "Propose this gate");
        chart_->present(precisionAgainstRecall(*tuned_, current().objective, rank));
    }
}

void TunePage::runSearch() {
    session().act(
        "Searching",
        [folder = session().folder(), search = current().name](Job& job) {
            return clusters::tune(folder, search, job).labelled;
        },
        [](std::size_t) {});
}

void TunePage::propose() {
    session().act(
        "Proposing the gate",
        [folder = session().folder(), search = current().name, rank = table_->currentRow()](Job&) {
            return clusters::proposeGate(folder, search, rank);
        },
        [session = &session()](const std::string& gate) {
            emit session->pageWanted(PageId::Plan);
            emit session->notified(notice(
                fmt::format("The gate {} is in the plan. Add a fresh round for it, and freeze the amendment.", gate)));
        });
}

} // namespace gatehouse::ui
