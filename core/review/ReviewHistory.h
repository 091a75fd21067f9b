// The reviews that a study had before the one in progress, from its backups and from what was applied.
#pragma once

#include "core/ledger/Study.h"
#include "core/review/CarryOver.h"

namespace gatehouse {

constexpr const char* handOutEvent = "review";

struct HandOutDetail {
    std::string reportSha256;
    /// The copy of the review that was in progress; empty if none was.
    std::string backup;

    void jsonFields(auto& field) {
        field("report_sha256", reportSha256);
        field("backup", backup);
    }
};

/// The candidates that a review was filled in for; none if this study never handed them out.
std::vector<ReviewCandidate> candidatesBehind(const Study& study, const ReviewBinding& binding, const ReviewForm& form);
/// Reads nothing until it is called, and passes over a review that it cannot read. `study` must outlast it.
OlderReviews olderReviewsOf(const Study& study, const ReviewForm& form);
/// Copies a review into the backups, and returns the copy's name.
std::string backUpReview(const Path& folder, const std::string& text);

} // namespace gatehouse
