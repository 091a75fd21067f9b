#include "core/clusters/method/Amendment.h"

#include "core/clusters/ClusterKind.h"
#include "core/clusters/method/Opening.h"
#include "core/clusters/method/Steps.h"
#include "core/clusters/plan/Describe.h"
#include "core/clusters/tuning/Tune.h"
#include "core/study/Amend.h"
#include "core/study/Lifecycle.h"

namespace gatehouse::clusters {

Evidence::Evidence(const Study& study, const std::optional<Report>& report)
    : folder(study.folder()), planText(study.planOnDisk()) {
    if (!isTheFrozenPlan(study, planText)) {
        throw Refusal(planFile, "has changes that are not frozen. Freeze them, or restore the frozen plan, first.");
    }
    if (!report || report->planSha256 != study.recordedHash(planFile)) {
        throw Refusal("The frozen plan has no report yet. Run the study first.");
    }
    plan = parsePlan(planText);
    rows = report->rows;
    details = report->detailsAs<ReportDetails<>>();
    for (const TuningSpec& search : plan.tuning) {
        if (auto tuned = recordedTuning(study, search.name)) {
            searches.push_back(std::move(*tuned));
        }
    }
}

std::optional<MethodStep> stepAfter(const RoundResult& result, const Plan& plan) {
    if (result.row.verdict == Verdict::Pass) {
        return adoptionAfter(result, plan).isInForce(plan) ? std::nullopt : std::optional(MethodStep::Adopt);
    }
    if (result.entries.empty() || testsASet(result)) {
        return std::nullopt;
    }
    const bool isSearched = std::ranges::any_of(
        plan.tuning, [&](const TuningSpec& search) { return contains(search.rounds, result.name); });
    return isSearched ? MethodStep::Validate : MethodStep::Tune;
}

Amendment::Amendment(MethodStep step, std::shared_ptr<const Evidence> evidence, const Answers& answers)
    : evidence_(std::move(evidence)), interview_(answers), change_{evidence_->planText} {
    switch (step) {
    case MethodStep::Tune: askTuning(*evidence_, interview_, change_); break;
    case MethodStep::Validate: askValidation(*evidence_, interview_, change_); break;
    case MethodStep::Recover: askRecovery(*evidence_, interview_, change_); break;
    case MethodStep::Adopt: askAdoption(*evidence_, interview_, change_); break;
    }
    if (!change_.reason.empty()) {
        interview_.section(Stage::Create, "For the ledger");
        change_.reason = interview_.text("reason", "Reason", change_.reason);
        if (change_.reason.empty()) {
            interview_.fault("Give a reason.");
        }
    }
    Problems faults;
    if (firstFault() == nullptr && !collectRefusal(faults, [&] { parsePlan(change_.planText); })) {
        interview_.stop("plan", "The plan", faults.front().message);
    }
}

const Question* Amendment::firstFault() const {
    const auto found = std::ranges::find_if(questions(), [](const Question& one) { return !one.fault.empty(); });
    return found == questions().end() ? nullptr : &*found;
}

std::vector<PlanSection> Amendment::inWords() const {
    if (firstFault() != nullptr) {
        return {};
    }
    const std::vector<PlanSection> before = describePlan(evidence_->plan);
    std::vector<PlanSection> sections{{"In short", {{"this step", change_.inShort}}}};
    for (PlanSection& section : describePlan(parsePlan(change_.planText))) {
        const auto old = std::ranges::find(before, section.heading, &PlanSection::heading);
        std::erase_if(section.entries,
                      [&](const auto& entry) { return old != before.end() && contains(old->entries, entry); });
        if (!section.entries.empty()) {
            sections.push_back(std::move(section));
        }
    }
    return sections;
}

// Makes the new round's clusters, so that nobody is handed a sheet that could not pass.
void Amendment::rehearse(Job& job) const {
    const Study study(evidence_->folder);
    Document document = planDocument(change_.planText);
    Inputs inputs(study.locatorOf(document));
    LoadedStudy loaded(requirePlan(document), {document, inputs, study.events(), study}, job);
    job.stage("Making the clusters");
    std::vector<Entry> entries = entriesToDraw(loaded, loaded.plan.rounds.back());
    if (entries.empty() && !loaded.sets.unjudged().empty()) {
        return; // only a judge can tell
    }
    const Gate* gate = findNamed(loaded.plan.gates, change_.gate);
    measureEntries(loaded.measurer, entries, gate == nullptr ? Names{} : signalsOf(*gate, loaded.measurer.names()));
    const auto fresh = countedFor(entries, {.sets = {change_.set}}, change_.gate);
    const auto accepted = static_cast<std::size_t>(std::ranges::count_if(fresh, [&](const Entry* entry) {
        if (gate == nullptr) {
            return true;
        }
        const GateResult result = evaluate(*gate, loaded.measurer.names(), entry->values);
        return result.passed() || !judgesAmong(result.missing).empty();
    }));
    if (accepted < change_.needed) {
        const bool isAll = fresh.size() < findNamed(loaded.plan.sets, change_.set)->count();
        throw Refusal(fmt::format(
            "This round could not pass: it needs {} accepted clusters, and would have {} among {}. {}", change_.needed,
            accepted, counted(fresh.size(), "fresh cluster"),
            isAll ? "There are no more, so choose another gate or method, or a lower bar." : "Label more clusters."));
    }
    const GateCounts atBest{.accepted = accepted,
                            .positives = {accepted, accepted},
                            .available = {accepted, accepted},
                            .labelled = fresh.size()};
    if (gate != nullptr && judgesAmong(signalsOf(*gate, loaded.measurer.names())).empty() &&
        atBest.luck(1) > Validation::mostLuck) {
        throw Refusal(fmt::format("This round could not pass: the gate accepts {} of {}, so it cannot do better than "
                                  "accepting everything. Choose a stricter gate.",
                                  accepted, counted(fresh.size(), "fresh cluster")));
    }
}

void Amendment::freeze(const std::string& by, Job& job) const {
    if (const Question* open = firstFault()) {
        throw Refusal(open->label + ": " + open->fault);
    }
    requireOwner(Study(evidence_->folder), by, "amend the plan");
    if (change_.needed > 0) {
        rehearse(job);
    }
    amendPlan(kind(), evidence_->folder, evidence_->planText, change_.planText, by, change_.reason, job);
    job.stage("Frozen. Locking the report");
    Job toTheEnd;
    run(kind(), evidence_->folder, toTheEnd);
    if (!change_.search.empty()) {
        tune(evidence_->folder, change_.search, toTheEnd);
    }
}

} // namespace gatehouse::clusters
