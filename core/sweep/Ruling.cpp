#include "core/sweep/Ruling.h"

#include "core/io/Sha256.h"
#include "core/io/Version.h"
#include "core/report/Disagreements.h"
#include "core/review/ReviewFiles.h"
#include "core/study/KeptInputs.h"
#include "core/study/Lifecycle.h"
#include "core/study/Verify.h"
#include "core/sweep/SweepKind.h"
#include "core/sweep/brief/BriefWords.h"
#include "core/sweep/ruling/Audit.h"
#include "core/sweep/ruling/Constants.h"
#include "core/sweep/ruling/Runner.h"
#include "core/sweep/ruling/SpotChecks.h"
#include "core/sweep/table/Compute.h"
#include "core/sweep/table/Decision.h"
#include "core/sweep/table/Metrics.h"

namespace gatehouse::sweep {
namespace {

Names causesOf(const Brief& brief) {
    Names causes;
    for (const Caution& caution : brief.cautions) {
        causes.emplace_back(spellingOf(caution.cause));
    }
    return causes;
}

std::string summaryOf(const Report& report, const RulingOutlook& outlook, const RulingRequest& request,
                      const Brief* ratified) {
    std::string text = report.title + ": " + std::string(trimmed(request.by));
    if (ratified != nullptr) {
        text +=
            fmt::format(" ratified {}{}", request.candidate,
                        ratified->cautions.empty() ? "" : fmt::format(" ({})", folded(joined(causesOf(*ratified)))));
    } else {
        text += " kept " + currentInWords(report) +
                (outlook.keptByDefault(request.now) ? ", by default after the deadline," : "");
    }
    text += fmt::format(" on {}, report {}.", isoTime(request.now), shortHash(folded(request.reportSha256)));
    if (const auto& held = outlook.heldBack; held && held->confirmation) {
        text +=
            fmt::format(" {} {} {}.", asASentence(held->inWords()),
                        held->confirmation->passed ? "confirmed" : "did not confirm", held->confirmation->candidate);
    }
    text += report.pick() != nullptr && (ratified == nullptr || !ratified->isPick)
                ? fmt::format(" The pick was {}.", report.pick()->name)
                : "";
    text += ratified != nullptr && !outlook.unscored.empty() ? " " + outlook.unscored : "";
    text += outlook.notRun.empty() ? "" : fmt::format(" Still NOT RUN: {}.", joined(outlook.notRun));
    return replacedAll(text, "\n", " ");
}

Json heldBackInReview(const Study& study, const Report& report, const HeldBack& heldBack) {
    const Event* read = latest(study.events(), confirmEvent);
    Json json = {{"populations", heldBack.populations},
                 {"read", read != nullptr},
                 {"confirmed", heldBack.confirmation && heldBack.confirmation->passed}};
    if (read != nullptr) {
        const std::string candidate = read->detailAs<HeldBackRead>().candidate;
        const Row* row = findNamed(report.rows, candidate);
        json.update({{"candidate", candidate},
                     {"by", read->by},
                     {"time", read->time},
                     {"failed", row == nullptr ? Names{} : row->failed}});
    }
    return json;
}

/// Why held-back rows stand in the way of ratifying it; empty if they do not.
std::string whyNotConfirmed(const std::string& candidate, const HeldBack& heldBack, const Report& report) {
    const Row* pick = report.pick();
    if (pick == nullptr) {
        return fmt::format("Only a confirmed pick can be ratified, and there is none: {}.",
                           report.decision.value().reason);
    }
    if (candidate != pick->name) {
        return fmt::format("Only a confirmed pick can be ratified, and the pick is {}.", inQuotes(pick->name));
    }
    return heldBack.confirmation
               ? ""
               : fmt::format("{} cannot be ratified until it is confirmed on {}.", pick->name, heldBack.inWords());
}

void addBrokenLocks(const Problems& locks, Problems& found) {
    for (Problem lock : locks) {
        if (lock.severity != Severity::Note && !contains(found, lock)) {
            lock.severity = Severity::Error;
            found.push_back(lock);
        }
    }
}

/// Ratifies the candidate of the brief, if there is one, and otherwise keeps.
Event recordRuling(StudyWriter& writer, const Report& report, const RulingRequest& request, const Brief* brief,
                   std::vector<Output> outputs) {
    const Study& study = writer.study();
    const bool ratified = brief != nullptr;
    const RulingOutlook outlook = outlookOf(study, report, request.candidate);
    const Json candidate = ratified ? Json(request.candidate) : Json();
    Names cautions(ratified ? brief->cautions.size() : 0);
    std::ranges::transform(ratified ? brief->cautions : std::vector<Caution>{}, cautions.begin(), cautionInWords);
    const Event event{.type = ratified ? ratifyEvent : keepEvent,
                      .by = std::string(trimmed(request.by)),
                      .summary = summaryOf(report, outlook, request, brief),
                      .reason = request.reason,
                      .final = true,
                      .detail = RulingDetail{ratified ? request.candidate : "", study.recordedHash(reportFile)}};
    Json review = {{"format", storedFormat},
                   {"kind", report.kind},
                   {"ruling", event.type},
                   {"candidate", candidate},
                   {"reviewer", event.by},
                   {"time", isoTime(request.now)},
                   {"reason", request.reason},
                   {"report_sha256", study.recordedHash(reportFile)},
                   {"post_hoc", ratified ? brief->postHoc : Names{}},
                   {"cautions", ratified ? causesOf(*brief) : Names{}},
                   {"cautions_in_words", cautions},
                   {"not_run", outlook.notRun},
                   {"by_default", !ratified && outlook.keptByDefault(request.now)},
                   {"spot_checks", spotChecksOf(study)},
                   {"summary", event.summary}};
    if (outlook.heldBack) {
        review["held_back"] = heldBackInReview(study, report, *outlook.heldBack);
    }
    if (!outlook.lapses.empty()) {
        review["lapses"] = outlook.lapses;
    }
    if (const auto handwritten = readIfPresent(study.folder() / reviewFormFile, reviewFormFile)) {
        outputs.push_back(
            {std::string(reviewBackupFolder) + "/" + reviewFormFile, handwritten->toStdString(), Output::Mode::Loose});
    }
    outputs.push_back({reviewFormFile, prettyJson(review)});
    return commitRuling(writer, event, std::move(outputs), request.now);
}

void requireSweep(const Study& study) {
    if (study.isFrozen() && PlanHeading(study.frozenPlan()).kind != kind().name()) {
        throw Refusal("Only a sweep is ratified or kept. This study ends with a review, which is then applied.");
    }
}

} // namespace

RulingOutlook outlookOf(const Study& study, const Report& report, const std::string& candidate) {
    Document document = planDocument(study.frozenPlan());
    const Plan plan = requirePlan(document);
    RulingOutlook outlook{candidate.empty() ? report.decision.value().pick : candidate,
                          {},
                          {reviewFormFile, constantsFile},
                          plan.basics.owner,
                          plan.deadline,
                          plan.lapses};
    std::ranges::copy(predictionFiles(plan), std::back_inserter(outlook.filesIfRatified));
    const Row* pick = findNamed(report.rows, outlook.candidate);
    if (pick == nullptr || pick->verdict != Verdict::Pass) {
        outlook.whyNotRatifiable = report.pick() == nullptr
                                       ? fmt::format("There is no pick to ratify: {}.", report.decision.value().reason)
                                       : fmt::format("{} does not pass, so it cannot be ratified. The pick is {}.",
                                                     inQuotes(outlook.candidate), inQuotes(report.pick()->name));
    }
    const auto details = report.detailsAs<ReportDetails>();
    outlook.heldBack = details.heldBack;
    if (outlook.heldBack) {
        outlook.awaitsConfirmation = outlook.heldBack->awaitsRead(report);
        outlook.whyNotRatifiable = whyNotConfirmed(outlook.candidate, *outlook.heldBack, report);
    }
    Problems amendedAway; // ratifying is then refused for the amendment
    collectRefusal(amendedAway,
                   [&] { outlook.runnerCaution = runnerCaution(plan, plan.candidateOfRow(outlook.candidate).rule); });
    Names gaps;
    for (const auto& [population, size] : details.unlabelledRows) {
        const double lacking = pick == nullptr ? 0 : size - pick->values.find(rowsOf({population})).value_or(0);
        if (lacking > 0) {
            gaps.push_back(fmt::format("{} of {}", counted(static_cast<std::size_t>(lacking), "row"), population));
        }
    }
    if (!gaps.empty()) {
        outlook.unscored =
            fmt::format("Scores are missing for {}, so the predictions may lack them.", joined(gaps, " and "));
    }
    for (const Row& row : report.rows) {
        if (row.verdict == Verdict::NotRun) {
            outlook.notRun.push_back(row.name);
        }
    }
    return outlook;
}

PresentState presentStateOf(const Study& study, const Report& report, Time now) {
    PresentState state{report.headline};
    const std::string pick = report.decision.value().pick;
    const Event* ruling = study.finalEvent();
    if (const Event* ratified = latest(study.events(), ratifyEvent)) {
        const std::string chosen = ratified->detailAs<RulingDetail>().candidate;
        state.headline = chosen == pick ? state.headline
                                        : fmt::format("RATIFIED {} · chosen by {}. The plan had picked {}.", chosen,
                                                      ratified->by, pick.empty() ? "none" : pick);
        return state;
    }
    if (pick.empty()) {
        return state;
    }
    const auto keepSince = [&](const std::string& why) {
        state.headline = fmt::format("KEEP · {}. The plan had picked {}.", why, pick);
    };
    if (ruling != nullptr) {
        keepSince(ruling->by + " kept " + currentInWords(report));
        return state;
    }
    Problems damage; // the check of the locks names it
    collectRefusal(damage, [&] {
        const RulingOutlook outlook = outlookOf(study, report);
        if (outlook.keptByDefault(now)) {
            keepSince(fmt::format("by default, since the deadline, {}, has passed", isoTime(*outlook.deadline)));
            return;
        }
        state.until = outlook.deadline;
        state.hasPick = true;
        if (outlook.awaitsConfirmation && latest(study.events(), confirmEvent) != nullptr) {
            state.notes.push_back(
                {.message = "The read of the held-back rows was cut short. Confirm again to finish it.",
                 .severity = Severity::Note});
        }
        if (!outlook.runnerCaution.empty()) {
            state.notes.push_back({.message = outlook.runnerCaution, .severity = Severity::Note});
        }
    });
    return state;
}

Problems obstaclesToKeeping(const Study& study, const RulingOutlook& outlook, const RulingRequest& request) {
    Problems found = study.ledgerFaults();
    collectRefusal(found, [&] { refuseOnErrors(auditReviewFile(study)); });
    collectRefusal(found, [&] { requireOpen(study); });
    collectRefusal(found, [&] { requireOwner(outlook.owner, request.by, "rule"); });
    if (folded(request.reportSha256) != study.recordedHash(reportFile)) {
        found.push_back(
            {reportFile,
             inQuotes(request.reportSha256) +
                 " is not the whole SHA-256 of the latest report. Read the latest table, and rule on its hash."});
    }
    return found;
}

Problems obstaclesToRatifying(const Study& study, const RulingOutlook& outlook, const Problems& locks,
                              const std::vector<Caution>& cautions, const RulingRequest& request) {
    Problems found = obstaclesToKeeping(study, outlook, request);
    const auto refuse = [&](const std::string& message) { found.push_back({.message = message}); };
    if (!outlook.whyNotRatifiable.empty() || request.candidate.empty()) {
        refuse(outlook.whyNotRatifiable.empty() ? "Name the candidate to ratify." : outlook.whyNotRatifiable);
    }
    for (const Caution& caution : trimmed(request.reason).empty() ? cautions : std::vector<Caution>{}) {
        refuse(fmt::format("Ratifying {} needs a reason. {}", request.candidate, cautionInWords(caution)));
    }
    if (!outlook.unscored.empty() && trimmed(request.reason).empty()) {
        refuse(outlook.unscored + " Export them and run again, or give a reason.");
    }
    if (outlook.keptByDefault(request.now)) {
        refuse(fmt::format("The deadline, {}, has passed, so the ruling is keep, by default.",
                           isoTime(*outlook.deadline)));
    }
    Problems binding = locks;
    if (outlook.heldBack && outlook.heldBack->confirmation) { // no later export can enter the report
        std::erase_if(binding, [](const Problem& lock) {
            return lock.remedy == Remedy::RunAgain && lock.file != ledgerFile && lock.file != planFile &&
                   lock.severity == Severity::Warning;
        });
    }
    addBrokenLocks(binding, found);
    for (const std::string& file : outlook.filesIfRatified) {
        if (file != reviewFormFile && study.finalEvent() == nullptr && std::filesystem::exists(study.folder() / file)) {
            found.push_back({file, "exists already, and ratifying never overwrites it. Move it away."});
        }
    }
    return found;
}

Problems obstaclesToConfirming(const Study& study, const RulingOutlook& outlook, const Problems& locks,
                               const RulingRequest& request) {
    Problems found = study.ledgerFaults();
    const auto refuse = [&](const std::string& message) { found.push_back({.message = message}); };
    collectRefusal(found, [&] { requireOpen(study); });
    collectRefusal(found, [&] { requireOwner(outlook.owner, request.by, "confirm"); });
    if (!outlook.heldBack) {
        refuse("The report has no held-back rows, so there is nothing to confirm.");
    } else if (const auto& read = outlook.heldBack->confirmation) {
        refuse(fmt::format("The held-back rows have been read, for {}, and a study reads them once.", read->candidate));
    } else if (!outlook.awaitsConfirmation) {
        refuse("There is no pick to confirm, so the held-back rows stay unread.");
    } else if (!outlook.heldBack->obstacle.empty()) {
        refuse("The one read would be wasted: " + outlook.heldBack->obstacle);
    } else if (outlook.keptByDefault(request.now)) {
        refuse(fmt::format("The deadline, {}, has passed, so the ruling is keep, by default.",
                           isoTime(*outlook.deadline)));
    }
    if (!request.reportSha256.empty() && folded(request.reportSha256) != study.recordedHash(reportFile)) {
        refuse("Another report has been locked meanwhile. Read the latest table first.");
    }
    addBrokenLocks(locks, found);
    return found;
}

RunOutcome confirm(const Path& location, const RulingRequest& request, Job& job) {
    StudyWriter writer(location);
    const Study& study = writer.study();
    requireSweep(study);
    const Report report = study.lockedReport();
    const RulingOutlook outlook = outlookOf(study, report);
    refuseOnErrors(obstaclesToConfirming(study, outlook, checkLocks(kind(), study, job, &report), request));
    if (!readIn(study.events())) {
        const HeldBackRead read{outlook.candidate, report.planSha256,
                                contentsOf(LockedSweep(study, job).basis().inputs)};
        job.checkpoint();
        // With a kept file, so that losing the ledger's line cannot go unnoticed.
        writer.commit({.type = confirmEvent,
                       .by = std::string(trimmed(request.by)),
                       .summary = fmt::format("Read {}, for {}.", outlook.heldBack->inWords(), read.candidate),
                       .detail = read},
                      {keptOutput("read.json", prettyJson(read))}, request.now);
    }
    return lockReport(kind(), writer, {.type = runEvent}, {}, job);
}

Event keep(const Path& location, const RulingRequest& request) {
    StudyWriter writer(location);
    requireSweep(writer.study());
    const Report report = writer.study().lockedReport();
    refuseOnErrors(obstaclesToKeeping(writer.study(), outlookOf(writer.study(), report), request));
    return recordRuling(writer, report, request, nullptr, {});
}

Event ratify(const Path& location, const RulingRequest& request, Job& job,
             const std::function<void(const Brief&)>& show) {
    StudyWriter writer(location);
    const Study& study = writer.study();
    requireSweep(study);
    const Report report = study.lockedReport();
    const RulingOutlook outlook = outlookOf(study, report, request.candidate);
    refuseOnErrors(obstaclesToRatifying(study, outlook, checkLocks(kind(), study, job, &report), {}, request));

    const LockedSweep sweep(study, job);
    const Data& data = sweep.data();
    faultCohortsOnFitRows(data, sweep.basis().plan);
    refuseOnErrors(sweep.basis().plan.problems());
    const Names differences = disagreements(report, computeReport(data, sweep.basis(), job).report);
    if (!differences.empty()) {
        throw Refusal(reportFile, fmt::format("a recomputation disagrees: {}. Run again, and read the new table.",
                                              listed(differences, 5)));
    }
    const Brief brief = briefOf(sweep, request.candidate, job);
    if (show) {
        show(brief);
    }
    refuseOnErrors(obstaclesToRatifying(study, outlook, {}, brief.cautions, request));

    job.stage("Writing the ruling");
    auto outputs = ratifiedOutputs(data, data.plan.candidateOfRow(request.candidate), report,
                                   study.recordedHash(reportFile), std::string(trimmed(request.by)));
    job.checkpoint();
    return recordRuling(writer, report, request, &brief, std::move(outputs));
}

} // namespace gatehouse::sweep
