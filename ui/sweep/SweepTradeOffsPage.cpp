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

void SweepTradeOffsPage::refresh() {
    if (const auto& report = snapshot().report; report && !report->columns.empty()) {
        const Names costs = sweep::costNames(*report);
        Names scopes{"whole populations"};
        for (const std::string& field : sweep::slicedFields(*report)) {
            std::ranges::transform(costs, std::back_inserter(scopes),
                                   [&](const std::string& cost) { return fmt::format("by {}, {}", field, cost); });
        }
        scope_->offer(scopes);
        Names parts;
        for (const sweep::Subset& subset : sweep::subsetsOf(*report, report->rows.front(), {costs.front()})) {
            parts.push_back(subset.scope.text());
        }
        std::ranges::sort(parts);
        part_->offer(parts, ValueKey::parse(mostGatedFirst(*report).front()).scope.text());
    }
    TradeOffsPage::refresh();
}

void SweepTradeOffsPage::showIntervals() {
    const Report& report = *snapshot().report;
    const Row* selected = findNamed(report.rows, session().selection());
    const Readouts& readouts = Readouts::of(session());
    const sweep::Uncertainty* uncertainty = readouts.uncertaintyOf(session().selection());
    if (selected == nullptr || uncertainty == nullptr) {
        present({.message = selected == nullptr || selected->values.empty()
                                ? "Select a row that has values."
                                : (readouts.status().isEmpty() ? "Resampling…" : readouts.status().toStdString())});
        return;
    }
    Names cells = report.columns;
    if (scope_->currentIndex() > 0) {
        const Names costs = sweep::costNames(report);
        const auto choice = static_cast<std::size_t>(scope_->currentIndex() - 1);
        const std::string& cost = costs[choice % costs.size()];
        constexpr std::size_t mostShown = 200;
        cells.clear();
        for (const sweep::Subset& subset :
             sweep::subsetsOf(report, *selected, {cost, selected->verdict != Verdict::Current},
                              sweep::slicedFields(report).at(choice / costs.size()))) {
            cells.push_back(sweep::cellOf(subset.scope, cost).text());
        }
        cells.resize(std::min(cells.size(), mostShown));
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
