// The commands of a cluster study's blind rounds.
#include "app/cli/Command.h"
#include "core/clusters/ClusterKind.h"
#include "core/clusters/actions/Blind.h"
#include "core/clusters/actions/Unblind.h"
#include "core/clusters/method/Opening.h"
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
    Json roster = Json::array();
    for (const clusters::Reader& reader : tally.roster.readers) {
        roster.push_back({{"name", reader.name},
                          {"labelled", reader.labelled()},
                          {"outstanding", reader.isOutstanding(tally.sheet.clusters.size())},
                          {"withdrawn", reader.withdrawn},
                          {"model_labelled", reader.model},
                          {"saw_others", reader.sawOthers},
                          {"late_labels", reader.lateLabels()},
                          {"repeats", reader.repeats},
                          {"copy", reader.isCopy}});
    }
    return {{"round", tally.sheet.round},
            {"status", clusters::RoundStatus::Drawn},
            {"clusters", tally.sheet.clusters.size()},
            {"readers", readers},
            {"roster", roster},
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
    const clusters::Opening opening =
        openingOf(*result, clusters::frozenPlanOf(Study(call.argument(0))), clusters::setSummariesOf(report));
    call.answer(fmt::format("{}\n", trimmed(opening.finding + " " + opening.context)) + resultsForTerminal(*result) +
                    joined(clusters::checksInWords(Study(call.argument(0)), result->name), "\n"),
                *result);
    return Exit::Done;
}

Exit sheetCommand(const Call& call) {
    const auto [sheet, drawn] = clusters::sendSheet(
        call.argument(0),
        {call.value("round"), call.value("to"), passOf(call).value_or(Pass::Label), call.value("reader")}, call.job());
    call.answer(
        fmt::format("Wrote {} with {}. The reader labels it in any browser, and sends one file back.{}",
                    call.value("to"), counted(sheet.clusters.size(), "cluster"),
                    drawn ? "\nThe hidden map is in sealed/, which git ignores. Keep that folder until you unblind."
                          : ""),
        {{"sheet", call.value("to")}, {"clusters", sheet.clusters.size()}, {"map_sha256", sheet.mapSha256}});
    return Exit::Done;
}

Exit labelsCommand(const Call& call) {
    const clusters::TakenLabels taken = clusters::takeLabels(
        call.argument(0), {call.value("round"), call.argument(1), call.value("reader"), passOf(call),
                           call.has("replace"), call.value("encoding"), call.has("model")});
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

Exit readerCommand(const Call& call) {
    using Verb = clusters::ReaderAct::Verb;
    Names given;
    for (const std::string_view verb : spellingsOf(Verb{})) {
        if (spelledAs<Verb>(verb) != Verb::SeeOthers && call.has(std::string(verb).c_str())) {
            given.emplace_back(verb);
        }
    }
    if (given.size() != 1) {
        throw Refusal("Give one of --expect, --rename, --withdraw, --restore, --model, --human and --distinct.");
    }
    const std::string done = clusters::actOnReader(
        call.argument(0),
        {call.value("round"), spelledAs<Verb>(given.front()).value(), call.argument(1), call.value("rename")},
        call.value("by"), call.value("reason"));
    call.answer(done, {{"recorded", done}});
    return Exit::Done;
}

Exit namesCommand(const Call& call) {
    if (call.has("merge") || call.has("into")) {
        clusters::mergeNames(Study(call.argument(0)), call.value("round"), call.value("merge"), call.value("into"),
                             call.value("by"));
    }
    TextTable table{{{"clusters", "name"}}, {true, false}};
    Json json = Json::object();
    const Study study(call.argument(0));
    const Event* frozen = latest(study.events(), freezeEvent);
    const std::string person = call.has("by") || frozen == nullptr ? call.value("by") : frozen->by;
    const clusters::Tally tally = clusters::showNames(study, call.value("round"), person);
    if (isSealed(clusters::History(study).statusOf(tally.sheet.round)) && tally.namesAreNewsTo(person)) {
        printProblems({{.message = fmt::format("{} has now seen the readers' names, so labels that {} gives or changes "
                                               "from here on do not count.",
                                               person, person),
                        .severity = Severity::Note}});
    }
    for (const auto& [name, count] : tally.names()) {
        table.lines.push_back({std::to_string(count), name});
        json[name] = count;
    }
    call.answer(table.aligned(), {{"names", json}});
    return Exit::Done;
}

Exit unblindCommand(const Call& call) {
    const clusters::Unblinding request{call.value("round"), call.value("by"), call.has("abandon"), call.value("reason"),
                                       call.has("anyway")};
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
          {"to", "FILE", "A .html page, or a .zip with that page and a CSV form.", Times::Once},
          {"reader", "NAME", "Whom it is for, who is then expected."},
          settle,
          check},
         sheetCommand},
        {"labels",
         "DIR FILE",
         "Take in a reader's labels: the file that they saved, or labels.csv.",
         {round,
          {"reader", "NAME", "Whose they are; a CSV needs it."},
          {"replace", "", "Let the file change this reader's saved labels."},
          {"model", "", "The reader is a model."},
          {"encoding", "NAME", "The encoding of a file that is not UTF-8, such as windows-1252."},
          settle,
          check},
         labelsCommand},
        {"round",
         "DIR",
         "Show a round's progress while it is blind, and its results afterwards.",
         {round},
         roundCommand},
        {"reader",
         "DIR NAME",
         "Expect, rename, withdraw or mark a reader, on the record.",
         {round,
          {"by", "NAME", "The study's owner.", Times::Once},
          {"expect", "", "Wait for this reader."},
          {"rename", "NAME", "Count the labels under this name, with any that it has."},
          {"withdraw", "", "Keep the labels, but do not count them."},
          {"restore", "", "Count them again."},
          {"model", "", "Show them as model-labelled."},
          {"human", "", "Undo --model."},
          {"distinct", "", "Count them though they repeat another reader's."},
          {"reason", "TEXT", "Why; all but --expect and --model need one."}},
         readerCommand},
        {"names",
         "DIR",
         "List the names given in a round, or merge two before unblinding.",
         {round,
          {"merge", "NAME", "The name to replace."},
          {"into", "NAME", "The name that replaces it."},
          {"by", "NAME", "Who sees or merges them; by default, whoever froze the plan."}},
         namesCommand},
        {"unblind",
         "DIR",
         "Fix a round's labels, open its map and lock the results. One-way.",
         {round,
          {"by", "NAME", "Who unblinds.", Times::Once},
          {"anyway", "", "Do not wait for readers who are outstanding."},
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
