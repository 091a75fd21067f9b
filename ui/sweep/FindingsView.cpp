#include "ui/sweep/FindingsView.h"

#include "core/sweep/slices/FindingWords.h"
#include "ui/sweep/Readouts.h"

namespace gatehouse::ui {

FindingsView::FindingsView(Session& session, CellPanel& panel) : SourcesView(session, panel) {
    QWidget* body = boxed(column({growing(table_), framed(row({nullptr, guard_}), "surface", {12, 6, 12, 6})}, 0));
    body->setFocusProxy(table_);
    layOut(body);
    guard_->setToolTip("Starts the next study with a rule that no candidate may be much worse on this slice.");
    table_->chosen = [this](int line, int /*across*/) { openFinding(line); };
    connect(question_, &QComboBox::activated, this, &FindingsView::present);
    connect(metric_, &QComboBox::activated, this, &FindingsView::present);
    connect(guard_, &QPushButton::clicked, this, &FindingsView::guardFinding);
}

QWidget* FindingsView::controls() {
    return boxed(row({rowChooser(session()), question_, metricControls_}));
}

void FindingsView::present() {
    const Report& report = *session().snapshot()->report;
    const Row* selected = findNamed(report.rows, session().selection());
    const std::string row = (selected == nullptr || selected->values.empty() ? report.rows.front() : *selected).name;
    Names rivals{""};
    Names questions{"fails most"};
    for (const Row& rival : report.rows) {
        if (!rival.values.empty() && rival.name != row) {
            rivals.push_back(rival.name);
            questions.push_back("is worse than " + rival.name);
        }
    }
    question_->offer(questions);
    metric_->offer(namesOf(report.metrics));
    metricControls_->setVisible(report.metrics.size() > 1);
    findings_ = {};
    table_->present({});
    guard_->hide();
    panel().showNothing();
    say("Searching…");
    worker().start(
        [lazy = Readouts::of(session()).sweep(), scope = population(), row, metric = metric_->chosen(),
         against = rivals.at(static_cast<std::size_t>(question_->currentIndex()))](Job& job) {
            return sweep::SliceFinder(lazy->get(job), scope, job).find(row, against, metric, job);
        },
        [this, shown = session().snapshot()](sweep::Findings findings) {
            if (shown == session().snapshot()) {
                showFindings(std::move(findings));
            }
        });
}

void FindingsView::showFindings(sweep::Findings findings) {
    findings_ = std::move(findings);
    say(sweep::findingsInWords(findings_), sweep::searchInWords(findings_));
    if (findings_.searched.empty()) {
        return;
    }
    if (findings_.found.empty()) { // its errors are still there to be looked at
        sweep::RowQuery everywhere = findings_.queryOf({.failure = findings_.searched.front().failure});
        everywhere.only.reset();
        panel().open(everywhere);
        return;
    }
    const TextTable text = sweep::tableOfFindings(findings_);
    HeatGrid grid;
    for (const std::string& heading : std::span(text.lines.front()).subspan(1)) {
        grid.columns << qs(heading);
    }
    for (const Names& line : std::span(text.lines).subspan(1)) {
        grid.rows << qs(line.front());
    }
    grid.cell = [text](int down, int across) -> HeatCell {
        const Names& line = text.lines.at(static_cast<std::size_t>(down) + 1);
        return {qs(line.at(static_cast<std::size_t>(across) + 1)), across == 2 ? 0.5 : 0, qs(line.front())};
    };
    table_->present(std::move(grid));
    table_->widenToFit();
    table_->showCell(0, 2);
    guard_->show();
    openFinding(0);
}

void FindingsView::openFinding(int line) {
    const sweep::Finding& finding = findings_.found.at(static_cast<std::size_t>(line));
    panel().open(findings_.queryOf(finding), fmt::format("{} on {}: {}", findings_.row, findings_.population.text(),
                                                         sweep::termsInWords(finding.where)));
}

void FindingsView::guardFinding() {
    sweep::Findings chosen = findings_;
    chosen.found = {findings_.found.at(static_cast<std::size_t>(std::max(0, table_->currentIndex().row())))};
    const std::string found = compactJson(sweep::toJson(chosen));
    emit session().nextStudyWanted(found);
}

} // namespace gatehouse::ui
