// The person's pass over a feature screen: keep or drop each column, and columns.json.
#pragma once

#include "core/features/table/Screen.h"
#include "core/review/Review.h"

namespace gatehouse::features {

constexpr const char* columnsFile = "columns.json";
constexpr const char* keepAction = "keep";
constexpr const char* dropAction = "drop";

inline ReviewForm columnForm() {
    return {{keepAction, dropAction}, {"reason", "note"}};
}

/// Its candidates are the report's rows, in their order.
class ColumnReview final : public ReviewSubject {
public:
    /// `handedOut` are the candidates of a review that was applied to this report, whose proposals stand.
    explicit ColumnReview(Report report, const std::vector<ReviewCandidate>& handedOut = {});

    const Report& report() const { return report_; }
    const Screen& screen() const { return screen_; }
    const Family& familyOf(std::size_t column) const { return screen_.families[familyOfColumn_[column]]; }
    /// The better column that this one repeats; empty if there is none.
    std::string redundantWith(std::size_t column) const;
    /// Whether the decision goes against the proposal, and so needs a reason.
    bool departs(std::size_t column, const ReviewDecision& decision) const;
    bool lacksReason(std::size_t column, const ReviewDecision& decision) const {
        return departs(column, decision) && trimmed(decision.reason).empty();
    }
    /// "14 of 16 columns kept, with 2 departures from the proposal."
    std::string tally(const ReviewDecisions& decisions) const;

    ReviewForm form() const override { return columnForm(); }
    const std::vector<ReviewCandidate>& candidates() const override { return candidates_; }
    Json entryOf(std::size_t candidate) const override;
    std::string page() const override;
    std::vector<DecisionFault> faultsIn(const ReviewDecisions& decisions) const override;
    ReviewOutcome outcomeOf(const ReviewDecisions& decisions) const override;

private:
    void placeColumns();

    Report report_;
    Screen screen_;
    std::vector<std::size_t> familyOfColumn_;
    std::map<std::string, std::string> redundantWith_;
    std::vector<ReviewCandidate> candidates_;
};

} // namespace gatehouse::features
