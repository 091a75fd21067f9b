// The person's pass over a cluster study or a feature screen.
#include "app/cli/Command.h"
#include "core/catalog/Kinds.h"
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

} // namespace

std::vector<Command> reviewCommands() {
    return {
        {"review", "DIR", "Write the review package, carrying over any review in progress.", {}, reviewCommand},
        {"apply", "DIR", "Check review.json, and write the next stage's file.", {}, applyCommand},
    };
}

} // namespace gatehouse::cli
