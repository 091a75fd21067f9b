// The commands of a cluster study's blind rounds.
#include "app/cli/Command.h"
#include "core/clusters/ClusterKind.h"
#include "core/clusters/actions/Blind.h"
#include "core/clusters/actions/Unblind.h"
#include "core/clusters/results/RoundResult.h"

namespace gatehouse::cli {
namespace {

using clusters::Pass;

std::optional<Pass> passOf(const Call& call) {
    if (call.has("settle") && call.has("check")) {
        throw Refusal("Give --settle or --check, not both.");
    }
    return call.has("settle") ? Pass::Settle : (call.has("check") ? std::optional(Pass::Check) : std::nullopt);
}

clusters::Tally currentTally(const Call& call) {
    const Study study(call.argument(0));
    const clusters::Plan plan = clusters::frozenPlanOf(study);
    return tallyOf(clusters::History(study), clusters::blindRound(plan, call.value("round")));
}

Json progressJson(const clusters::Tally& tally) {
    Json readers = Json::array();
    for (const clusters::LabelJournal& reader : tally.readers) {
        readers.push_back(reader.person);
    }
    return {{"round", tally.sheet.round},
            {"status", clusters::RoundStatus::Drawn},
            {"clusters", tally.sheet.clusters.size()},
            {"readers", readers},
            {"settled", tally.settled.size()},
            {"unlabelled", tally.unlabelled},
            {"unsettled", tally.unsettled.size()},
            {"values", Json(tally.agreement().values)}};
}

Exit showResults(const Call& call, const Report& report) {
    const auto results = clusters::roundResultsOf(report);
    const clusters::RoundResult* result = findNamed(results, call.value("round"));
    if (result == nullptr) {
        throw Refusal(fmt::format("The latest report has no round {}. Run the study.", inQuotes(call.value("round"))));
    }
    call.answer(resultsForTerminal(*result) +
                    joined(clusters::checksInWords(Study(call.argument(0)), result->name), "\n"),
                *result);
    return Exit::Done;
}

Exit sheetCommand(const Call& call) {
    const Pass pass = passOf(call).value_or(Pass::Label);
    clusters::requireZipName(call.value("to"));
    const bool drawn = pass == Pass::Label && clusters::drawSheet(call.argument(0), call.value("round"), call.job());
    const clusters::Sheet sheet = sheetFor(Study(call.argument(0)), call.value("round"), pass, call.value("reader"));
    saveSheetZip(sheet, call.value("to"));
    call.answer(
        fmt::format("Wrote {} with {}. The reader opens it in Gatehouse, or fills in its labels.csv.{}",
                    call.value("to"), counted(sheet.clusters.size(), "cluster"),
                    drawn ? "\nThe hidden map is in sealed/, which git ignores. Keep that folder until you unblind."
                          : ""),
        {{"sheet", call.value("to")}, {"clusters", sheet.clusters.size()}, {"map_sha256", sheet.mapSha256}});
    return Exit::Done;
}

Exit labelsCommand(const Call& call) {
    const clusters::TakenLabels taken =
        clusters::takeLabels(call.argument(0), {call.value("round"), call.argument(1), call.value("reader"),
                                                passOf(call), call.has("replace"), call.value("encoding")});
    const clusters::Tally tally = currentTally(call);
    Json json = {{"reader", taken.reader},
                 {"added", taken.intake.added},
                 {"changed", taken.intake.relabelled},
                 {"outdated", taken.intake.outdated},
                 {"progress", progressJson(tally)}};
    call.answer(joined(taken.inWords(), "\n") + "\n" + joined(progressInWords(tally), "\n"), json);
    return Exit::Done;
}

Exit roundCommand(const Call& call) {
    const Study study(call.argument(0));
    requireNamed(clusters::frozenPlanOf(study).rounds, call.value("round"), "round");
    if (clusters::History(study).statusOf(call.value("round")) != clusters::RoundStatus::Drawn) {
        return showResults(call, shownReport(clusters::kind(), study));
    }
    const clusters::Tally tally = currentTally(call);
    call.answer(joined(progressInWords(tally), "\n"), progressJson(tally));
    return Exit::Done;
}

Exit namesCommand(const Call& call) {
    if (call.has("merge") || call.has("into")) {
        clusters::mergeNames(Study(call.argument(0)), call.value("round"), call.value("merge"), call.value("into"),
                             call.value("by"));
    }
    TextTable table{{{"clusters", "name"}}, {true, false}};
    Json json = Json::object();
    for (const auto& [name, count] : currentTally(call).names()) {
        table.lines.push_back({std::to_string(count), name});
        json[name] = count;
    }
    call.answer(table.aligned(), {{"names", json}});
    return Exit::Done;
}

Exit unblindCommand(const Call& call) {
    const clusters::Unblinding request{call.value("round"), call.value("by"), call.has("abandon"),
                                       call.value("reason")};
    return showResults(call, unblind(call.argument(0), request, call.job()).report);
}

Exit overruleCommand(const Call& call) {
    const clusters::Overruling request{
        call.value("round"), call.value("cluster"), static_cast<int>(call.whole("label", 0, 0, clusters::highestLabel)),
        call.value("name"),  call.value("by"),      call.value("reason")};
    return showResults(call, overrule(call.argument(0), request, call.job()).report);
}

} // namespace

std::vector<Command> clusterRoundCommands() {
    const Option round{"round", "NAME", "The round.", Times::Once};
    const Option settle{"settle", "", "For settling the readers' disagreements."};
    const Option check{"check", "", "For relabelling a sample blind, after unblinding."};
    return {
        {"sheet",
         "DIR",
         "Write a round's blind sheet; the first one draws the hidden map.",
         {round,
          {"to", "SHEET.zip", "Where to write it.", Times::Once},
          {"reader", "NAME", "Put it in this reader's own order."},
          settle,
          check},
         sheetCommand},
        {"labels",
         "DIR FILE",
         "Take in a reader's labels: the file from the window, or labels.csv.",
         {round,
          {"reader", "NAME", "Whose they are; a CSV needs it."},
          {"replace", "", "Let the file change this reader's saved labels."},
          {"encoding", "NAME", "The encoding of a file that is not UTF-8, such as windows-1252."},
          settle,
          check},
         labelsCommand},
        {"round",
         "DIR",
         "Show a round's progress while it is blind, and its results afterwards.",
         {round},
         roundCommand},
        {"names",
         "DIR",
         "List the names given in a round, or merge two before unblinding.",
         {round,
          {"merge", "NAME", "The name to replace."},
          {"into", "NAME", "The name that replaces it."},
          {"by", "NAME", "Who merges them."}},
         namesCommand},
        {"unblind",
         "DIR",
         "Fix a round's labels, open its map and lock the results. One-way.",
         {round,
          {"by", "NAME", "Who unblinds.", Times::Once},
          {"abandon", "", "Lift the seal without a verdict."},
          {"reason", "TEXT", "Why; abandoning needs one."}},
         unblindCommand},
        {"overrule",
         "DIR",
         "Record another label beside a blind one.",
         {round,
          {"cluster", "ID", "Its id on the sheet, or its row.", Times::Once},
          {"label", "N", "0, 1 or 2.", Times::Once},
          {"name", "TEXT", "Its name, if that changes."},
          {"by", "NAME", "Who overrules.", Times::Once},
          {"reason", "TEXT", "Why.", Times::Once}},
         overruleCommand},
    };
}

} // namespace gatehouse::cli
