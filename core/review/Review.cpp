#include "core/review/Review.h"

#include <unordered_set>

namespace gatehouse {

const std::string& idAt(const ReviewSubject& subject, const ReviewDecisions& decisions, std::size_t position) {
    const auto& candidates = subject.candidates();
    return position < candidates.size() ? candidates[position].id : decisions[position].ownId;
}

bool needsDecision(const ReviewSubject& subject, const ReviewDecisions& decisions, std::size_t position) {
    const auto& candidates = subject.candidates();
    return position >= candidates.size() || candidates[position].needsDecision || !decisions[position].add.empty();
}

void applyChanges(const ReviewSubject& subject, const ReviewChanges& changes, ReviewDecisions& decisions) {
    for (const auto& [position, decision] : changes) {
        decisions.resize(std::max(decisions.size(), position + 1));
        decisions[position] = decision;
    }
    while (decisions.size() > subject.candidates().size() && decisions.back().ownId.empty()) {
        decisions.pop_back();
    }
}

std::vector<DecisionFault> decisionFaults(const ReviewSubject& subject, const ReviewDecisions& decisions) {
    const std::string undecided = fmt::format("needs a decision. Choose from {}.", joined(subject.form().actions));
    std::unordered_set<std::string_view> unknown;
    for (const ReviewDecision& decision : decisions) {
        if (!decision.into.empty()) {
            unknown.insert(decision.into);
        }
    }
    for (std::size_t i = 0; i < decisions.size() && !unknown.empty(); ++i) {
        unknown.erase(idAt(subject, decisions, i));
    }
    std::vector<DecisionFault> faults = subject.faultsIn(decisions);
    const auto ofTheKind = std::ssize(faults);
    std::ranges::stable_sort(faults, {}, &DecisionFault::candidate);
    for (std::size_t i = 0; i < decisions.size(); ++i) {
        if (decisions[i].action.empty() && needsDecision(subject, decisions, i)) {
            faults.push_back({i, "action", undecided});
        }
        if (!unknown.empty() && unknown.contains(decisions[i].into)) {
            faults.push_back(
                {i, "into", fmt::format("goes into {}, which is not a candidate.", inQuotes(decisions[i].into))});
        }
    }
    std::ranges::inplace_merge(faults, faults.begin() + ofTheKind, {}, &DecisionFault::candidate);
    return faults;
}

Review proposedReview(const ReviewSubject& subject) {
    Review review;
    std::ranges::transform(subject.candidates(), std::back_inserter(review.decisions), &ReviewCandidate::proposed);
    return review;
}

} // namespace gatehouse
