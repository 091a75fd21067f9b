// review.json and candidates.json: writing them, and reading them back after a person has edited the first.
#pragma once

#include "core/io/Document.h"
#include "core/ledger/ReviewFileNames.h"
#include "core/review/Review.h"

namespace gatehouse {

/// What a review was made for.
struct ReviewBinding {
    std::string kind;
    std::string reportSha256;
    std::string candidatesSha256;

    bool operator==(const ReviewBinding&) const = default;
};

std::string candidatesText(const ReviewSubject& subject, const std::string& kind, const std::string& reportSha256);
/// The ids, identities and proposals of a candidates.json that the ledger vouches for.
std::vector<ReviewCandidate> parseCandidates(std::string_view text, const ReviewForm& form);

std::string reviewText(const ReviewSubject& subject, const ReviewBinding& binding, const Review& review);

struct WrittenDecision {
    std::string id;
    ReviewDecision decision;
    /// Where it stands, for faults that are found later.
    Node node;
    /// What `addedTextsOf` gave when it was saved; empty if a person wrote the list.
    std::string addedTexts;
};

/// Marks what a decision adds: a hash of the ids, and then what those items are.
std::string addedTextsOf(const ReviewSubject& subject, const Names& add);
/// Whether `mark` was made for these very ids, and they now stand for other texts.
bool addsOtherTexts(const ReviewSubject& subject, const Names& add, const std::string& mark);

/// A review.json as it stands, before it is matched with any candidates.
class WrittenReview {
public:
    /// Refuses what is not JSON. Faults of form, such as an unknown action or a repeated id, go to `document`.
    WrittenReview(std::string_view bytes, const ReviewForm& form);

    Document document;
    ReviewBinding binding;
    std::string reviewer;
    std::vector<WrittenDecision> decisions;
};

} // namespace gatehouse
