#include "ui/clusters/results/ResultsPage.h"

#include "core/clusters/actions/Unblind.h"
#include "core/clusters/method/Opening.h"
#include "ui/clusters/label/LabelPage.h"
#include "ui/clusters/method/MethodDialog.h"
#include "ui/clusters/results/LabelPlots.h"

#include <QSplitter>

namespace gatehouse::ui {

ResultsPage::ResultsPage(Session& session)
    : Page(session), spotCheck_(new SpotCheck(session)), empty_(new EmptyState(stack_)) {
    nameControl(chooser_, "resultsRound", "Round");
    chooser_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    QHBoxLayout* top = row({label("Round"), chooser_, growing(verdict_)}, 10);
    for (const auto step : {clusters::MethodStep::Tune, clusters::MethodStep::Validate, clusters::MethodStep::Recover,
                            clusters::MethodStep::Adopt}) {
        top->addWidget(steps_[step] = methodButton(session, step));
    }
    QSplitter* across = splitter(tabs(), inspector_, {770, 350});
    across->setStretchFactor(0, 1);
    QSplitter* down = splitter(across, spotCheck_, {290, 230}, Qt::Vertical);
    stack_->addWidget(boxed(column(
        {framed(column({finding_, context_, unused_, boxed(top)}, 6), "header", {16, 10, 16, 8}), growing(down)}, 0)));
    fillWith(this, empty_);
    stack_->setFocusProxy(table_);
    connect(chooser_, &QComboBox::activated, this, [this] { showRound(std::nullopt); });
    connect(table_, &QTableWidget::currentCellChanged, this, &ResultsPage::showBehind);
    connect(signal_, &QComboBox::activated, this, &ResultsPage::showSignal);
    chart_->clicked = [this](const std::string& row) {
        spotCheck_->present(current().name,
                            clustersBehind(current(), {{clusters::pooledScope}, clusters::acceptAll, "accepted"}),
                            "the chart");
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
    tabs_->addTab(
        framed(row({framed(column({signal_, nullptr}), "", {10, 10, 6, 0}), growing(chart_)}, 0), "surface", {}),
        "Signals by label");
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
                            any ? "Go to labelling" : "Validate a gate…", [this, any] {
                                any ? emit session().pageWanted(PageId::Label)
                                    : startMethodStep(this, session(), clusters::MethodStep::Validate);
                            });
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
    const clusters::Plan plan = clusters::frozenPlanOf(snapshot().study);
    const clusters::Opening opening = openingOf(result, plan, clusters::setSummariesOf(*snapshot().report));
    markNextStep(plan);
    finding_->setText(qs(opening.finding));
    context_->setText(qs(opening.context));
    context_->setVisible(!opening.context.empty());
    setRole(context_, opening.isShaky ? "warn" : "muted");
    setRole(verdict_, opening.isShaky ? "warn" : roleOf(result.row.verdict));
    inspector_->inspect(&result.row);
    grid_ = resultsTable(result);
    table_->present(grid_);
    const QString chosen = signal_->count() > 0 ? signal_->currentText() : "S1";
    signal_->clear();
    for (std::size_t i = 0; !result.entries.empty() && i < result.entries.front().values.size(); ++i) {
        signal_->addItem(qs(result.entries.front().values.name(i)));
    }
    signal_->setCurrentText(chosen);
    table_->setCurrentCell(cell && cell->y() < table_->rowCount() ? cell->y() : 0,
                           cell && cell->x() < table_->columnCount() ? cell->x() : clusters::FigureGrid::firstNumber);
    showBehind();
    showSignal();
    showReaders();
}

void ResultsPage::markNextStep(const clusters::Plan& plan) {
    const bool isLatest = !plan.rounds.empty() && current().name == plan.rounds.back().name;
    const auto next = isLatest ? stepAfter(current(), plan) : std::nullopt;
    for (const auto& [step, stepButton] : steps_) {
        setRole(stepButton, step == next ? "primary" : "");
    }
    unused_->setVisible(next == clusters::MethodStep::Adopt);
}

void ResultsPage::showBehind() {
    const int line = table_->currentRow();
    if (line < 0) {
        spotCheck_->present({}, {}, "no number");
        return;
    }
    const ValueKey& key =
        grid_.lines.at(line).at(std::max(clusters::FigureGrid::firstNumber, table_->currentColumn())).key;
    spotCheck_->present(current().name, clustersBehind(current(), key), qs(key.text()));
}

void ResultsPage::showSignal() {
    const std::string signal = signal_->currentText().toStdString();
    signal_->setToolTip(tooltipOf(qs(clusters::meaningOfValue(signal.empty() ? "size" : signal))));
    chart_->present(current().entries.empty() ? Plot{.message = "This round lists no clusters."}
                                              : signalByLabel(current(), signal));
}

void ResultsPage::showReaders() {
    const auto present = [this](const Names& checks) {
        Html markup;
        for (const clusters::Figure& figure : agreementFigures(current())) {
            const std::string name = figure.key.text();
            markup += Html("<p><b>{}</b>: {}<br><span class=muted>{}</span></p>", name, figure.text(),
                           clusters::meaningOfValue(name));
        }
        for (const std::string& gap : current().agreementGaps) {
            markup += Html("<p>{}</p>", gap);
        }
        if (markup.empty()) {
            markup =
                Html("<p class=muted>Agreement needs two readers, and consistency needs a round with repeats.</p>");
        }
        for (const std::string& line : checks) {
            markup += Html("<p>{}</p>", line);
        }
        const Names notes = notesInWords(current());
        markup += notes.empty() ? Html() : Html("<p><b>Notes and flags</b></p>");
        for (const std::string& note : notes) {
            markup += Html("<p>{}</p>", note);
        }
        readers_->present(markup);
    };
    present({});
    checkBar_->setVisible(current().status == clusters::RoundStatus::Unblinded);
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
