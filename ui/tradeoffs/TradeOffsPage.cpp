#include "ui/tradeoffs/TradeOffsPage.h"

#include "core/plots/ReportPlots.h"
#include "core/report/ReportText.h"

#include <QUrl>

#include <set>

namespace gatehouse::ui {
namespace {

bool isTrade(const Matchup& matchup) {
    return !matchup.dominates() && !matchup.isDominated();
}

std::string tradeInWords(const Matchup& matchup) {
    if (!matchup.lacking.empty()) {
        return "one of them lacks " + listed(matchup.lacking, 2);
    }
    return matchup.worseIn.empty()
               ? "is equal in every value"
               : fmt::format("is better in {}; worse in {}", listed(matchup.worseIn, 2), listed(matchup.betterIn, 2));
}

Html matchupSection(const char* heading, const std::vector<Matchup>& matchups,
                    const std::function<bool(const Matchup&)>& belongs) {
    constexpr int most = 12;
    Html markup;
    int count = 0;
    for (const Matchup& matchup : matchups) {
        if (!belongs(matchup) || ++count > most) {
            continue;
        }
        const Row& rival = *matchup.rival;
        markup += Html("<p><span class={}>{}</span> <a href='#{}'>{}</a>{}</p>", spellingOf(inkOf(rival.verdict)),
                       symbolOf(rival.verdict), &matchup - matchups.data(), rival.name,
                       isTrade(matchup) ? Html("<br><span class=muted>{}</span>", tradeInWords(matchup)) : Html());
    }
    markup += count > most ? Html("<p class=muted>and {} more</p>", count - most) : Html();
    return count == 0 ? Html() : Html("<h4>{}</h4>{}", heading, markup);
}

} // namespace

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

    addView("Scatter", boxed(row({up_, label("against", "muted"), across_, nullptr})), [this] {
        const Report& report = *snapshot().report;
        present(scatterPlot(report, measureOf(*snapshot().kind, report, across_->chosen()),
                            measureOf(*snapshot().kind, report, up_->chosen()), this->session().selection()));
    });
    addView("All values", label("Each row is a line, and each value of the table an axis.", "muted"), [this] {
        present(parallelPlot(*snapshot().report, directedMeasures(*snapshot().kind, *snapshot().report),
                             this->session().selection()));
    });

    chart_->openOnContenders();
    chart_->clicked = [&session](const std::string& name) { session.select(name); };
    connect(save, &QPushButton::clicked, chart_, &ChartView::saveAs);
    connect(tabs_, &QTabBar::currentChanged, this, &TradeOffsPage::showView);
    connect(across_, &QComboBox::activated, this, &TradeOffsPage::showView);
    connect(up_, &QComboBox::activated, this, &TradeOffsPage::showView);
    connect(&session, &Session::selectionChanged, this, &TradeOffsPage::showView);
    connect(matchups_, &QTextBrowser::anchorClicked, this, [this, &session](const QUrl& link) {
        const Report& report = *snapshot().report;
        session.select(matchupsOf(report, *findNamed(report.rows, session.selection()), {})
                           .at(link.fragment().toULong())
                           .rival->name);
    });
}

void TradeOffsPage::addView(const QString& title, QWidget* controls, std::function<void()> show) {
    views_.push_back(std::move(show));
    controls_->addWidget(controls);
    tabs_->addTab(title);
}

void TradeOffsPage::refresh() {
    if (empty_->showIfLocked(session())) {
        Names names = mostGatedFirst(*snapshot().report);
        const std::set<std::string> first(names.begin(), names.end());
        std::ranges::copy_if(allValueNames(*snapshot().report), std::back_inserter(names),
                             [&](const std::string& name) { return !first.contains(name); });
        const Trade trade = clearestTrade(*snapshot().kind, *snapshot().report, preferred_).value_or(Trade{});
        across_->offer(names, trade.across);
        up_->offer(names, trade.up);
        showView();
    }
}

void TradeOffsPage::showEvent(QShowEvent* event) {
    Page::showEvent(event);
    showView();
}

void TradeOffsPage::showView() {
    if (isVisible() && snapshot().report) {
        controls_->setCurrentIndex(frontView());
        showMatchups();
        views_.at(static_cast<std::size_t>(frontView()))();
    }
}

void TradeOffsPage::present(Plot plot, int leastHeight) {
    chart_->setMinimumHeight(leastHeight);
    chart_->present(std::move(plot));
}

void TradeOffsPage::showMatchups() {
    const Report& report = *snapshot().report;
    const Row* row = findNamed(report.rows, session().selection());
    std::vector<Measure> measures = directedMeasures(*snapshot().kind, report);
    // Or the list would call a row dominated that the scatter beside it shows on the front.
    for (const NameChooser* axis : {up_, across_}) {
        if (frontView() == 0 && !axis->chosen().empty() && findNamed(measures, axis->chosen()) == nullptr) {
            if (Measure plotted = measureOf(*snapshot().kind, report, axis->chosen());
                plotted.better != Better::Unknown) {
                measures.insert(measures.begin(), std::move(plotted));
            }
        }
    }
    if (row == nullptr || row->values.empty() || measures.empty()) {
        matchups_->present(Html("<p class=muted>Select a row that has values to see which rows it dominates.</p>"));
        return;
    }
    const std::vector<Matchup> matchups = matchupsOf(report, *row, measures);
    matchups_->present(Html("<h3>{}</h3><p class=muted>One row dominates another if it is nowhere worse and somewhere "
                            "better. Compared on {}.</p>",
                            row->name, listed(namesOf(measures), 6)) +
                       matchupSection("Is dominated by", matchups, &Matchup::isDominated) +
                       matchupSection("Trades with", matchups, isTrade) +
                       matchupSection("Dominates", matchups, &Matchup::dominates));
}

} // namespace gatehouse::ui
