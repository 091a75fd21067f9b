#include "core/review/CarryOver.h"

#include <map>

namespace gatehouse {
namespace {

/// Today's position of each earlier id. Candidates that share an identity pair off in order.
std::unordered_map<std::string, std::size_t> successorsOf(const std::vector<ReviewCandidate>& before,
                                                          const std::vector<ReviewCandidate>& now) {
    std::multimap<std::string_view, std::size_t> unpaired;
    for (std::size_t i = 0; i < now.size(); ++i) {
        unpaired.emplace(now[i].identity, i);
    }
    std::unordered_map<std::string, std::size_t> successors;
    for (const ReviewCandidate& earlier : before) {
        const auto twin = unpaired.lower_bound(earlier.identity);
        if (twin != unpaired.end() && twin->first == earlier.identity) {
            successors.emplace(earlier.id, twin->second);
            unpaired.erase(twin);
        }
    }
    return successors;
}

/// Fills in today's review from earlier ones, the latest first.
class Carrier {
public:
    Carrier(const ReviewSubject& subject, std::string reviewer)
        : now_(subject.candidates()), result_{proposedReview(subject)}, reviewer_(std::move(reviewer)),
          covered_(now_.size()), seenAsItIs_(now_.size()) {}

    bool coversAll() const { return !contains(covered_, false); }

    /// Returns the ids of the reviewer's own entries that found no place.
    Names take(const EarlierReview& review) {
        const auto successors = successorsOf(review.candidates, now_);
        std::unordered_map<std::string_view, const ReviewDecision*> proposals;
        for (const ReviewCandidate& earlier : review.candidates) {
            proposals.emplace(earlier.id, &earlier.proposed);
        }
        const auto today = [&](const std::string& id) {
            const auto found = successors.find(id);
            return found == successors.end() ? std::nullopt : std::optional(found->second);
        };
        const std::size_t carriedBefore = result_.carried;
        Names lost;
        for (const auto& [id, decision] : review.decisions) {
            const auto proposal = proposals.find(id);
            const bool untouched = decision == (proposal == proposals.end() ? ReviewDecision{} : *proposal->second);
            const auto position = today(id);
            if (!(position ? place(*position, decision, untouched, today(decision.into)) : untouched)) {
                lost.push_back(id);
            }
        }
        for (const auto& [id, position] : successors) {
            covered_[position] = true;
        }
        if (result_.carried > carriedBefore && !sameIgnoringCase(review.reviewer, reviewer_)) {
            reviewer_.clear();
        }
        return lost;
    }

    CarriedReview finish(Names lost) {
        for (std::size_t i = 0; i < now_.size(); ++i) {
            if (const std::string& action = result_.review.decisions[i].action; !seenAsItIs_[i] && !action.empty()) {
                result_.reproposed.push_back(now_[i].id + " (" + action + ")");
            }
        }
        result_.lost = std::move(lost);
        result_.review.reviewer = result_.reproposed.empty() ? reviewer_ : "";
        return std::move(result_);
    }

private:
    /// False if the decision goes into what is no candidate now.
    bool place(std::size_t position, const ReviewDecision& earlier, bool untouched, std::optional<std::size_t> into) {
        ReviewDecision& decision = result_.review.decisions[position];
        // A later review has the say, unless it was left open there because the other candidate was away.
        if (covered_[position] && (!decision.action.empty() || !into || covered_[*into])) {
            return true;
        }
        seenAsItIs_[position] = !untouched || earlier.action == decision.action;
        if (untouched) {
            return true;
        }
        decision = earlier;
        if (!into && !earlier.into.empty()) {
            // The old id may now name a different candidate, so the question is open again.
            decision.action = decision.into = "";
            return false;
        }
        decision.into = into ? now_[*into].id : "";
        ++result_.carried;
        return true;
    }

    const std::vector<ReviewCandidate>& now_;
    CarriedReview result_;
    std::string reviewer_;
    /// By candidate: whether a review taken so far had it, and whether that showed the action which it has now.
    std::vector<bool> covered_;
    std::vector<bool> seenAsItIs_;
};

} // namespace

EarlierReview earlierReview(const WrittenReview& written, std::vector<ReviewCandidate> candidates) {
    EarlierReview review{written.reviewer, {}, std::move(candidates)};
    for (const WrittenDecision& entry : written.decisions) {
        review.decisions.emplace_back(entry.id, entry.decision);
    }
    return review;
}

CarriedReview carryReviewOver(const EarlierReview& latest, const OlderReviews& older, const ReviewSubject& subject) {
    Carrier carrier(subject, latest.reviewer);
    Names lost = carrier.take(latest);
    while (!carrier.coversAll()) {
        const auto review = older();
        if (!review) {
            break;
        }
        carrier.take(*review);
    }
    return carrier.finish(std::move(lost));
}

Problems warningsAbout(const CarriedReview& carried) {
    constexpr std::size_t mostNamed = 20;
    Problems warnings;
    if (!carried.lost.empty()) {
        warnings.push_back({reviewFormFile,
                            fmt::format("the decisions on {} cannot be carried over, since they name what is not a "
                                        "candidate now. The review that holds them is backed up in {} before anything "
                                        "replaces it, and they come back when their candidates do.",
                                        listed(carried.lost, mostNamed), reviewBackupFolder),
                            0, "", Severity::Warning});
    }
    if (!carried.reproposed.empty()) {
        warnings.push_back(
            {reviewFormFile,
             fmt::format("these are filled in afresh from the report: {}. Look at those, and give your name again.",
                         listed(carried.reproposed, mostNamed)),
             0, "", Severity::Warning});
    }
    return warnings;
}

} // namespace gatehouse
