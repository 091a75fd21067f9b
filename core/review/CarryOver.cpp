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

/// `candidates`, and then a stand-in for each of the reviewer's own entries, so that both carry over alike.
std::vector<ReviewCandidate> withOwnEntries(std::vector<ReviewCandidate> candidates, const EarlierReview& review) {
    for (const auto& [id, decision, addedTexts] : review.decisions) {
        if (!decision.ownId.empty()) {
            // A review that was begun afresh uses the same ids for other things.
            candidates.push_back({id, id + " " + (decision.add.empty() ? "" : decision.add.front())});
        }
    }
    return candidates;
}

/// Fills in today's review from earlier ones, the latest first.
class Carrier {
public:
    Carrier(const ReviewSubject& subject, const EarlierReview& latest)
        : subject_(subject), now_(withOwnEntries(subject.candidates(), latest)), result_{proposedReview(subject)},
          reviewer_(latest.reviewer), covered_(now_.size()), seenAsItIs_(now_.size()) {
        result_.review.decisions.resize(now_.size());
    }

    bool coversAll() const { return !contains(covered_, false); }

    /// Returns the ids of the reviewer's own entries that found no place.
    Names take(const EarlierReview& review) {
        const auto successors = successorsOf(withOwnEntries(review.candidates, review), now_);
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
        for (const auto& [id, decision, addedTexts] : review.decisions) {
            const auto proposal = proposals.find(id);
            const bool untouched = decision == (proposal == proposals.end() ? ReviewDecision{} : *proposal->second);
            const auto position = today(id);
            if (!(position ? place(*position, decision, untouched, today(decision.into)) : untouched)) {
                lost.push_back(id);
            }
            if (position && !covered_[*position] && addsOtherTexts(subject_, decision.add, addedTexts)) {
                ReviewDecision& placed = result_.review.decisions[*position];
                placed.action = placed.into = "";
                result_.reopened.push_back(now_[*position].id);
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
        if (covered_[position]) { // the later review's edits stand
            decision.action = earlier.action;
        } else {
            decision = earlier;
        }
        if (!into && !earlier.into.empty()) {
            // The old id may now name a different candidate, so the question is open again.
            decision.action = decision.into = "";
            return false;
        }
        decision.into = into ? now_[*into].id : "";
        ++result_.carried;
        return true;
    }

    const ReviewSubject& subject_;
    std::vector<ReviewCandidate> now_;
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
        review.decisions.push_back({entry.id, entry.decision, entry.addedTexts});
    }
    return review;
}

CarriedReview carryReviewOver(const EarlierReview& latest, const OlderReviews& older, const ReviewSubject& subject) {
    Carrier carrier(subject, latest);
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
    if (!carried.reopened.empty()) {
        warnings.push_back({reviewFormFile,
                            fmt::format("texts that you added to {} have changed or gone. Look at those, and decide "
                                        "on them again.",
                                        listed(carried.reopened, mostNamed)),
                            0, "", Severity::Warning});
    }
    return warnings;
}

} // namespace gatehouse
