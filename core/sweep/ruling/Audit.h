// What `verify` checks about a ruling, beyond the locks.
#pragma once

#include "core/ledger/Study.h"

namespace gatehouse::sweep {

constexpr const char* ratifyEvent = "ratify";
constexpr const char* keepEvent = "keep";

/// What either event records.
struct RulingDetail {
    /// Empty for keep.
    std::string candidate;
    std::string reportSha256;

    void jsonFields(auto& field) {
        field.orNull("candidate", candidate);
        field("report_sha256", reportSha256);
    }
};

/// About a review.json that the ledger has no line for.
Problems auditReviewFile(const Study& study);
/// A warning if reports that another clone locked before the ruling make the ratified pick post hoc.
Problems auditJoinedRuling(const Study& study);

} // namespace gatehouse::sweep
