#include "ui/tradeoffs/TradeOffsPage.h"

#include "core/report/ReportText.h"
#include "ui/base/Controls.h"
#include "ui/tradeoffs/ReportPlots.h"

#include <QScrollArea>
#include <QShowEvent>
#include <QSplitter>
#include <QUrl>

#include <set>

namespace gatehouse::ui {
namespace {

QString matchupSection(const QString& heading, const std::vector<Matchup>& matchups,
                       const std::function<bool(const Matchup&)>& belongs) {
    constexpr int most = 12;
    QString markup;
    int count = 0;
    for (const Matchup& matchup : matchups) {
        if (!belongs(matchup) || ++count > most) {
            continue;
        }
        const Verdict verdict = matchup.rival->verdict;
        markup += "<p><span style='color: " + colourOf(verdict).name() + "'>" + markOf(verdict) + "</span> <a href='#" +
                  QString::number(&matchup - matchups.data()) + "'>" + html(matchup.rival->name) + "</a>";
        if (!matchup.dominates() && !matchup.isDominated()) {
            const std::string cause = !matchup.lacking.empty() ? "one of them lacks " + listed(matchup.lacking, 2)
                                      : matchup.worseIn.empty()
                                          ? "is equal in every value"
                                          : fmt::format("is better in {}; worse in {}", listed(matchup.worseIn, 2),
                                                        listed(matchup.betterIn, 2));
            markup += "<br><span class=muted>" + html(cause) + "</span>";
        }
        markup += "</p>";
    }
    return count == 0 ? ""
                      : "<h4>" + heading + "</h4>" + markup +
                            (count > most ? QString("<p class=muted>and %1 more</p>").arg(count - most) : "");
}

} // namespace

TradeOffsPage::TradeOffsPage(Session& session, BetterByName byName) : Page(session), byName_(byName) {
    nameControl(tabs_, "views", "Views");
    tabs_->setDrawBase(false);
    QPushButton* save = button("Save chart…", "saveChart");
    auto* scroller = new QScrollArea;
    scroller->setWidgetResizable(true);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setWidget(chart_);
    matchups_->setFixedWidth(270);
    QVBoxLayout* charted = column({framed(row({controls_, nullptr, save}), "header", {14, 8, 12, 8}), scroller}, 0);
    charted->setStretch(1, 1);
    QSplitter* split = splitter(boxed(charted), matchups_);
    QVBoxLayout* content = column(
        {framed(row({tabs_, nullptr, label("Selected", "muted"), rowChooser(session)}), "header", {10, 2, 12, 1}),
         split},
        0);
    content->setStretch(1, 1);
    empty_ = new EmptyState(boxed(content), tabs_);
    fillWith(this, empty_);

    addView("Scatter", boxed(row({up_, label("against", "muted"), across_, nullptr})), [this] {
        const Report& report = *snapshot().report;
        present(scatterPlot(report, measureOf(report, across_->chosen(), byName_),
                            measureOf(report, up_->chosen(), byName_), this->session().selection()));
    });
    addView("All values", label("Each row is a line, and each value of the table an axis.", "muted"), [this] {
        present(parallelPlot(*snapshot().report, directedMeasures(*snapshot().report, byName_),
                             this->session().selection()));
    });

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
        const std::string second =
            first.size() > 1
                ? names[1]
                : (names.empty() ? "" : ValueKey{.scope = ValueKey::parse(names[0]).scope, .metric = "eer"}.text());
        across_->offer(names);
        up_->offer(names, second);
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
    const std::vector<Measure> measures = directedMeasures(report, byName_);
    if (row == nullptr || row->values.empty() || measures.empty()) {
        matchups_->present("<p class=muted>Select a row that has values to see which rows it dominates.</p>");
        return;
    }
    const std::vector<Matchup> matchups = matchupsOf(report, *row, measures);
    matchups_->present(
        "<h3>" + html(row->name) +
        "</h3><p class=muted>One row dominates another if it is nowhere worse and somewhere better. Compared on " +
        html(listed(namesOf(measures), 6)) + ".</p>" +
        matchupSection("Is dominated by", matchups, &Matchup::isDominated) +
        matchupSection("Trades with", matchups, [](const Matchup& m) { return !m.dominates() && !m.isDominated(); }) +
        matchupSection("Dominates", matchups, &Matchup::dominates));
}

} // namespace gatehouse::ui
