#include "core/study/Lifecycle.h"

#include "core/io/Build.h"
#include "core/io/Sha256.h"
#include "core/ledger/KeptCopies.h"
#include "core/report/ReportText.h"
#include "core/seen/Looks.h"
#include "core/seen/Neighbours.h"
#include "core/study/Amend.h"
#include "core/study/KeptInputs.h"
#include "core/study/NextName.h"
#include "core/study/Package.h"
#include "core/study/Verify.h"

#include <QUuid>

namespace gatehouse {
namespace {

Names changesBetween(const Report& before, const Report& after) {
    Names changes;
    for (const auto& [name, hash] : after.inputs) {
        if (contains(before.absentInputs, name)) {
            changes.push_back(name + " arrived");
        } else if (before.inputs.contains(name) && before.inputs.at(name) != hash) {
            changes.push_back(name + " changed");
        }
    }
    std::map<std::string_view, Verdict> earlier;
    for (const Row& row : before.rows) {
        earlier.emplace(row.name, row.verdict);
    }
    for (const Row& row : after.rows) {
        const auto found = earlier.find(row.name);
        if (found == earlier.end()) {
            changes.push_back(fmt::format("{} is new: {}", row.name, spellingOf(row.verdict)));
        } else if (found->second != row.verdict) {
            changes.push_back(
                fmt::format("{} went from {} to {}", row.name, spellingOf(found->second), spellingOf(row.verdict)));
        }
    }
    return changes;
}

void restoreIfChanged(const Study& study, const std::string& name, const std::string& bytes) {
    const auto found = readIfPresent(study.folder() / name, name);
    if (!found || compareWithHash(viewOf(*found), sha256(bytes)) == HashMatch::Different) {
        writeFile(study.folder() / name, bytes);
    }
}

Event eventOfFollowing(const Study& from, const std::string& title, const Path& folder) {
    const Lineage earlier = lineageOf(from);
    const Path back =
        from.folder().lexically_relative(std::filesystem::weakly_canonical(std::filesystem::absolute(folder)));
    Event event{.type = inheritEvent,
                .summary = fmt::format("Started from {}, with what was seen there.", inQuotes(title)),
                .detail = Lineage{{}, earlier.root, back.generic_string(), title, earlier.own.id}};
    event.detail["report_sha256"] = from.recordedHash(reportFile);
    return event;
}

std::vector<Shown> allShownIn(const Kind& kind, const Study& study, Job& job) {
    std::vector<Shown> all = inheritedBy(study);
    std::ranges::move(shownBy(study, study.events()), std::back_inserter(all));
    if (Shown rebuilt = predatesLooks(study) ? kind.rebuildLooks(study, job) : Shown(); rebuilt.samples) {
        all.push_back(std::move(rebuilt));
    }
    return all;
}

/// Refuses a plan that may not be frozen.
std::pair<Event, Inspection> eventOfFreezing(const Kind& kind, const Study& study, const std::string& text,
                                             const std::string& by, const std::string& reason, Job& job, Time now) {
    if (study.isFrozen()) {
        if (trimmed(reason).empty()) {
            throw Refusal(
                "The plan is already frozen, so this is an amendment. Give a reason; it stays in the ledger.");
        }
        Document amended = planDocument(text);
        if (PlanHeading(amended).kind != kind.name()) {
            throw Refusal(planFile, "an amendment cannot change the kind of study. Start a new one.");
        }
        kind.allowAmendment(study, amended, now);
    }
    Inspection inspection = checkPlan(kind, study, text, job);
    refuseOnErrors(inspection.problems);
    const std::string summary =
        (study.isFrozen() ? "Amended the plan to " : "Froze the plan as ") + shortHash(sha256(text)) + ".";
    Event event{.type = freezeEvent, .by = std::string(trimmed(by)), .summary = summary, .reason = reason};
    if (!study.isFrozen()) { // this line names the study, even beside another that froze the same plan in that second
        event.detail["study"] = QUuid::createUuid().toString(QUuid::Id128).toStdString();
    }
    return {std::move(event), std::move(inspection)};
}

/// The locked report, if this very code computed it and nothing that it is a function of has changed since.
std::optional<RunOutcome> standingOutcome(const Kind& kind, const Study& study, Job& job) {
    if (!kind.runRestsOnHashesAlone() || !study.hasReport() || study.events().back().type != runEvent ||
        study.events().back().version != programBuild() || !unhashedInputsOf(study).unreadable.empty()) {
        return std::nullopt;
    }
    RunOutcome outcome{.reportSha256 = study.recordedHash(reportFile)};
    Problems damage;
    const bool stands = collectRefusal(damage, [&] { outcome.report = study.lockedReport(); }) &&
                        checkLocks(kind, study, job, &outcome.report).empty();
    return stands ? std::optional(std::move(outcome)) : std::nullopt;
}

} // namespace

bool isTheFrozenPlan(const Study& study, std::string_view text) {
    return study.isFrozen() && compareWithHash(text, study.recordedHash(planFile)) != HashMatch::Different;
}

Inspection checkPlan(const Kind& kind, const Study& study, std::string_view planText, Job& job) {
    Inspection inspection;
    collectRefusal(inspection.problems, [&] {
        Document plan = planDocument(planText);
        Inputs inputs(study.finalEvent() != nullptr ? lockedInputsOf(study, study.lockedReport())
                                                    : study.locatorOf(plan));
        collectRefusal(plan.problems(),
                       [&] { inspection.names = kind.check({plan, inputs, study.events(), study}, job); });
        for (const Problem& problem : plan.problems()) {
            if (!contains(inspection.problems, problem)) {
                inspection.problems.push_back(problem);
            }
        }
    });
    std::ranges::stable_sort(inspection.problems, {}, &Problem::severity);
    return inspection;
}

std::string mendPlan(const Kind& kind, const Study& study, std::string_view planText, Job& job) {
    Document plan = planDocument(planText);
    Inputs inputs(study.locatorOf(plan));
    const Json mended = kind.mend({plan, inputs, study.events(), study}, job);
    return mended == plan.json() ? std::string(planText) : prettyJson(mended);
}

void savePlan(const Path& location, std::string_view loadedText, std::string_view newText) {
    const StudyWriter writer(location);
    requireOpen(writer.study());
    if (const std::string found = writer.study().planOnDisk(); found != loadedText && found != newText) {
        throw Refusal(planFile, "was changed by another program while you were editing. Copy your text, discard your "
                                "edits to load that version, and edit again.");
    }
    writeFile(writer.study().folder() / planFile, newText);
}

FreezeOutcome freeze(const Kind& kind, const Path& location, const std::string& by, const std::string& reason, Job& job,
                     Time now) {
    StudyWriter writer(location);
    const Study& study = writer.study();
    requireOpen(study);
    requireOwner(study, by, "amend the plan");
    const std::string text = study.planOnDisk();
    if (isTheFrozenPlan(study, text)) {
        return {.planSha256 = study.recordedHash(planFile)};
    }
    auto [event, inspection] = eventOfFreezing(kind, study, text, by, reason, job, now);
    const std::string hash = sha256(text);
    writer.commit(std::move(event), {{planFile, text, Output::Mode::CopyOnly}}, now);
    if (const std::string why = kind.whyWithheld(study); !why.empty()) {
        inspection.problems.push_back({.message = why, .severity = Severity::Warning});
    }
    return {hash, true, inspection.problems};
}

void amendPlan(const Kind& kind, const Path& location, const std::string& before, const std::string& after,
               const std::string& by, const std::string& reason, Job& job) {
    StudyWriter writer(location);
    const Study& study = writer.study();
    requireOpen(study);
    requireOwner(study, by, "amend the plan");
    Event event = eventOfFreezing(kind, study, after, by, reason, job, timeNow()).first;
    if (study.planOnDisk() != before || !isTheFrozenPlan(study, before)) {
        throw Refusal(planFile, "has changed meanwhile, so nothing was amended. Start this step again.");
    }
    job.checkpoint();
    writer.commit(std::move(event), {{planFile, after}});
}

RunOutcome run(const Kind& kind, const Path& location, Job& job) {
    StudyWriter writer(location);
    if (auto standing = standingOutcome(kind, writer.study(), job)) {
        return std::move(*standing);
    }
    return lockReport(kind, writer, {.type = runEvent}, {}, job);
}

RunOutcome lockReport(const Kind& kind, StudyWriter& writer, Event event, std::vector<Output> outputs, Job& job) {
    const Study& study = writer.study();
    requireOpen(study);
    Document plan = planDocument(study.frozenPlan());
    if (!isTheFrozenPlan(study, study.planOnDisk())) {
        throw Refusal(planFile,
                      fmt::format("is not the frozen plan. Freeze it again with a reason, or restore it from {}.",
                                  keptName(planFile, study.recordedHash(planFile))));
    }
    Inputs inputs(study.locatorOf(plan));
    std::vector<Event> history = study.ledger().events;
    history.push_back(event);
    Computation computed = kind.compute({plan, inputs, history, study, true}, job);

    job.stage("Writing the report");
    RunOutcome outcome{.report = std::move(computed.report)};
    Report& report = outcome.report;
    report.kind = kind.name();
    report.title = plan.root()["title"].text("Untitled study");
    report.planSha256 = study.recordedHash(planFile);
    report.inputs = inputs.hashes();
    report.absentInputs = inputs.absent();
    std::string bytes = prettyJson(toJson(report));
    outcome.reportSha256 = sha256(bytes);
    std::string page = reportAsMarkdown(report, outcome.reportSha256);
    outcome.recorded = event.type != runEvent || study.joinedSinceReport() ||
                       outcome.reportSha256 != study.recordedHash(reportFile) ||
                       sha256(page) != study.recordedHash(reportPageFile);
    if (!outcome.recorded) {
        restoreIfChanged(study, reportFile, bytes);
        if (!KeptCopies(study).text(reportFile, outcome.reportSha256)) {
            writeFile(study.folder() / keptName(reportFile, outcome.reportSha256), bytes);
        }
        restoreIfChanged(study, reportPageFile, page);
        return outcome;
    }
    if (study.hasReport()) {
        outcome.changes = changesBetween(study.lockedReport(), report);
    }
    event.summary += fmt::format("{}{}. {}", event.summary.empty() ? "" : " ",
                                 "Locked report " + shortHash(outcome.reportSha256), report.headline);
    event.summary += outcome.changes.empty() ? "" : fmt::format(" Since the last report: {}.", listed(outcome.changes));
    event.detail["seen"] = std::move(computed.seen);
    event.detail["inputs"] = printOfInputs(inputs);
    event.detail.update(Json(UnhashedInputs{inputs.unreadable()}));
    if (!computed.learned.is_null()) {
        event.detail["learned"] = std::move(computed.learned);
    }
    recordShown(computed.shown, event, outputs);
    outputs.push_back({reportFile, std::move(bytes)});
    outputs.push_back({reportPageFile, std::move(page)});
    std::ranges::move(computed.outputs, std::back_inserter(outputs));
    job.checkpoint();
    writer.commit(std::move(event), outputs);
    return outcome;
}

LockedBasis::LockedBasis(Study study)
    : study_(std::move(study)), report_(study_.lockedReport()),
      plan_(planDocument(study_.recordedText(planFile, report_.planSha256))),
      inputs_(lockedInputsOf(study_, report_), report_.inputs),
      history_(study_.ledger().ancestryOf(study_.eventThatLocked())) {}

Handover handoverOf(const Kind& kind, const Study& from, Job& job) {
    refuseOnErrors(from.ledgerFaults());
    const Document earlier = planDocument(from.isFrozen() ? from.frozenPlan() : from.planOnDisk());
    const PlanHeading heading(earlier);
    const NextName next = nameAfter(from, heading.title);
    Handover handover{heading.title, std::filesystem::weakly_canonical(from.folder() / heading.data), earlier.json(),
                      next.folder};
    handover.inherited =
        kind.carryOver(from, heading.title.empty() ? "an earlier study" : heading.title, handover.plan, job);
    handover.plan["title"] = next.title;
    handover.shown = allShownIn(kind, from, job);
    return handover;
}

void writeNextStudy(const Study& from, const Handover& handover, Json plan, const Path& folder,
                    const std::map<std::string, Path>& exports) {
    // A package reads nothing outside its own folder, so new files go there.
    plan["data"] =
        from.manifest()
            ? "."
            : handover.data.lexically_relative(std::filesystem::weakly_canonical(std::filesystem::absolute(folder)))
                  .generic_string();
    createStudy(folder, [&](const Path& staging) {
        copyPackagedInputs(from, staging, exports);
        writeFile(staging / planFile, prettyJson(plan));
        // A file of its own, so that losing the ledger's line cannot go unnoticed.
        std::vector<Output> outputs{
            {"origin.json", prettyJson({{"title", handover.title}, {"report_sha256", from.recordedHash(reportFile)}})}};
        Event event = eventOfFollowing(from, handover.title, folder);
        if (const Json& bulk = memberOf(handover.inherited, "kept");
            !bulk.is_null()) { // every neighbour reads the line
            event.detail["inherited_file"] = outputs.emplace_back(keptOutput("carried.json", compactJson(bulk))).name;
        } else {
            event.detail["inherited"] = handover.inherited;
        }
        recordInherited(handover.shown, event, outputs);
        StudyWriter(staging).commit(std::move(event), outputs);
    });
}

void newExample(const Example& example, const Path& folder) {
    createStudy(folder, example.write);
}

} // namespace gatehouse
