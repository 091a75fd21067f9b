// The steps that every study goes through. The window and the command line both call these.
#pragma once

#include "core/study/Kind.h"

namespace gatehouse {

bool isTheFrozenPlan(const Study& study, std::string_view text);

/// Every fault in `planText` and its inputs, and no result.
Inspection checkPlan(const Kind& kind, const Study& study, std::string_view planText, Job& job);

/// Writes plan.json from an editor that loaded `loadedText`. Refuses if the file has changed since.
void savePlan(const Path& location, std::string_view loadedText, std::string_view newText);

struct FreezeOutcome {
    std::string planSha256;
    /// False if this plan was already the frozen one.
    bool recorded = false;
    Problems warnings;
};

FreezeOutcome freeze(const Kind& kind, const Path& location, const std::string& by, const std::string& reason, Job& job,
                     Time now = timeNow());

struct RunOutcome {
    Report report;
    std::string reportSha256;
    /// False if this report was already the locked one.
    bool recorded = false;
    /// What differs from the report before, in words.
    Names changes;
};

RunOutcome run(const Kind& kind, const Path& location, Job& job);

/// Computes and locks a report as part of `event`, which its history includes: for steps such as unblinding.
RunOutcome lockReport(const Kind& kind, StudyWriter& writer, Event event, std::vector<Output> outputs, Job& job);

/// What the latest locked report was computed from, as it was then: for recomputing it, or showing what lies behind it.
class LockedBasis {
public:
    explicit LockedBasis(Study study);

    const Report& report() const { return report_; }
    Basis basis() { return {plan_, inputs_, history_, study_}; }

private:
    Study study_;
    Report report_;
    Document plan_;
    Inputs inputs_;
    std::vector<Event> history_;
};

/// Starts the next question in `folder`, from the plan of `from` and with what was seen there.
void newStudyFrom(const Kind& kind, const Study& from, const Path& folder, Job& job);
void newExample(const Kind& kind, const Path& folder);

/// Joins the ledgers of two clones that both went on from one study. No line is changed or dropped.
/// Takes both sides of a merge conflict in ledger.jsonl, and the lines of `otherLedger` if that is not empty. Refuses
/// two rulings, what the kind allows only once, and a side whose kept copies are absent.
Event joinLedgers(const Kind& kind, const Path& location, const Path& otherLedger, const std::string& by);

} // namespace gatehouse
