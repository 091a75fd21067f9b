// A sweep's rows as a Pareto scatter, parallel axes, bootstrap intervals and DET curves, beside who dominates whom.
#pragma once

#include "core/study/Trade.h"
#include "ui/base/Page.h"
#include "ui/charts/ChartView.h"
#include "ui/widgets/Choosers.h"
#include "ui/widgets/EmptyState.h"
#include "ui/widgets/HtmlView.h"

#include <QTabBar>

namespace gatehouse::ui {

class TradeOffsPage : public Page {
public:
    explicit TradeOffsPage(Session& session);

    void refresh() override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    enum Tab { Scatter, AllValues, Intervals, Curves };

    /// One choice of intervals: every row's in a cell, or the selected row's by a field or on whole populations.
    struct Scope {
        std::string cell;
        std::string field;
        std::string cost;
    };

    /// In the order of `Tab`. While it is in front, `controls` stand above the chart.
    void addView(const QString& title, QWidget* controls);
    void offerAxes(const Report& report);
    void offerScopes(const Report& report);
    void offerParts(const Report& report);
    void showView();
    void present(Plot plot, int leastHeight = 0);
    void showMatchups();
    void showRivals(const std::string& cell);
    void showIntervals();
    void showCurves();

    QTabBar* tabs_ = new QTabBar;
    QStackedWidget* controls_ = new QStackedWidget;
    NameChooser* across_ = new NameChooser("across", "The value across", 26);
    NameChooser* up_ = new NameChooser("up", "The value upwards", 26);
    NameChooser* scope_ = new NameChooser("scope", "Which cells", 32);
    NameChooser* part_ = new NameChooser("part", "Population or slice", 30);
    ChartView* chart_ = new ChartView("trade-offs", "Trade-offs between the rows");
    HtmlView* matchups_ = new HtmlView("matchups", "Who dominates whom");
    EmptyState* empty_;
    std::vector<Scope> scopes_;
    Worker worker_{nullptr};
};

/// False once a report shows that no two of its values trade.
bool mayTrade(const Snapshot& snapshot);

} // namespace gatehouse::ui
