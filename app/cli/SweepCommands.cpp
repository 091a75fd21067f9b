// The owner's two rulings on a sweep.
#include "app/cli/Command.h"
#include "core/sweep/ruling/Ruling.h"

namespace gatehouse::cli {
namespace {

sweep::RulingRequest requestOf(const Call& call) {
    return {.by = call.value("by"), .reportSha256 = call.value("report-sha256"), .reason = call.value("reason")};
}

Exit announce(const Call& call, const Event& ruling) {
    Names written;
    for (const auto& [name, hash] : ruling.files) {
        written.push_back(name);
    }
    call.answer(ruling.summary + "\nWrote " + joined(written) + ".",
                {{"ruling", ruling.type}, {"summary", ruling.summary}, {"files", ruling.files}});
    return Exit::Done;
}

Exit ratifyCommand(const Call& call) {
    sweep::RulingRequest request = requestOf(call);
    request.candidate = call.value("candidate");
    return announce(call, sweep::ratify(call.argument(0), request, call.job()));
}

Exit keepCommand(const Call& call) {
    return announce(call, sweep::keep(call.argument(0), requestOf(call)));
}

} // namespace

std::vector<Command> sweepCommands() {
    const Option by{"by", "NAME", "Who rules.", Times::Once};
    const Option report{"report-sha256", "HEX", "The hash of the report that you read, as run and show print it.",
                        Times::Once};
    const Option reason{"reason", "TEXT", "Why; a post hoc pick needs one."};
    return {
        {"ratify",
         "DIR",
         "Rule for a sweep's pick, and write its constants. Final.",
         {{"candidate", "NAME", "The pick.", Times::Once}, by, report, reason},
         ratifyCommand},
        {"keep", "DIR", "Rule for a sweep's current rule. Final.", {by, report, reason}, keepCommand},
    };
}

} // namespace gatehouse::cli
