#include "ui/sweep/SweepPages.h"

#include "ui/sweep/ExplorePage.h"
#include "ui/sweep/Readouts.h"
#include "ui/sweep/RulingPage.h"
#include "ui/sweep/SourcesPage.h"
#include "ui/sweep/TradeOffsPage.h"

namespace gatehouse::ui {

KindPages sweepPages() {
    PageSpec tradeOffs = pageSpec<TradeOffsPage>(PageId::TradeOffs);
    tradeOffs.fits = mayTrade;
    // Where nothing trades, the page's other views remain, under their own name.
    PageSpec intervals = pageSpec<TradeOffsPage>(PageId::Intervals);
    intervals.fits = [](const Snapshot& snapshot) { return !mayTrade(snapshot); };
    PageSpec explore = pageSpec<ExplorePage>(PageId::Explore);
    explore.fits = [](const Snapshot& snapshot) {
        return snapshot.report ? snapshot.report->metrics.empty() : !sweep::declaresMetrics(snapshot.planText);
    };
    return {.name = "sweep",
            .pages = {tradeOffs, intervals, pageSpec<SourcesPage>(PageId::Sources), explore,
                      pageSpec<RulingPage>(
                          PageId::Ruling,
                          [](const Snapshot& snapshot) { return doneIf(snapshot.study.finalEvent() != nullptr); })},
            .attach = [](Session& session) { Readouts::of(session); }};
}

} // namespace gatehouse::ui
