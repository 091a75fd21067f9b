// The commands that every kind of study has.
#include "app/cli/Command.h"
#include "core/catalog/Kinds.h"
#include "core/exports/Export.h"
#include "core/report/RowTexts.h"
#include "core/study/Lifecycle.h"
#include "core/study/Package.h"
#include "core/study/Verify.h"

#include <QCoreApplication>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace gatehouse::cli {
namespace {

std::string withHash(const Report& report, const std::string& sha256) {
    return fmt::format("{}\nreport SHA-256: {}\n", reportForTerminal(report), sha256);
}

Json reportWithHash(const Report& report, const std::string& sha256) {
    Json json = toJson(report);
    appendMember(json, "report_sha256", sha256);
    return json;
}

Exit exampleCommand(const Call& call) {
    newExample(exampleNamed(call.argument(0)), call.argument(1));
    call.answer(fmt::format("Wrote the example to {}. Next: freeze it, then run it.", call.argument(1)),
                {{"study", call.argument(1)}});
    return Exit::Done;
}

Exit checkCommand(const Call& call) {
    const Study study(call.argument(0));
    if (const std::string text = study.planOnDisk(); call.has("mend")) {
        savePlan(study.folder(), text, mendPlan(kindOf(study), study, text, call.job()));
    }
    const Problems problems = checkPlan(kindOf(study), study, study.planOnDisk(), call.job()).problems;
    const bool blocked = hasErrors(problems);
    printProblems(problems);
    const auto warnings = static_cast<std::size_t>(std::ranges::count(problems, Severity::Warning, &Problem::severity));
    const std::string unblocked = warnings == 0
                                      ? "The plan and its inputs are in order."
                                      : fmt::format("The plan has no errors, but {}.", counted(warnings, "warning"));
    call.answer((blocked ? "The plan cannot be frozen yet." : unblocked) + adviceOnMending(problems, call.argument(0)),
                {{"ok", !blocked}, {"problems", toJson(problems)}});
    return blocked ? Exit::Refused : Exit::Done;
}

Exit freezeCommand(const Call& call) {
    const FreezeOutcome outcome =
        freeze(kindOf(Study(call.argument(0))), call.argument(0), call.value("by"), call.value("reason"), call.job());
    printProblems(outcome.warnings);
    call.answer(
        (outcome.recorded ? "Frozen. plan SHA-256: " : "This plan is already frozen. plan SHA-256: ") +
            outcome.planSha256 + adviceOnMending(outcome.warnings, call.argument(0)),
        {{"plan_sha256", outcome.planSha256}, {"recorded", outcome.recorded}, {"problems", toJson(outcome.warnings)}});
    return Exit::Done;
}

Exit runStudyCommand(const Call& call) {
    const Kind& kind = kindOf(Study(call.argument(0)));
    RunOutcome outcome = run(kind, call.argument(0), call.job());
    const PresentState present = kind.presentState(Study(call.argument(0)), outcome.report, timeNow());
    outcome.report.headline = present.headline;
    printProblems(present.notes);
    std::string text = withHash(outcome.report, outcome.reportSha256);
    text += outcome.recorded ? "" : "Nothing has changed, so nothing was recorded.\n";
    text += outcome.changes.empty() ? "" : fmt::format("Since the last report: {}.\n", listed(outcome.changes, 20));
    call.answer(text, call.has("json") ? reportWithHash(outcome.report, outcome.reportSha256) : Json());
    if (!outcome.report.sound) {
        return Exit::CheckFailed;
    }
    return call.has("require-pick") && !present.hasPick ? Exit::NoPick : Exit::Done;
}

Exit showCommand(const Call& call) {
    const Study study(call.argument(0));
    const Kind& kind = kindOf(study);
    const Report report = shownReport(kind, study);
    printProblems(checkLocks(kind, study, call.job(), &report));
    printProblems(kind.presentState(study, report, timeNow()).notes);
    const std::string name = call.argument(1);
    if (name.empty()) {
        const std::string hash = study.recordedHash(reportFile);
        const Event* ruling = study.finalEvent();
        call.answer(withHash(report, hash) + (ruling != nullptr ? ruling->summary : ""),
                    call.has("json") ? reportWithHash(report, hash) : Json());
        return Exit::Done;
    }
    const Row* row = findNamed(report.rows, name);
    if (row == nullptr) {
        throw Refusal(
            fmt::format("The report has no row {}.{}", inQuotes(name), suggestion(name, namesOf(report.rows))));
    }
    std::string text = rowForTerminal(*row);
    Json json = *row;
    Problems withheld;
    collectRefusal(
        withheld,
        [&] {
            if (const TextsByRow texts = kind.textsOfRows(study, call.job()); texts.contains(name)) {
                text += "\n" + texts.at(name).inLines();
                json["texts"] = texts.at(name);
            }
        },
        Severity::Note);
    printProblems(withheld);
    call.answer(text, json);
    return Exit::Done;
}

/// Has the window's program paint it, off screen. Linking a painter here would slow the start of every command.
void exportPacket(const Study& study, const Path& file) {
    const QString here = QCoreApplication::applicationDirPath();
    const QString bundle = "/gatehouse.app/Contents/MacOS";
    const QString program = QStandardPaths::findExecutable("gatehouse", {here, here + bundle, here + "/.." + bundle});
    if (program.isEmpty()) {
        throw Refusal(fmt::format(
            "HTML and PDF are drawn by the program gatehouse, which is not in {}. Install it there, or export .md.",
            here.toStdString()));
    }
    qunsetenv("QT_QPA_PLATFORMTHEME"); // a desktop's theme may insist on a display
    QProcess painter;
    painter.start(program, {"-platform", "offscreen", QString::fromStdString("--packet=" + file.string()),
                            QString::fromStdString(std::filesystem::absolute(study.folder()))});
    if (!painter.waitForFinished(-1) || painter.exitStatus() != QProcess::NormalExit || painter.exitCode() != 0) {
        const QByteArray refusal = painter.readAllStandardOutput().trimmed();
        throw Refusal(refusal.isEmpty() ? fmt::format("{} could not draw the packet. {}", program.toStdString(),
                                                      viewOf(painter.readAllStandardError().trimmed()))
                                        : refusal.toStdString());
    }
}

Exit exportCommand(const Call& call) {
    const Study study(call.argument(0));
    const Path file = call.value("to");
    namesAPacket(file) ? exportPacket(study, file) : exportStudy(kindOf(study), study, file, call.job());
    if (exportFormatOf(file) == ExportFormat::Csv) { // the others carry the state of the locks
        printProblems(checkLocks(kindOf(study), study, call.job()));
    }
    call.answer(fmt::format("Wrote {}.", call.value("to")), {{"file", call.value("to")}});
    return Exit::Done;
}

Exit joinCommand(const Call& call) {
    const Event joined =
        joinLedgers(kindOf(Study(call.argument(0))), call.argument(0), call.value("with"), call.value("by"));
    call.answer(joined.summary, {{"summary", joined.summary}});
    return Exit::Done;
}

Exit verifyCommand(const Call& call) {
    Path location = call.argument(0);
    std::optional<QTemporaryDir> unpacked;
    if (folded(location.extension().string()) == ".zip") {
        location = unpacked.emplace().filePath("study").toStdString();
        unpackPackage(call.argument(0), location, call.job());
    }
    const Study study(location);
    const Problems findings = verify(kindOf(study), study, call.job());
    const bool failed = hasErrors(findings);
    printProblems(findings);
    std::string verified = "Verified: the ledger is intact. There is no report yet.";
    if (study.hasReport()) {
        verified = "Verified: the ledger, the kept copies, the inputs and the outputs are intact, ";
        verified += callsFor(findings, Remedy::Recompute) ? "but a correction to Gatehouse changes this report."
                                                          : "and a recomputation agrees.";
    }
    call.answer(failed ? "Verification failed." : verified, {{"ok", !failed}, {"problems", toJson(findings)}});
    return failed ? Exit::CheckFailed : Exit::Done;
}

} // namespace

std::vector<Command> studyCommands() {
    return {
        {"example",
         "NAME DIR",
         "Write a ready study with its own data: sweep, models, clusters or features.",
         {},
         exampleCommand},
        {"check",
         "DIR",
         "List every fault in the plan and its inputs; show no result.",
         {{"mend", "", "First take out of the self-check what changed rows or scores would fail."}},
         checkCommand},
        {"freeze",
         "DIR",
         "Fix the plan before any number is seen, or amend it.",
         {{"by", "NAME", "Who freezes it.", Times::Once}, {"reason", "TEXT", "Why; an amendment needs one."}},
         freezeCommand},
        {"run",
         "DIR",
         "Compute and lock the report.",
         {{"require-pick", "", "Exit with 3 unless a sweep picks a candidate."}},
         runStudyCommand},
        {"show", "DIR [ROW]", "Print the locked table, or one row rule by rule.", {}, showCommand},
        {"export",
         "DIR",
         "Write the packet (HTML, PDF), the table (Markdown, CSV) or the study (zip).",
         {{"to", "FILE", "Ends in .html, .pdf, .md, .csv or .zip.", Times::Once}},
         exportCommand},
        {"join",
         "DIR",
         "Join a ledger that two clones have both extended.",
         {{"by", "NAME", "Who joins them.", Times::Once},
          {"with", "LEDGER", "The other copy's ledger, if git has not merged it in."}},
         joinCommand},
        {"verify", "DIR|PACKAGE.zip", "Check the ledger and every hash, and recompute the report.", {}, verifyCommand},
    };
}

} // namespace gatehouse::cli
