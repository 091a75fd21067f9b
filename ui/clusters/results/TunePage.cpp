#include "ui/clusters/results/TunePage.h"

#include "core/clusters/results/RoundResult.h"
#include "core/clusters/tuning/Tune.h"
#include "ui/clusters/method/MethodDialog.h"
#include "ui/clusters/results/LabelPlots.h"

#include <QAbstractItemView>
#include <QSplitter>

namespace gatehouse::ui {
namespace {

bool awaitsLabels(const clusters::TuningSpec& search, const Snapshot& snapshot) {
    return snapshot.report &&
           std::ranges::any_of(clusters::roundResultsOf(*snapshot.report), [&](const clusters::RoundResult& result) {
               return result.isSealed() && contains(search.rounds, result.name);
           });
}

} // namespace

TunePage::TunePage(Session& session) : Page(session) {
    nameControl(chooser_, "search", "Search");
    chooser_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    advice_->document()->setDocumentMargin(2);
    table_->setSelectionBehavior(QAbstractItemView::SelectRows);
    QWidget* words =
        framed(column({headline_, advice_, boxed(row({validate_, again_, nullptr}))}, 10), "", {18, 14, 18, 14});
    QHBoxLayout* upper = row({growing(words), growing(chart_)}, 0);
    QSplitter* split = splitter(framed(upper, "surface", {}), table_, {330, 270}, Qt::Vertical);
    unsearched_ = new EmptyState(split, table_);
    QHBoxLayout* top =
        row({label("Search"), chooser_, growing(objective_), methodButton(session, clusters::MethodStep::Tune)}, 10);
    empty_ = new EmptyState(boxed(column({framed(top, "header", {16, 8, 16, 8}), growing(unsearched_)}, 0)), chooser_);
    fillWith(this, empty_);
    connect(chooser_, &QComboBox::activated, this, &TunePage::showSearch);
    connect(table_, &QTableWidget::currentCellChanged, this, &TunePage::showChoice);
    connect(again_, &QPushButton::clicked, this, &TunePage::runSearch);
    connect(validate_, &QPushButton::clicked, this, [this] {
        startMethodStep(this, this->session(), clusters::MethodStep::Validate,
                        {{"gate", clusters::tunedGateOffer(current().name, table_->currentRow())},
                         {"success", std::to_string(tuned_->level)}});
    });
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
    const std::size_t before = searches_.size();
    tuned_.reset();
    searches_ = clusters::frozenPlanOf(snapshot().study).tuning;
    if (searches_.empty()) {
        empty_->showMessage("No gate has been tuned", "A search finds the cuts that agree best with a round's labels.",
                            "Tune a gate…", [this] { startMethodStep(this, session(), clusters::MethodStep::Tune); });
        return;
    }
    chooser_->clear();
    for (const clusters::TuningSpec& search : searches_) {
        chooser_->addItem(qs(search.name));
    }
    chooser_->setCurrentText(before == searches_.size() ? chosen : qs(searches_.back().name));
    showSearch();
}

void TunePage::showSearch() {
    objective_->setText(
        qs(fmt::format("Looks for {}, on the labels of {}.", current().objective.text(), joined(current().rounds))));
    tuned_ = clusters::recordedTuning(snapshot().study, current().name);
    if (!tuned_ && awaitsLabels(current(), snapshot())) {
        unsearched_->showMessage("This search waits for its labels", "It can run once its rounds are unblinded.",
                                 "Go to labelling", [this] { emit session().pageWanted(PageId::Label); });
        return;
    }
    if (!tuned_) {
        unsearched_->showMessage(
            "This search has not been run",
            "Running it spends its rounds' labels: they can never validate a later gate on the same signals.",
            "Run the search", [this] { runSearch(); });
        return;
    }
    unsearched_->showContent();
    headline_->setText(qs(tuned_->headline()));
    Names lines = tuned_->advice;
    for (const std::string& rule : tuned_->leaders.empty() ? Names{} : tuned_->leaders.front().rules) {
        const std::string signal = parseComparison(rule).name;
        if (const std::string meaning = clusters::meaningOfValue(signal); !meaning.empty()) {
            addOnce(lines, fmt::format("{}: {}", signal, meaning));
        }
    }
    Html points;
    for (const std::string& point : lines) {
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
        validate_->setEnabled(rank >= 0 && rank < std::ssize(tuned_->leaders));
        validate_->setText(validate_->isEnabled() && rank > 0 ? QString("Validate gate %1…").arg(rank + 1)
                                                              : "Validate this gate…");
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

} // namespace gatehouse::ui
