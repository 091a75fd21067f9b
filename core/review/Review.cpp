#include "core/review/Review.h"

#include <unordered_set>

namespace gatehouse {

std::vector<DecisionFault> decisionFaults(const ReviewSubject& subject, const ReviewDecisions& decisions) {
    const auto& candidates = subject.candidates();
    const std::string actions = joined(subject.form().actions);
    std::unordered_set<std::string_view> ids;
    for (const ReviewCandidate& candidate : candidates) {
        ids.insert(candidate.id);
    }
    std::vector<DecisionFault> faults = subject.faultsIn(decisions);
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        if (decisions[i].action.empty() && candidates[i].needsDecision) {
            faults.push_back({i, "action", fmt::format("needs a decision. Choose from {}.", actions)});
        }
        if (!decisions[i].into.empty() && !ids.contains(decisions[i].into)) {
            faults.push_back(
                {i, "into", fmt::format("goes into {}, which is not a candidate.", inQuotes(decisions[i].into))});
        }
    }
    std::ranges::stable_sort(faults, {}, &DecisionFault::candidate);
    return faults;
}

Review proposedReview(const ReviewSubject& subject) {
    Review review;
    std::ranges::transform(subject.candidates(), std::back_inserter(review.decisions), &ReviewCandidate::proposed);
    return review;
}

} // namespace gatehouse
