#include "ui/features/FeaturesPages.h"

#include "ui/features/FeaturesPage.h"
#include "ui/tradeoffs/TradeOffsPage.h"

namespace gatehouse::ui {

KindPages featuresPages() {
    return {.name = "features",
            .exampleTitle = "Screen features",
            .exampleSummary = "Eighteen simulated features of a voice detector. See which are only cues for the corpus "
                              "or the codec, and keep or drop each.",
            .pages = {pageSpec<TradeOffsPage>(PageId::TradeOffs),
                      pageSpec<FeaturesPage>(PageId::Features, [](const Snapshot& snapshot) {
                          return doneIf(isReviewApplied(snapshot.study));
                      })}};
}

} // namespace gatehouse::ui
