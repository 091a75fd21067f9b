#include "ui/sweep/SweepPages.h"

#include "ui/sweep/ExplorePage.h"
#include "ui/sweep/Readouts.h"
#include "ui/sweep/RulingPage.h"
#include "ui/sweep/SourcesPage.h"
#include "ui/sweep/SweepTradeOffsPage.h"

namespace gatehouse::ui {

KindPages sweepPages() {
    return {.name = "sweep",
            .exampleTitle = "Rule on a sweep",
            .exampleSummary = "Four challengers to a voice detector, on 25,000 synthetic scores. Freeze the plan, read "
                              "the table, and ratify or keep.",
            .pages = {pageSpec<SweepTradeOffsPage>(PageId::TradeOffs), pageSpec<SourcesPage>(PageId::Sources),
                      pageSpec<ExplorePage>(PageId::Explore),
                      pageSpec<RulingPage>(
                          PageId::Ruling,
                          [](const Snapshot& snapshot) { return doneIf(snapshot.study.finalEvent() != nullptr); })},
            .attach = [](Session& session) { Readouts::of(session); }};
}

} // namespace gatehouse::ui
