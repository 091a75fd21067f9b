// The rows of any locked report as a Pareto scatter and as parallel axes, beside who dominates whom.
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
    /// Adds a tab. While it is in front, `controls` stand above the chart and `show` fills the chart.
    void addView(const QString& title, QWidget* controls, std::function<void()> show);
    void offerView(int view, bool isOffered) { tabs_->setTabVisible(view, isOffered); }
    /// The scatter opens on these, if they trade.
    void preferAxes(Trade axes) { preferred_ = std::move(axes); }
    /// Calls the front tab's `show`.
    void showView();
    void present(Plot plot, int leastHeight = 0);
    int frontView() const { return tabs_->currentIndex(); }
    void showEvent(QShowEvent* event) override;

private:
    void showMatchups();

    QTabBar* tabs_ = new QTabBar;
    QStackedWidget* controls_ = new QStackedWidget;
    NameChooser* across_ = new NameChooser("across", "The value across", 26);
    NameChooser* up_ = new NameChooser("up", "The value upwards", 26);
    ChartView* chart_ = new ChartView("trade-offs", "Trade-offs between the rows");
    HtmlView* matchups_ = new HtmlView("matchups", "Who dominates whom");
    EmptyState* empty_;
    std::vector<std::function<void()>> views_;
    Trade preferred_;
};

/// False once a report shows that no two of its values trade.
bool mayTrade(const Snapshot& snapshot);

template <typename Concrete = TradeOffsPage>
PageSpec tradeOffsSpec() {
    PageSpec spec = pageSpec<Concrete>(PageId::TradeOffs);
    spec.fits = mayTrade;
    return spec;
}

} // namespace gatehouse::ui
