#include "ui/sweep/TradeOffsPage.h"

#include "core/plots/ReportPlots.h"
#include "core/sweep/readouts/Plots.h"
#include "core/sweep/readouts/Subsets.h"
#include "core/sweep/table/Metrics.h"
#include "ui/sweep/Matchups.h"
#include "ui/sweep/Readouts.h"

#include <QUrl>

#include <set>

namespace gatehouse::ui {

bool mayTrade(const Snapshot& snapshot) {
    return !snapshot.report || hasTrade(*snapshot.kind, *snapshot.report);
}

TradeOffsPage::TradeOffsPage(Session& session) : Page(session) {
    nameControl(tabs_, "views", "Views");
    tabs_->setDrawBase(false);
    QPushButton* save = button("Save chart…", "saveChart");
    matchups_->setFixedWidth(270);
    QVBoxLayout* charted =
        column({framed(row({controls_, nullptr, save}), "header", {14, 8, 12, 8}), growing(scroller(chart_))}, 0);
    QSplitter* split = splitter(boxed(charted), matchups_);
    QVBoxLayout* content = column(
        {framed(row({tabs_, nullptr, label("Selected", "muted"), rowChooser(session)}), "header", {10, 2, 12, 1}),
         growing(split)},
        0);
    empty_ = new EmptyState(boxed(content), tabs_);
    fillWith(this, empty_);

    addView("Scatter", boxed(row({up_, label("against", "muted"), across_, nullptr})));
    addView("All values", label("Each row is a line, and each value of the table an axis.", "muted"));
    addView("Intervals", boxed(row({scope_, label("These inform; the gate decides.", "muted"), nullptr}, 12)));
    addView("DET curves", boxed(row({label("On", "muted"), part_, nullptr})));

    chart_->openOnContenders();
    chart_->clicked = [&session](const std::string& name) { session.select(name); };
    connect(save, &QPushButton::clicked, chart_, &ChartView::saveAs);
    connect(tabs_, &QTabBar::currentChanged, this, &TradeOffsPage::showView);
    for (const NameChooser* chooser : {across_, up_, scope_, part_}) {
        connect(chooser, &QComboBox::activated, this, &TradeOffsPage::showView);
    }
    connect(&session, &Session::selectionChanged, this, &TradeOffsPage::showView);
    connect(matchups_, &QTextBrowser::anchorClicked, this, [this, &session](const QUrl& link) {
        const Report& report = *snapshot().report;
        session.select(matchupsOf(report, *findNamed(report.rows, session.selection()), {})
                           .at(link.fragment().toULong())
                           .rival->name);
    });
    connect(&Readouts::of(session), &Readouts::updated, this, [this] {
        if (tabs_->currentIndex() == Intervals) {
            showView();
        }
    });
    connect(&worker_, &Worker::failed, this, [this](const Problems& problems) {
        if (tabs_->currentIndex() == Curves) {
            present({.message = problems.front().text()});
        }
    });
}

void TradeOffsPage::addView(const QString& title, QWidget* controls) {
    controls_->addWidget(controls);
    tabs_->addTab(title);
}

void TradeOffsPage::offerAxes(const Report& report) {
    Trade preferred;
    Problems shownAsBrokenLocks;
    collectRefusal(shownAsBrokenLocks, [&] {
        Document plan = planDocument(snapshot().study.frozenPlan());
        const auto axes = sweep::qualityAndExpense(sweep::readPlan(plan), report).value_or(sweep::QualityAndExpense{});
        preferred = {axes.quality, axes.expense};
    });
    Names names = mostGatedFirst(report);
    const std::set<std::string> first(names.begin(), names.end());
    std::ranges::copy_if(allValueNames(report), std::back_inserter(names),
                         [&](const std::string& name) { return !first.contains(name); });
    const Trade trade = clearestTrade(*snapshot().kind, report, preferred).value_or(Trade{});
    across_->offer(names, trade.across);
    up_->offer(names, trade.up);
}

void TradeOffsPage::offerScopes(const Report& report) {
    Names titles;
    scopes_.clear();
    if (report.metrics.empty()) {
        titles.emplace_back("whole populations");
        scopes_.emplace_back();
    }
    // Metrics have no unit in common, so each has a chart of its own.
    for (const std::string& cell : report.metrics.empty() ? Names{} : mostGatedFirst(report)) {
        titles.push_back("by row, " + cell);
        scopes_.push_back({.cell = cell});
    }
    for (const std::string& field : sweep::slicedFields(report)) {
        for (const std::string& cost : sweep::costNames(report)) {
            titles.push_back(fmt::format("by {}, {}", field, cost));
            scopes_.push_back({.field = field, .cost = cost});
        }
    }
    scope_->offer(titles);
}

void TradeOffsPage::offerParts(const Report& report) {
    Names parts;
    for (const sweep::Subset& subset :
         sweep::subsetsOf(report, report.rows.front(), {sweep::costNames(report).front()})) {
        parts.push_back(subset.scope.text());
    }
    std::ranges::sort(parts);
    part_->offer(parts, ValueKey::parse(mostGatedFirst(report).front()).scope.text());
}

void TradeOffsPage::refresh() {
    if (!empty_->showIfLocked(session())) {
        return;
    }
    const Report& report = *snapshot().report;
    offerAxes(report);
    if (!report.columns.empty()) {
        offerScopes(report);
        offerParts(report);
        const bool trades = mayTrade(snapshot());
        tabs_->setTabVisible(Curves, report.metrics.empty());
        tabs_->setTabVisible(AllValues, trades && report.columns.size() > 1);
        tabs_->setTabVisible(Scatter, trades);
    }
    showView();
}

void TradeOffsPage::showEvent(QShowEvent* event) {
    Page::showEvent(event);
    showView();
}

void TradeOffsPage::showView() {
    if (!isVisible() || !snapshot().report) {
        return;
    }
    const Kind& kind = *snapshot().kind;
    const Report& report = *snapshot().report;
    controls_->setCurrentIndex(tabs_->currentIndex());
    showMatchups();
    switch (static_cast<Tab>(tabs_->currentIndex())) {
    case Scatter:
        present(scatterPlot(report, measureOf(kind, report, across_->chosen()), measureOf(kind, report, up_->chosen()),
                            session().selection()));
        break;
    case AllValues: present(parallelPlot(report, directedMeasures(kind, report), session().selection())); break;
    case Intervals: showIntervals(); break;
    case Curves: showCurves(); break;
    }
}

void TradeOffsPage::present(Plot plot, int leastHeight) {
    chart_->setMinimumHeight(leastHeight);
    chart_->present(std::move(plot));
}

void TradeOffsPage::showMatchups() {
    const Report& report = *snapshot().report;
    std::vector<Measure> measures = directedMeasures(*snapshot().kind, report);
    // Or the list would call a row dominated that the scatter beside it shows on the front.
    for (const NameChooser* axis : {up_, across_}) {
        if (tabs_->currentIndex() == Scatter && !axis->chosen().empty() &&
            findNamed(measures, axis->chosen()) == nullptr) {
            if (Measure plotted = measureOf(*snapshot().kind, report, axis->chosen());
                plotted.better != Better::Unknown) {
                measures.insert(measures.begin(), std::move(plotted));
            }
        }
    }
    matchups_->present(matchupsMarkup(report, findNamed(report.rows, session().selection()), measures));
}

void TradeOffsPage::showRivals(const std::string& cell) {
    const Readouts& readouts = Readouts::of(session());
    std::vector<std::pair<const Row*, const sweep::Uncertainty*>> rivals;
    std::size_t measured = 0;
    for (const Row& row : snapshot().report->rows) {
        const bool isRival = row.verdict != Verdict::Current && !row.values.empty();
        measured += isRival ? 1 : 0;
        if (const sweep::Uncertainty* known = readouts.uncertaintyOf(row.name); known != nullptr && isRival) {
            rivals.emplace_back(&row, known);
        }
    }
    if (rivals.empty()) {
        present({.message = measured == 0
                                ? "No candidate has values."
                                : (readouts.status().isEmpty() ? "Resampling…" : readouts.status().toStdString())});
        return;
    }
    Plot plot = sweep::rivalsPlot(rivals, cell, session().selection());
    if (rivals.size() < measured) {
        plot.x.title += fmt::format(" ({} of {} rows; select one to add it)", rivals.size(), measured);
    }
    present(std::move(plot), sweep::heightOfIntervals(rivals.size()));
}

void TradeOffsPage::showIntervals() {
    const Scope scope = scopes_.empty() ? Scope{} : scopes_.at(static_cast<std::size_t>(scope_->currentIndex()));
    if (!scope.cell.empty()) {
        showRivals(scope.cell);
        return;
    }
    const Report& report = *snapshot().report;
    const Row* selected = findNamed(report.rows, session().selection());
    if (selected == nullptr || selected->values.empty()) {
        present({.message = "Select a row that has values."});
        return;
    }
    Names cells = report.columns;
    if (!scope.field.empty()) {
        constexpr std::size_t mostShown = 200;
        cells.clear();
        for (const sweep::Subset& subset :
             sweep::subsetsOf(report, *selected, {scope.cost, selected->verdict != Verdict::Current}, scope.field)) {
            cells.push_back(sweep::cellOf(subset.scope, scope.cost).text());
        }
        cells.resize(std::min(cells.size(), mostShown));
    }
    Readouts& readouts = Readouts::of(session());
    const sweep::Uncertainty* uncertainty = readouts.uncertaintyOn(cells);
    if (uncertainty == nullptr) {
        present({.message = readouts.status().isEmpty() ? "Resampling…" : readouts.status().toStdString()});
        return;
    }
    present(sweep::intervalPlot(*selected, *uncertainty, cells), sweep::heightOfIntervals(cells.size()));
}

void TradeOffsPage::showCurves() {
    present({.message = "Reading the locked inputs…"});
    worker_.start([lazy = Readouts::of(session()).sweep(), name = session().selection(),
                   part = ValueScope::parse(part_->chosen())](
                      Job& job) { return sweep::detOfSubset(lazy->get(job), name, part); },
                  [this](const std::vector<sweep::DetReadout>& curves) {
                      if (tabs_->currentIndex() == Curves) {
                          present(sweep::detPlot(curves));
                      }
                  });
}

} // namespace gatehouse::ui
