#include "ui/features/FeaturesPages.h"

#include "ui/features/FeaturesPage.h"

namespace gatehouse::ui {

KindPages featuresPages() {
    return {.name = "features", .pages = {pageSpec<FeaturesPage>(PageId::Features, [](const Snapshot& snapshot) {
                                    return doneIf(isReviewApplied(snapshot.study));
                                })}};
}

} // namespace gatehouse::ui
