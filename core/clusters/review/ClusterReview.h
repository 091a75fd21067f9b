// The candidates of the set under review, and the situations that a reviewer's decisions make of them.
#pragma once

#include "core/clusters/review/Duplicates.h"
#include "core/clusters/rounds/KnownLabels.h"
#include "core/review/Review.h"

namespace gatehouse::clusters {

constexpr const char* situationsFile = "situations.json";
constexpr const char* keepAction = "keep";
constexpr const char* rejectAction = "reject";
constexpr const char* mergeAction = "merge";
inline constexpr std::array rejectReasons{"vocabulary", "register", "one story", "duplicate", "other"};

struct CandidateFacts {
    Row row;
    Indexes members;
    /// The word behind W, if there is one.
    std::string dominantWord;
    std::optional<KnownLabel> given;
    /// By shared members and by co-association.
    std::vector<Likeness> likenesses;
};

struct Situation {
    /// The kept candidate, and then those merged into it.
    std::vector<std::size_t> from;
    Indexes members;
};

struct Sufficiency {
    std::size_t wanted = 0;
    std::size_t have = 0;
    double coverage = 0;

    bool isEnough() const { return have >= wanted; }
    std::string inWords() const;
};

class ClusterReview final : public ReviewSubject {
public:
    /// Refuses a plan without a review, and a set that is sealed.
    ClusterReview(const Study& study, Job& job);

    ReviewForm form() const override;
    const std::vector<ReviewCandidate>& candidates() const override { return candidates_; }
    Json entryOf(std::size_t candidate) const override;
    std::string page() const override;
    std::vector<DecisionFault> faultsIn(const ReviewDecisions& decisions) const override;
    ReviewOutcome outcomeOf(const ReviewDecisions& decisions) const override;

    const Items& items() const { return items_; }
    const CandidateFacts& facts(std::size_t candidate) const { return facts_.at(candidate); }
    std::optional<std::size_t> positionOf(const std::string& id) const;
    std::vector<Situation> situationsOf(const ReviewDecisions& decisions) const;
    Sufficiency sufficiencyOf(const ReviewDecisions& decisions) const;
    /// The candidates that may be the same situation, the likeliest first.
    std::vector<Likeness> duplicatesOf(std::size_t candidate, const ReviewDecisions& decisions) const;
    /// Those, and then whatever else is kept, less any that is itself merged.
    std::vector<Likeness> mergeTargetsOf(std::size_t candidate, const ReviewDecisions& decisions) const;
    /// The decisions that change when `candidate` goes into `into`, which is kept, with whatever had gone into it.
    std::map<std::size_t, ReviewDecision> merging(std::size_t candidate, std::size_t into,
                                                  const ReviewDecisions& decisions) const;

private:
    Json membersJson(const Indexes& members) const;
    void addSituationFaults(const ReviewDecisions& decisions, std::vector<DecisionFault>& faults) const;

    std::string title_;
    Gate candidate_;
    std::size_t wanted_ = 0;
    Items items_;
    std::vector<ReviewCandidate> candidates_;
    std::vector<CandidateFacts> facts_;
    StringIndex ids_;
};

} // namespace gatehouse::clusters
