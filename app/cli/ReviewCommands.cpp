// The person's pass over a cluster study or a feature screen.
#include "app/cli/Command.h"
#include "app/cli/ReadingOptions.h"
#include "core/catalog/Kinds.h"
#include "core/clusters/models/Assign.h"
#include "core/clusters/review/SituationList.h"
#include "core/review/ReviewPass.h"

namespace gatehouse::cli {
namespace {

Exit reviewCommand(const Call& call) {
    const ReviewPackage package = writeReviewPackage(kindOf(Study(call.argument(0))), call.argument(0), call.job());
    std::string text = fmt::format(
        "Wrote candidates.json, REVIEW.md and review.json for {}{}.\n", counted(package.candidates, "candidate"),
        package.undecided == 0 ? "" : fmt::format(", {} of them undecided", package.undecided));
    if (!package.backup.empty()) {
        text += fmt::format("Backed up the review in progress to {}, and carried over {}.\n", package.backup,
                            counted(package.carried, "decision"));
    }
    printProblems(package.warnings);
    call.answer(text + "Next: read REVIEW.md, fill in review.json here or in the window, then apply.",
                {{"candidates", package.candidates},
                 {"undecided", package.undecided},
                 {"carried", package.carried},
                 {"lost", package.lost},
                 {"problems", toJson(package.warnings)},
                 {"backup", package.backup.empty() ? Json() : Json(package.backup)}});
    return Exit::Done;
}

Exit applyCommand(const Call& call) {
    const AppliedReview applied = applyReview(kindOf(Study(call.argument(0))), call.argument(0), call.job());
    call.answer(applied.summary + (applied.recorded ? fmt::format("\nWrote {}.", applied.file)
                                                    : "\nNothing has changed, so nothing was recorded."),
                {{"file", applied.file}, {"summary", applied.summary}, {"recorded", applied.recorded}});
    return Exit::Done;
}

Exit situationsCommand(const Call& call) {
    const Study study(call.argument(0));
    const auto table = clusters::exportSituations(kindOf(study), study, call.value("to"), call.job());
    printProblems(table.notes);
    call.answer(table.inWords(call.value("to")), {{"file", call.value("to")},
                                                  {"items", table.items},
                                                  {"covered", table.covered},
                                                  {"situations", table.situations},
                                                  {"problems", toJson(table.notes)}});
    return Exit::Done;
}

Exit assignCommand(const Call& call) {
    const Study study(call.argument(0));
    clusters::AssignRequest request{call.argument(1), call.value("to"), call.value("vectors"), call.value("text"),
                                    tableOptionsOf(call)};
    request.options.hints = HintFor::Options;
    const clusters::Assigned assigned = clusters::assignTexts(kindOf(study), study, request, call.job());
    printProblems(assigned.notes);
    call.answer(fmt::format("Wrote {}: {}", call.value("to"), assigned.inWords()),
                {{"file", call.value("to")},
                 {"texts", assigned.texts},
                 {"placed", assigned.placed},
                 {"problems", toJson(assigned.notes)}});
    return Exit::Done;
}

} // namespace

std::vector<Command> reviewCommands() {
    return {
        {"review", "DIR", "Write the review package, carrying over any review in progress.", {}, reviewCommand},
        {"apply", "DIR", "Check review.json, and write the next stage's file.", {}, applyCommand},
        {"situations",
         "DIR",
         "Write a table of each text and its situation in the applied review.",
         {{"to", "FILE.csv", "The table to write.", Times::Once}},
         situationsCommand},
        {"assign", "DIR TEXTS", "Give each new text its situation in the applied review, or none.",
         withTableOptions({{"to", "FILE.csv", "The table to write.", Times::Once},
                           {"text", "NAME", "The texts' field, if it is not named as in the study."},
                           {"vectors", "FILE", "The texts' vectors, from the model that made the study's."}}),
         assignCommand},
    };
}

} // namespace gatehouse::cli
