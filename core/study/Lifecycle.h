// The steps that every study goes through. The window and the command line both call these.
#pragma once

#include "core/study/Kind.h"

namespace gatehouse {

constexpr const char* freezeEvent = "freeze";

constexpr const char* runEvent = "run";

bool isTheFrozenPlan(const Study& study, std::string_view text);

/// Every fault in `planText` and its inputs, and no result.
Inspection checkPlan(const Kind& kind, const Study& study, std::string_view planText, Job& job);

/// `planText` with what `checkPlan` marks with `Remedy::Mend` put right, and then without its comments.
std::string mendPlan(const Kind& kind, const Study& study, std::string_view planText, Job& job);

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

/// Computes nothing if the locked report is known to stand.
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

/// What a study hands to the one that follows it.
struct Handover {
    /// The earlier study's.
    std::string title;
    Path data;
    /// As proposed for the next.
    Json plan;
    Path folder;
    /// What the next must remember.
    Json inherited;
    std::vector<Shown> shown;
};

Handover handoverOf(const Kind& kind, const Study& from, Job& job);
/// Starts the next question in `folder`. After a package, `exports` are copied in under their names.
void writeNextStudy(const Study& from, const Handover& handover, Json plan, const Path& folder,
                    const std::map<std::string, Path>& exports = {});
void newExample(const Example& example, const Path& folder);

/// Joins the ledgers of two clones that both went on from one study. No line is changed or dropped.
/// Takes both sides of a merge conflict in ledger.jsonl, and the lines of `otherLedger` if that is not empty. Refuses
/// two rulings, what the kind allows only once, and a side whose kept copies are absent.
Event joinLedgers(const Kind& kind, const Path& location, const Path& otherLedger, const std::string& by);

} // namespace gatehouse
