#include "core/clusters/review/SituationList.h"

#include "core/clusters/review/ClusterReview.h"
#include "core/exports/Export.h"
#include "core/review/ReviewPass.h"

namespace gatehouse::clusters {
namespace {

std::vector<NamedSituation> namedSituations(const ClusterReview& review, const ReviewDecisions& decisions) {
    std::vector<NamedSituation> named;
    for (Situation& situation : review.situationsOf(decisions)) {
        named.push_back(
            {situationId(named.size()), decisions[situation.from.front()].name, std::move(situation.members)});
    }
    return named;
}

std::shared_ptr<const ClusterReview> appliedSubject(const Kind& kind, const Study& study, Job& job) {
    auto review = std::dynamic_pointer_cast<const ClusterReview>(kind.reviewSubject(study, job));
    if (review == nullptr) {
        throw Refusal("Only a cluster study has situations.");
    }
    review->requireNoSheetOut();
    if (!isReviewApplied(study)) {
        throw Refusal("No review of the latest report has been applied, so there are no situations yet. Finish the "
                      "review in the window, or run review and apply.");
    }
    return review;
}

} // namespace

std::vector<NamedSituation> currentSituations(const Kind& kind, const Study& study, Job& job) {
    std::vector<NamedSituation> named;
    if (std::error_code error; std::filesystem::exists(study.folder() / reviewFormFile, error)) {
        Problems unopened; // the Review page names the cause
        collectRefusal(unopened, [&] {
            const OpenReview open(kind, study, job);
            named = namedSituations(dynamic_cast<const ClusterReview&>(open.subject()), open.start().review.decisions);
        });
    }
    return named;
}

std::vector<NamedSituation> appliedSituations(const Kind& kind, const Study& study, Job& job) {
    const auto review = appliedSubject(kind, study, job);
    return namedSituations(*review, appliedDecisions(study, *review));
}

SituationTable exportSituations(const Kind& kind, const Study& study, const Path& file, Job& job) {
    if (exportFormatOf(file) != ExportFormat::Csv) {
        throw Refusal(file.string(), "must end in .csv.");
    }
    const auto review = appliedSubject(kind, study, job);
    const std::vector<NamedSituation> situations = namedSituations(*review, appliedDecisions(study, *review));
    const Items& items = review->items();
    std::vector<std::vector<const NamedSituation*>> holders(items.size());
    for (const NamedSituation& situation : situations) {
        for (const std::uint32_t item : situation.members) {
            holders[item].push_back(&situation);
        }
    }
    SituationTable written{items.size(), 0, situations.size(), auditReview(study)};
    const NamedSituation none;
    TextTable table{{{"id", "situation", "name", "story", "text"}}, std::vector(5, false)};
    for (std::size_t item = 0; item < items.size(); ++item) {
        written.covered += holders[item].empty() ? 0 : 1;
        for (const NamedSituation* holder : holders[item].empty() ? std::vector{&none} : holders[item]) {
            table.lines.push_back({std::string(items.ids[item]), holder->id, holder->name,
                                   std::string(items.stories[items.storyOf[item]]), items.texts[item]});
        }
    }
    writeExport(kind, study, file, table.delimited(','));
    return written;
}

std::string SituationTable::inWords(const Path& file) const {
    return fmt::format("Wrote {} to {}: {} in {}{}.", counted(items, "text"), file.string(), counted(covered, "text"),
                       counted(situations, "situation"), covered < items ? ", and the rest in none" : "");
}

} // namespace gatehouse::clusters
