// The steps that every study goes through. The window and the command line both call these.
#pragma once

#include "core/study/Kind.h"

namespace gatehouse {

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

/// The evidence of the latest locked report, as it was then: for recomputing it, or showing what lies behind it.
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

} // namespace gatehouse
