// A sweep's slice search, the owner's confirmation and two rulings, and scoring with the rule that was ratified.
#include "app/cli/Command.h"
#include "app/cli/ReadingOptions.h"
#include "core/sweep/Ruling.h"
#include "core/sweep/brief/BriefWords.h"
#include "core/sweep/readouts/Subsets.h"
#include "core/sweep/ruling/Predict.h"
#include "core/sweep/slices/FindingWords.h"

#include <iostream>

namespace gatehouse::cli {
namespace {

sweep::RulingRequest requestOf(const Call& call) {
    return {.by = call.value("by"), .reportSha256 = call.value("report-sha256"), .reason = call.value("reason")};
}

Exit announce(const Call& call, const Event& ruling, const Problems& notes = {}) {
    Names written;
    for (const auto& [name, hash] : ruling.files) {
        written.push_back(name);
    }
    call.answer(
        fmt::format("{}\nWrote {}.", ruling.summary, joined(written)),
        {{"ruling", ruling.type}, {"summary", ruling.summary}, {"files", ruling.files}, {"problems", toJson(notes)}});
    return Exit::Done;
}

void printBrief(const Call& call, const sweep::Brief& brief) {
    (call.has("json") ? std::cerr : std::cout) << sweep::briefForTerminal(brief) << '\n';
}

Exit confirmCommand(const Call& call) {
    const RunOutcome outcome = sweep::confirm(call.argument(0), {.by = call.value("by")}, call.job());
    printBrief(call, sweep::briefOf(sweep::LockedSweep(Study(call.argument(0)), call.job()), "", call.job()));
    call.answer(fmt::format("{}\nreport SHA-256: {}", outcome.report.headline, outcome.reportSha256),
                {{"confirmed", outcome.report.pick() != nullptr},
                 {"headline", outcome.report.headline},
                 {"report_sha256", outcome.reportSha256}});
    return Exit::Done;
}

Exit ratifyCommand(const Call& call) {
    sweep::RulingRequest request = requestOf(call);
    request.candidate = call.value("candidate");
    const Study study(call.argument(0));
    Problems notes;
    const auto show = [&](const sweep::Brief& brief) {
        printBrief(call, brief);
        if (const std::string note = sweep::outlookOf(study, study.lockedReport(), brief.candidate).runnerCaution;
            !note.empty()) {
            notes.push_back({.message = note, .severity = Severity::Note});
        }
        printProblems(notes);
    };
    const Event ruling = sweep::ratify(call.argument(0), request, call.job(), show);
    return announce(call, ruling, notes);
}

Exit keepCommand(const Call& call) {
    const Event ruling = sweep::keep(call.argument(0), requestOf(call));
    try {
        printBrief(call, sweep::briefOf(sweep::LockedSweep(Study(call.argument(0)), call.job()), "", call.job()));
    } catch (const std::runtime_error& error) { // keeping needs no inputs, but the brief does
        printProblems({{.message = fmt::format("there is no brief: {}", error.what()), .severity = Severity::Note}});
    }
    return announce(call, ruling);
}

Exit slicesCommand(const Call& call) {
    const sweep::LockedSweep locked(Study(call.argument(0)), call.job());
    const ValueScope population = call.has("population") ? ValueScope::parse(call.value("population"))
                                                         : sweep::shownPopulations(locked.report()).at(0);
    call.job().stage("Searching slices");
    const sweep::Findings findings =
        sweep::SliceFinder(locked, population, call.job())
            .find(call.argument(1), call.value("against"), call.value("metric"), call.job());
    call.answer(fmt::format("On {}: {}\n\n{}{}", population.text(), sweep::findingsInWords(findings),
                            findings.found.empty() ? "" : sweep::tableOfFindings(findings).aligned() + "\n",
                            sweep::searchInWords(findings)),
                sweep::toJson(findings));
    return Exit::Done;
}

Exit predictCommand(const Call& call) {
    const std::string file = call.value("to");
    if (std::error_code error; std::filesystem::exists(file, error)) {
        throw Refusal(file, "exists already, and predict never overwrites a file. Choose another name.");
    }
    const sweep::Predicted predicted = sweep::predict({.constants = call.argument(0),
                                                       .files = call.argumentsFrom(1),
                                                       .rows = call.value("rows"),
                                                       .idFields = call.values("id-field"),
                                                       .scoreFields = call.values("score-field"),
                                                       .ids = idRulesOf(call),
                                                       .options = tableOptionsOf(call),
                                                       .byRow = call.has("by-row")});
    printProblems(predicted.warnings);
    const std::string table = sweep::predictionsTable(predicted.predictions);
    Json json = {{"rows", predicted.predictions.size()}, {"problems", toJson(predicted.warnings)}};
    if (call.has("to")) {
        writeFile(file, table);
        json["file"] = file;
        call.answer(fmt::format("Wrote {} to {}.", counted(predicted.predictions.size(), "prediction"), file), json);
        return Exit::Done;
    }
    if (call.has("json")) {
        for (const sweep::Prediction& prediction : predicted.predictions) {
            json["predictions"].push_back({{"filename", prediction.name}, {"cm-score", prediction.probability}});
        }
    }
    call.answerWithData(table, json);
    return Exit::Done;
}

} // namespace

std::vector<Command> sweepCommands() {
    const Option by{"by", "NAME", "Who rules.", Times::Once};
    const Option report{"report-sha256", "HEX", "The hash of the report that you read, as run and show print it.",
                        Times::Once};
    const Option reason{"reason", "TEXT", "Why; any caution needs one."};
    return {
        {"slices",
         "DIR ROW",
         "Search a sweep's key for where a row fails most, or is worse than another.",
         {{"population", "NAME", "By default the first that the gates read."},
          {"against", "ROW", "Ask where it is worse than this row."},
          {"metric", "NAME", "In a plan with metrics; by default the first."}},
         slicesCommand},
        {"confirm",
         "DIR",
         "Measure a sweep's pick on its held-back rows, once, and lock the outcome.",
         {by},
         confirmCommand},
        {"ratify",
         "DIR",
         "Rule for a sweep's pick or another passer, and write its constants. Final.",
         {{"candidate", "NAME", "One that passes.", Times::Once}, by, report, reason},
         ratifyCommand},
        {"keep", "DIR", "Rule for a sweep's current rule. Final.", {by, report, reason}, keepCommand},
        {"predict", "CONSTANTS COLUMN=FILE|TABLE...", "Score new files with a ratified rule, as predictions.tsv does.",
         withReadingOptions({{"rows", "TABLE", "Score only the ids that this table lists, in its order."},
                             {"to", "FILE", "Write this new file, not standard output."},
                             {"score-field", "[COLUMN=]NAME", "The score's field. May be repeated.", Times::Any}}),
         predictCommand},
    };
}

} // namespace gatehouse::cli
