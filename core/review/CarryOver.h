// Moves the decisions of a review in progress onto another report's candidates.
#pragma once

#include "core/review/ReviewFiles.h"

namespace gatehouse {

struct CarriedReview {
    Review review;
    /// How many of the reviewer's own entries found their candidate again.
    std::size_t carried = 0;
    /// The earlier ids of those that did not, or whose `into` did not.
    Names lost;
    /// Candidates that now have a proposed action which the earlier review did not show, each with that action.
    Names reproposed;
    /// Entries that add items whose texts have changed since, and so wait for a decision again.
    Names reopened;
};

/// A review that another has replaced, and the candidates that it was made for.
struct EarlierReview {
    struct Entry {
        std::string id;
        ReviewDecision decision;
        std::string addedTexts;
    };

    std::string reviewer;
    std::vector<Entry> decisions;
    std::vector<ReviewCandidate> candidates;
};

EarlierReview earlierReview(const WrittenReview& written, std::vector<ReviewCandidate> candidates);
/// Gives ever older reviews, and then nothing.
using OlderReviews = std::function<std::optional<EarlierReview>()>;

/// Each candidate takes its decision from the latest review that had it: `latest`, or else one of `older`. An entry
/// that is still as it was proposed takes today's proposal. If that brings in an action which the reviewer never saw,
/// or a decision of someone else's, the review has to be signed again. The reviewer's own entries are those of
/// `latest`.
CarriedReview carryReviewOver(const EarlierReview& latest, const OlderReviews& older, const ReviewSubject& subject);
/// Warnings about what was lost or changed by itself.
Problems warningsAbout(const CarriedReview& carried);

} // namespace gatehouse
