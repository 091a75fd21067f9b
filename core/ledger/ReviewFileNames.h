// The files of a person's pass, which joins, packages and exports must know.
#pragma once

namespace gatehouse {

constexpr const char* reviewFormFile = "review.json";
constexpr const char* candidatesFile = "candidates.json";
constexpr const char* reviewPageFile = "REVIEW.md";
/// review.json as it was last applied. The ledger locks this copy, so that the form itself can be revised.
constexpr const char* appliedReviewFile = "review.applied.json";
constexpr const char* reviewBackupFolder = "review-backups";

} // namespace gatehouse
