#include "ui/sweep/SweepTradeOffsPage.h"

#include "core/sweep/readouts/Plots.h"
#include "core/sweep/readouts/Subsets.h"
#include "core/sweep/table/Metrics.h"
#include "ui/sweep/Readouts.h"

namespace gatehouse::ui {

SweepTradeOffsPage::SweepTradeOffsPage(Session& session) : TradeOffsPage(session) {
    addView("Intervals", boxed(row({scope_, label("These inform; the gate decides.", "muted"), nullptr}, 12)),
            [this] { showIntervals(); });
    addView("DET curves", boxed(row({label("On", "muted"), part_, nullptr})), [this] { showCurves(); });
    connect(scope_, &QComboBox::activated, this, [this] { showView(); });
    connect(part_, &QComboBox::activated, this, [this] { showView(); });
    connect(&Readouts::of(session), &Readouts::updated, this, [this] {
        if (frontView() == Intervals) {
            showView();
        }
    });
    connect(&worker_, &Worker::failed, this, [this](const Problems& problems) {
        if (frontView() == Curves) {
            present({.message = problems.front().text()});
        }
    });
}

void SweepTradeOffsPage::offerScopes(const Report& report) {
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

void SweepTradeOffsPage::refresh() {
    if (const auto& report = snapshot().report; report && !report->columns.empty()) {
        const bool isOfItems = !report->metrics.empty();
        offerScopes(*report);
        offerView(Curves, !isOfItems);
        const bool trades = mayTrade(snapshot());
        offerView(AllValues, trades && report->columns.size() > 1);
        offerView(Scatter, trades);
        Problems shownAsBrokenLocks;
        collectRefusal(shownAsBrokenLocks, [&] {
            Document plan = planDocument(snapshot().study.frozenPlan());
            const auto axes =
                sweep::qualityAndExpense(sweep::readPlan(plan), *report).value_or(sweep::QualityAndExpense{});
            preferAxes({axes.quality, axes.expense});
        });
        const Names costs = sweep::costNames(*report);
        Names parts;
        for (const sweep::Subset& subset : sweep::subsetsOf(*report, report->rows.front(), {costs.front()})) {
            parts.push_back(subset.scope.text());
        }
        std::ranges::sort(parts);
        part_->offer(parts, ValueKey::parse(mostGatedFirst(*report).front()).scope.text());
    }
    TradeOffsPage::refresh();
}

void SweepTradeOffsPage::showRivals(const std::string& cell) {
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

void SweepTradeOffsPage::showIntervals() {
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

void SweepTradeOffsPage::showCurves() {
    present({.message = "Reading the locked inputs…"});
    worker_.start([lazy = Readouts::of(session()).sweep(), name = session().selection(),
                   part = ValueScope::parse(part_->chosen())](
                      Job& job) { return sweep::detOfSubset(lazy->get(job), name, part); },
                  [this](const std::vector<sweep::DetReadout>& curves) {
                      if (frontView() == Curves) {
                          present(sweep::detPlot(curves));
                      }
                  });
}

} // namespace gatehouse::ui
