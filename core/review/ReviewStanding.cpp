#include "core/review/ReviewStanding.h"

#include "core/review/ReviewHistory.h"
#include "core/review/ReviewPass.h"

namespace gatehouse {

void tellReviewStanding(const Study& study, Standing& standing) {
    if (isReviewApplied(study)) {
        const Event& applied = *latest(study.events(), applyEvent);
        standing.ruling = {applied.type, applied.summary, applied.by, applied.time};
    } else if (standing.waits.empty()) {
        const Event* handedOut = latest(study.events(), handOutEvent);
        const bool begun =
            handedOut != nullptr && handedOut->detailAs<HandOutDetail>().reportSha256 == study.recordedHash(reportFile);
        standing.waits.push_back(
            {Awaited::Review, begun ? handedOut->by : "", begun ? "begun, and not applied" : "not begun"});
    }
}

} // namespace gatehouse
