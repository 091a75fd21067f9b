#include "ui/clusters/results/ResultsPage.h"

#include "core/clusters/steps/Unblind.h"
#include "ui/base/Controls.h"
#include "ui/clusters/label/LabelPage.h"
#include "ui/clusters/results/LabelPlots.h"

#include <QSplitter>
#include <QTabWidget>

namespace gatehouse::ui {
namespace {

constexpr int firstFigureColumn = 2;

} // namespace

ResultsPage::ResultsPage(Session& session)
    : Page(session), spotCheck_(new SpotCheck(session)), empty_(new EmptyState(stack_)) {
    nameControl(chooser_, "resultsRound", "Round");
    chooser_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    verdict_->setObjectName("roundVerdict");
    QHBoxLayout* top = row({label("Round"), chooser_, verdict_}, 10);
    top->setStretch(2, 1);
    QSplitter* across = splitter(tabs(), inspector_, {820, 300});
    across->setStretchFactor(0, 1);
    QSplitter* down = splitter(across, spotCheck_, {310, 270}, Qt::Vertical);
    QVBoxLayout* content = column({framed(top, "header", {16, 8, 16, 8}), down}, 0);
    content->setStretch(1, 1);
    stack_->addWidget(boxed(content));
    fillWith(this, empty_);
    stack_->setFocusProxy(table_);
    connect(chooser_, &QComboBox::activated, this, [this] { showRound(std::nullopt); });
    connect(table_, &QTableWidget::currentCellChanged, this, &ResultsPage::showBehind);
    connect(signal_, &QComboBox::activated, this, &ResultsPage::showSignal);
    chart_->clicked = [this](const std::string& row) {
        spotCheck_->present(current().name, clustersBehind(current(), "pooled.all.accepted"), "the chart");
        spotCheck_->select(row);
    };
}

QWidget* ResultsPage::tabs() {
    nameControl(signal_, "signal", "Signal");
    signal_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    checker_->setFixedWidth(160);
    QPushButton* check = button("Relabel a sample blind", "checkSample");
    connect(check, &QPushButton::clicked, this, &ResultsPage::startCheck);
    checkBar_ = framed(row({checker_, check, nullptr}), "footer", {16, 6, 16, 6});
    tabs_->setObjectName("resultTabs");
    tabs_->addTab(table_, "Gates");
    QHBoxLayout* plotted = row({framed(column({signal_, nullptr}), "", {10, 10, 6, 0}), chart_}, 0);
    plotted->setStretch(1, 1);
    tabs_->addTab(framed(plotted, "surface", {}), "Signals by label");
    tabs_->addTab(boxed(column({readers_, checkBar_}, 0)), "Readers");
    tabs_->widget(1)->setFocusProxy(signal_);
    tabs_->widget(2)->setFocusProxy(readers_);
    connect(tabs_, &QTabWidget::currentChanged, this, [this] { stack_->setFocusProxy(tabs_->currentWidget()); });
    return tabs_;
}

void ResultsPage::refresh() {
    if (check_ != nullptr || !empty_->showIfLocked(session())) {
        return;
    }
    const QString chosen = chooser_->currentText();
    const std::size_t before = results_.size();
    const QPoint cell(table_->currentColumn(), table_->currentRow());
    results_ = clusters::roundResultsOf(*snapshot().report);
    const bool any = !results_.empty();
    std::erase_if(results_, [](const clusters::RoundResult& result) { return result.isSealed(); });
    if (results_.empty()) {
        empty_->showMessage(any ? "Nothing is unblinded yet" : "This plan has no round",
                            "Results compare each gate's verdicts with labels. They appear when a round is unblinded.",
                            any ? "Go to labelling" : "Open the plan",
                            [this, any] { emit session().pageWanted(any ? PageId::Label : PageId::Plan); });
        return;
    }
    chooser_->clear();
    for (const clusters::RoundResult& result : results_) {
        chooser_->addItem(qs(result.name));
    }
    const int kept = before == results_.size() ? chooser_->findText(chosen) : -1;
    chooser_->setCurrentIndex(kept >= 0 ? kept : chooser_->count() - 1);
    showRound(kept >= 0 ? std::optional(cell) : std::nullopt);
}

void ResultsPage::showRound(std::optional<QPoint> cell) {
    const QSignalBlocker meanwhile(table_);
    const clusters::RoundResult& result = current();
    verdict_->setText(markOf(result.row.verdict) + " " + qs(verdictsInWords(result)));
    setRole(verdict_, roleOf(result.row.verdict));
    inspector_->inspect(&result.row);
    table_->present(resultsTable(result));
    const QString chosen = signal_->count() > 0 ? signal_->currentText() : "S1";
    signal_->clear();
    for (std::size_t i = 0; !result.entries.empty() && i < result.entries.front().values.size(); ++i) {
        signal_->addItem(qs(result.entries.front().values.name(i)));
    }
    signal_->setCurrentText(chosen);
    table_->setCurrentCell(cell && cell->y() < table_->rowCount() ? cell->y() : 0,
                           cell && cell->x() < table_->columnCount() ? cell->x() : firstFigureColumn);
    showBehind();
    showSignal();
    showReaders();
}

void ResultsPage::showBehind() {
    const int line = table_->currentRow();
    if (line < 0) {
        spotCheck_->present({}, {}, "no number");
        return;
    }
    const clusters::RoundResult& result = current();
    const std::string name = fmt::format(
        "{}.{}.{}", result.scopes.at(line / result.gates.size()).name, result.gates.at(line % result.gates.size()),
        table_->horizontalHeaderItem(std::max(firstFigureColumn, table_->currentColumn()))->text().toStdString());
    spotCheck_->present(result.name, clustersBehind(result, name), qs(name));
}

void ResultsPage::showSignal() {
    const std::string signal = signal_->currentText().toStdString();
    signal_->setToolTip(tooltipOf(qs(clusters::meaningOfValue(signal.empty() ? "size" : signal))));
    chart_->present(current().entries.empty() ? Plot{.message = "This round lists no clusters."}
                                              : signalByLabel(current(), signal));
}

void ResultsPage::showReaders() {
    const auto present = [this](const Names& checks) {
        QString markup;
        for (const auto& [name, figure] : agreementFigures(current())) {
            markup += "<p><b>" + html(name) + "</b>: " + html(figure) + "<br><span class=muted>" +
                      html(clusters::meaningOfValue(name)) + "</span></p>";
        }
        for (const std::string& gap : current().agreementGaps) {
            markup += "<p>" + html(gap) + "</p>";
        }
        markup += markup.isEmpty()
                      ? "<p class=muted>Agreement needs two readers, and consistency needs a round with repeats.</p>"
                      : "";
        for (const std::string& line : checks) {
            markup += "<p>" + html(line) + "</p>";
        }
        readers_->present(markup);
    };
    present({});
    checkBar_->setVisible(current().status == "unblinded");
    checksReader_.start([snapshot = session().snapshot(),
                         round = current().name](Job&) { return clusters::checksInWords(snapshot->study, round); },
                        present);
}

void ResultsPage::startCheck() {
    session().act(
        "Drawing a sample",
        [folder = session().folder(), round = current().name, person = checker_->text().toStdString()](Job& job) {
            return assignmentFor(folder, round, clusters::Pass::Check, person, job);
        },
        [this](Assignment assignment) {
            check_ = new LabelView(std::move(assignment), "Back to the results");
            stack_->setCurrentIndex(stack_->addWidget(check_));
            stack_->setFocusProxy(check_);
            check_->setFocus();
            check_->onLeaving([this] {
                std::exchange(check_, nullptr)->deleteLater();
                stack_->setCurrentIndex(0);
                stack_->setFocusProxy(tabs_->currentWidget());
                stack_->setFocus();
                refresh();
            });
        });
}

} // namespace gatehouse::ui
