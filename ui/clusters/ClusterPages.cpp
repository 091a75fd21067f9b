#include "ui/clusters/ClusterPages.h"

#include "core/clusters/models/Embed.h"
#include "ui/clusters/corpus/CorpusPage.h"
#include "ui/clusters/label/LabelPage.h"
#include "ui/clusters/label/SheetWindow.h"
#include "ui/clusters/results/ModelsPage.h"
#include "ui/clusters/results/ResultsPage.h"
#include "ui/clusters/results/TunePage.h"
#include "ui/clusters/review/ReviewPage.h"

namespace gatehouse::ui {
namespace {

Progress labellingProgress(const Snapshot& state) {
    if (!state.report || clusters::hasSealedRound(*state.report)) {
        return Progress::ToDo;
    }
    bool anyBlind = false;
    Problems lostPlan; // the banner names it
    collectRefusal(lostPlan, [&] {
        anyBlind = std::ranges::any_of(clusters::frozenPlanOf(state.study).rounds, &clusters::RoundSpec::isBlind);
    });
    return anyBlind ? Progress::Done : Progress::NoStep;
}

/// Built-in vectors that are made and in use leave nothing to ask for.
bool hasModelToAsk(const Snapshot& state) {
    bool has = false;
    Problems faults; // the Plan page names them
    collectRefusal(faults, [&] {
        const clusters::Plan plan = clusters::parsePlan(state.planText);
        const auto isToAsk = [&](const clusters::VectorsSpec& spec) {
            std::error_code unreadable;
            return spec.server || !state.report ||
                   !std::filesystem::exists(state.study.locator(plan.basics.data)(spec.file), unreadable);
        };
        has = !plan.judges.empty() || std::ranges::any_of(clusters::embeddingsOf(plan), isToAsk);
    });
    return has;
}

} // namespace

KindPages clusterPages() {
    PageSpec models = pageSpec<ModelsPage>(PageId::Models);
    models.fits = hasModelToAsk;
    return {.name = "clusters",
            .pages = {pageSpec<CorpusPage>(PageId::Corpus), pageSpec<LabelPage>(PageId::Label, labellingProgress),
                      pageSpec<ResultsPage>(PageId::Results), pageSpec<TunePage>(PageId::Tune), models,
                      pageSpec<ReviewPage>(PageId::Review,
                                           [](const Snapshot& state) { return doneIf(isReviewApplied(state.study)); })},
            .openFile = [](const Path& file) -> View* {
                auto sheet = clusters::openSheetZip(file);
                return sheet ? new SheetWindow(std::move(*sheet)) : nullptr;
            }};
}

} // namespace gatehouse::ui
