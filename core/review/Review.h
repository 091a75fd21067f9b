// A person's decisions on a report's rows, and what a kind of study must supply for them to be taken.
#pragma once

#include "core/io/Json.h"
#include "core/io/Text.h"

#include <map>

namespace gatehouse {

/// One entry of review.json. A kind's form says which of `name`, `into` and `drop` it uses.
struct ReviewDecision {
    /// Empty while undecided.
    std::string action;
    std::string name;
    /// The id of another candidate.
    std::string into;
    Names drop;
    std::string reason;
    std::string note;
    /// The ids of items that the reviewer has put here.
    Names add;
    /// Only of an entry that the reviewer made, and that stands for no candidate.
    std::string ownId;

    bool operator==(const ReviewDecision&) const = default;
    void jsonFields(auto& field) {
        field.orNull("action", action);
        field("name", name);
        field.orNull("into", into);
        field("drop", drop);
        field("reason", reason);
        field("note", note);
    }
};

/// One to a candidate, in the candidates' order, and then the reviewer's own entries.
using ReviewDecisions = std::vector<ReviewDecision>;
/// By position. One past the end adds an entry of the reviewer's own, and an empty decision takes the last away.
using ReviewChanges = std::map<std::size_t, ReviewDecision>;

/// What the id of a reviewer's own entry starts with.
constexpr std::string_view ownIdPrefix = "new-";

struct Review {
    std::string reviewer;
    ReviewDecisions decisions;

    bool operator==(const Review&) const = default;
};

struct ReviewForm {
    Names actions;
    /// The keys of a decision after "id" and "action": any of name, into, drop, reason and note.
    Names keys;
    /// Whether a decision may `add` items, and the reviewer may make entries of their own.
    bool takesEdits = false;
};

struct ReviewCandidate {
    std::string id;
    /// What it is, whatever it is called, such as a hash of its members. Decisions carry over by this.
    std::string identity;
    /// What the form is pre-filled with.
    ReviewDecision proposed;
    bool needsDecision = true;
};

struct DecisionFault {
    std::size_t candidate = 0;
    /// The decision's key at fault, such as "name".
    std::string key;
    /// Follows the candidate's id: "is kept without a name. …"
    std::string message;
};

struct ReviewOutcome {
    /// The next stage's file.
    std::string file;
    /// Its keys after "format", "review_sha256", "report_sha256" and "reviewer".
    Json content;
    /// Follows "NAME applied the review: ".
    std::string summary;
};

/// What is under review in one locked report. It never changes, so threads can share it.
class ReviewSubject {
public:
    virtual ~ReviewSubject() = default;

    virtual ReviewForm form() const = 0;
    virtual const std::vector<ReviewCandidate>& candidates() const = 0;
    /// A candidate's keys in candidates.json after "id", such as "verdict" and "values".
    virtual Json entryOf(std::size_t candidate) const = 0;
    /// REVIEW.md.
    virtual std::string page() const = 0;
    /// About how much of the users' text the entries hold, and the page too.
    virtual std::size_t textBytes() const { return 0; }
    /// What those items are now, such as a hash of their texts.
    virtual std::string identityOf(const Names& /*items*/) const { return {}; }
    /// The kind's own faults. A missing decision and an `into` that names no candidate are found without it.
    virtual std::vector<DecisionFault> faultsIn(const ReviewDecisions& decisions) const = 0;
    /// Only for decisions without a fault.
    virtual ReviewOutcome outcomeOf(const ReviewDecisions& decisions) const = 0;
};

const std::string& idAt(const ReviewSubject& subject, const ReviewDecisions& decisions, std::size_t position);
/// Whether the review cannot be applied while that entry has no action.
bool needsDecision(const ReviewSubject& subject, const ReviewDecisions& decisions, std::size_t position);
void applyChanges(const ReviewSubject& subject, const ReviewChanges& changes, ReviewDecisions& decisions);
/// Every fault that would stop these decisions from being applied, in the candidates' order.
std::vector<DecisionFault> decisionFaults(const ReviewSubject& subject, const ReviewDecisions& decisions);
/// The review as it is handed out.
Review proposedReview(const ReviewSubject& subject);

} // namespace gatehouse
