#include "core/sweep/ruling/Audit.h"

#include "core/review/ReviewFiles.h"
#include "core/study/Lifecycle.h"
#include "core/sweep/table/Decision.h"
#include "core/sweep/table/PostHoc.h"

namespace gatehouse::sweep {

Problems auditReviewFile(const Study& study) {
    const auto bytes =
        study.finalEvent() == nullptr ? readIfPresent(study.folder() / reviewFormFile, reviewFormFile) : std::nullopt;
    if (!bytes) {
        return {};
    }
    if (bytes->contains("\"by_default\"") && bytes->contains(study.recordedHash(reportFile).c_str())) {
        return {{reviewFormFile,
                 "is a ruling on this report that the ledger has lost. Restore the ledger from version control."}};
    }
    return {{.file = reviewFormFile,
             .message = "is not a ruling: the ledger has no line for it.",
             .severity = Severity::Note}};
}

Problems auditJoinedRuling(const Study& study) {
    const Event* ruling = latest(study.events(), ratifyEvent);
    if (ruling == nullptr || latest(study.events().subspan(static_cast<std::size_t>(ruling - study.events().data())),
                                    joinEvent) == nullptr) {
        return {};
    }
    std::vector<Event> earlier;
    std::ranges::copy_if(study.events(), std::back_inserter(earlier),
                         [&](const Event& event) { return event.time <= ruling->time; });
    const std::vector<Event> known = study.ledger().ancestryOf(*ruling);
    Report report = study.lockedReport();
    Document plan = planDocument(study.frozenPlan());
    report.decision.value().pick = ruling->detailAs<RulingDetail>().candidate;
    const Seen seen = seenAt(study, *latestWriting(known, reportFile)).value();
    markPostHoc(seen, memoryOf(study, known), requirePlan(plan), report);
    const Names marked = report.decision->postHoc;
    markPostHoc(seen, memoryOf(study, earlier), requirePlan(plan), report);
    if (report.decision->postHoc == marked) {
        return {};
    }
    return {{.file = reviewFormFile,
             .message = fmt::format("given what another copy had seen before the ruling, the pick is post hoc: {}.",
                                    joined(report.decision->postHoc, "; ")),
             .severity = Severity::Warning}};
}

} // namespace gatehouse::sweep
