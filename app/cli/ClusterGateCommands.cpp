// The commands that tune a cluster study's gates, and those that ask a model.
#include "app/cli/Command.h"
#include "core/clusters/ClusterKind.h"
#include "core/clusters/atlas/TextMap.h"
#include "core/clusters/models/Embed.h"
#include "core/clusters/models/Judge.h"
#include "core/clusters/tuning/Tune.h"

namespace gatehouse::cli {
namespace {

Exit tuneCommand(const Call& call) {
    const std::size_t rank = call.whole("rank", 1, 1, 10) - 1;
    const clusters::Tuned tuned = clusters::tune(call.argument(0), call.argument(1), call.job());
    std::string text = fmt::format("Search {}: {}.\n{}\n\n{}\n{}", tuned.name, tuned.objective, tuned.headline(),
                                   tuned.table().text().aligned(), joined(tuned.advice, "\n"));
    Json json = tuned;
    if (call.has("propose") || call.has("rank")) {
        const std::string gate = clusters::proposeGate(call.argument(0), tuned.name, rank);
        text += fmt::format("\nThe gate {} is in plan.json. Next: add a fresh round for it, and freeze with a reason.",
                            gate);
        json["gate"] = gate;
    }
    call.answer(text, json);
    return Exit::Done;
}

Exit judgeCommand(const Call& call) {
    clusters::Judged judged =
        clusters::judgeClusters(call.argument(0), {call.value("judge"), call.has("pilot")}, call.job());
    printProblems(judged.failures);
    const Json json = {{"answered", judged.answered},
                       {"answered_before", judged.answeredBefore},
                       {"unanswered", judged.unanswered},
                       {"samples", judged.samples},
                       {"problems", toJson(judged.failures)}};
    judged.samples.push_back(judged.inWords());
    call.answer(joined(judged.samples, "\n"), json);
    return judged.unanswered == 0 ? Exit::Done : Exit::Refused;
}

Exit embedCommand(const Call& call) {
    const Names done = clusters::embedItems(call.argument(0), call.job());
    call.answer(joined(done, "\n"), {{"done", done}});
    return Exit::Done;
}

Exit mapCommand(const Call& call) {
    const std::size_t texts =
        clusters::writeMap(clusters::kind(), Study(call.argument(0)), call.value("to"), call.job());
    call.answer(fmt::format("Wrote the places of {} to {}.", counted(texts, "text"), call.value("to")),
                {{"file", call.value("to")}, {"texts", texts}});
    return Exit::Done;
}

} // namespace

std::vector<Command> clusterGateCommands() {
    return {
        {"tune",
         "DIR NAME",
         "Run a frozen search for a gate on labelled clusters, which spends their labels.",
         {{"propose", "", "Add the best gate to plan.json, for the next amendment."},
          {"rank", "N", "Propose this line of the leaderboard instead."}},
         tuneCommand},
        {"judge",
         "DIR",
         "Ask the plan's model judges about each cluster; goes on from where it stopped.",
         {{"pilot", "", "Try five clusters, and show the replies."}, {"judge", "NAME", "Only this judge."}},
         judgeCommand},
        {"embed", "DIR", "Get missing vectors from the plan's embedding model.", {}, embedCommand},
        {"map",
         "DIR",
         "Write where each text lies on the Corpus page's map.",
         {{"to", "FILE", "A .csv with id, x and y.", Times::Once}},
         mapCommand},
    };
}

} // namespace gatehouse::cli
