// What a kind works on when it asks about the next study, and the questions that all kinds share.
#pragma once

#include "core/intake/assistant/Interview.h"
#include "core/intake/assistant/Survey.h"
#include "core/study/Lifecycle.h"

namespace gatehouse {

/// All that takes time to find out, so that a change of answer takes none.
struct Groundwork {
    /// Refuses a damaged ledger. Makes any copies of inputs that a ruled study lacks.
    Groundwork(const Kind& itsKind, Study earlier, Job& job);

    /// Looks at new exports, and calls them as the next plan will.
    Survey survey(const std::vector<Path>& brought, Job& job);
    std::string nameOf(const Path& file) const;

    const Kind* kind;
    Study from;
    Handover handover;
    std::optional<Report> report;
    /// The report's inputs that are no longer as it locked them, and those that have arrived since.
    Names changed;
    /// Where each export lies, by its name.
    std::map<std::string, Path> exports;
};

struct NextRequest {
    Answers answers;
    /// What was found in the earlier study: "explored", a rule as a plan writes it; "slices", as `slices` prints them.
    Json found;
    /// Proposes to drop nothing that is still there.
    bool keepsSpent = false;
};

struct NextDraft {
    const Groundwork& earlier;
    const Survey& exports;
    const NextRequest& request;
    Interview& interview;
    Json& plan;
};

/// The keys of questions that the command line answers too. Those about one export end with its name.
namespace nextKeys {
constexpr const char* use = "use:";
constexpr const char* column = "column:";
constexpr const char* scoreFields = "fields:";
constexpr const char* idField = "id:";
constexpr const char* higher = "higher:";
constexpr const char* retry = "retry";
constexpr const char* heldBack = "held-back";
constexpr const char* title = "title";
constexpr const char* folder = "folder";
} // namespace nextKeys

/// Answers to `nextKeys::use`, beside the names of the plan's files, which are never absolute.
constexpr const char* asNewColumn = "/new";
constexpr const char* leftOut = "/none";

/// A file of the plan, with what reads it.
struct PlanInput {
    std::string name;
    /// "scores" or "rows"; empty if the kind does not say.
    std::string holds;
    Names readers;
};

/// Sets what a plan will call its table.
void renameTable(SurveyedFile& file, const std::string& name);

/// Asks what an export is: one of `first`, a file of the plan to replace, or `leftOut`. A file of its name is proposed
/// before `proposed`. An answer may name a file by what reads it.
std::string askUse(NextDraft& draft, const SurveyedFile& file, Offers first, const std::vector<PlanInput>& inputs,
                   std::string proposed);
/// For a kind whose files can only be replaced by others that are read in the same way.
void askWhatIsReplaced(NextDraft& draft);

} // namespace gatehouse
