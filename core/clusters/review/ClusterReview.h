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
    Names keywords;
    /// The members, the most central first.
    Indexes central;
};

struct Situation {
    /// The kept entry, and then those merged into it.
    std::vector<std::size_t> from;
    Indexes members;
};

/// "S01" for the first.
std::string situationId(std::size_t position);

struct Sufficiency {
    std::size_t wanted = 0;
    std::size_t have = 0;
    double coverage = 0;

    bool isEnough() const { return have >= wanted; }
    std::string inWords() const;
};

/// An entry is a candidate or, past those, a situation that the reviewer made. Both go by position in the decisions.
class ClusterReview final : public ReviewSubject {
public:
    /// Refuses a plan without a review, and a set that is sealed.
    ClusterReview(const Study& study, Job& job);

    ReviewForm form() const override;
    const std::vector<ReviewCandidate>& candidates() const override { return candidates_; }
    Json entryOf(std::size_t candidate) const override;
    std::string page() const override;
    std::size_t textBytes() const override;
    std::string identityOf(const Names& ids) const override;
    std::vector<DecisionFault> faultsIn(const ReviewDecisions& decisions) const override;
    ReviewOutcome outcomeOf(const ReviewDecisions& decisions) const override;

    const Items& items() const { return items_; }
    const Matrix& vectors() const { return vectors_; }
    /// For what shows texts beyond the candidates: refuses if a sheet of them was out when this was opened.
    void requireNoSheetOut() const;
    /// Empty for an entry of the reviewer's own.
    const CandidateFacts& facts(std::size_t entry) const;
    std::optional<std::size_t> positionOf(const std::string& id, const ReviewDecisions& decisions = {}) const;
    /// The entry that this one is merged into, or else itself.
    std::size_t homeOf(std::size_t entry, const ReviewDecisions& decisions) const;
    /// Whether it is kept, or still waits for a decision.
    bool isInPlay(std::size_t entry, const ReviewDecisions& decisions) const;
    /// What those entries hold together, rising: their members, less what any of them drops, and what any adds.
    Indexes membersOf(std::span<const std::size_t> entries, const ReviewDecisions& decisions) const;
    /// The entry's home, and whatever is merged into that.
    std::vector<std::size_t> partsWith(std::size_t entry, const ReviewDecisions& decisions) const;
    std::vector<Situation> situationsOf(const ReviewDecisions& decisions) const;
    Sufficiency sufficiencyOf(const ReviewDecisions& decisions) const;

private:
    Json membersJson(const Indexes& members) const;
    void addEntryFaults(std::size_t entry, const ReviewDecisions& decisions, std::vector<DecisionFault>& faults) const;
    std::optional<DecisionFault> countsFault(const Situation& situation, const ReviewDecisions& decisions) const;

    std::string title_;
    Gate candidate_;
    std::size_t wanted_ = 0;
    std::string whyTextsWait_;
    Items items_;
    Matrix vectors_;
    std::vector<ReviewCandidate> candidates_;
    std::vector<CandidateFacts> facts_;
    StringIndex ids_;
};

} // namespace gatehouse::clusters
