#include "core/sweep/table/Confirmation.h"

#include "core/sweep/table/Assessor.h"

namespace gatehouse::sweep {
namespace {

struct HeldBackTrouble {
    Problem problem;
    /// Whether the gates could not pass, whatever the rows hold.
    bool isFatal = false;
};

std::vector<HeldBackTrouble> troubleOnHeldBack(const Names& columns, const Data& data) {
    std::vector<HeldBackTrouble> found;
    const auto add = [&](const std::string& column, std::string message, bool isFatal) {
        found.push_back(
            {{.message = std::move(message), .key = "columns." + column, .severity = Severity::Warning}, isFatal});
    };
    for (const std::string& name : columns) {
        const Column& column = data.column(name);
        for (const auto& [population, size] : data.heldBackSizes) {
            const auto gaps = column.heldBackGaps.find(population);
            if (const auto filled = column.unanswered.find(population); filled != column.unanswered.end()) {
                add(name,
                    fmt::format("{} has no answer to {} held back in {}.", name, counted(filled->second, "item"),
                                population),
                    false);
            }
            if (!data.plan.trainedOn({name}, *findNamed(data.plan.populations, population)).empty()) {
                add(name,
                    fmt::format("{} was trained on the rows of {}, so they cannot confirm a rule that uses it or is "
                                "compared with it.",
                                name, population),
                    true);
            } else if (column.state == Column::State::Loaded && gaps != column.heldBackGaps.end()) {
                const auto why = column.lacked.find(population);
                add(name,
                    fmt::format("{} lacks {} of the {} held back in {}. {}", name, gaps->second, counted(size, "row"),
                                population,
                                why != column.lacked.end() ? why->second
                                                           : "Export them and run again before you confirm."),
                    gaps->second == size ||
                        holds(1 - static_cast<double>(gaps->second) / size, Operator::Below, data.plan.minCoverage));
            }
        }
    }
    return found;
}

void addHeldBackValues(const Values& measured, const Names& populations, Values& values) {
    for (std::size_t i = 0; i < measured.size(); ++i) {
        if (contains(populations, ValueKey::parse(measured.name(i)).scope.name)) {
            values.set(measured.name(i), measured.number(i));
        }
    }
}

void addOutcome(const Row& measured, const HeldBack& heldBack, Report& report, Row& pick) {
    addHeldBackValues(measured.values, heldBack.populations, pick.values);
    std::ranges::copy(measured.gates, std::back_inserter(pick.gates));
    for (const std::string& remark : measured.remarks) {
        addOnce(pick.remarks, remark);
    }
    if (!report.baselineOf(pick).empty()) {
        pick.remarks.push_back(fmt::format("On {}, they are against CURRENT.", heldBack.inWords()));
    }
    Decision& decision = report.decision.value();
    if (measured.verdict == Verdict::Pass && decision.pick == pick.name) {
        decision.reason += "; confirmed on " + heldBack.inWords();
        return;
    }
    if (measured.verdict == Verdict::Pass) { // a correction, or what a join has brought, may move the pick
        decision.reason =
            fmt::format("{} were read for {}, which is no longer the pick", heldBack.inWords(), pick.name);
    } else {
        pick.verdict = measured.verdict;
        pick.failed = measured.failed;
        pick.reason = measured.reason;
        decision.reason =
            fmt::format("{} was picked, but {} on {}", pick.name,
                        pick.failed.empty() ? "lacks evidence" : "fails " + listed(pick.failed, 3), heldBack.inWords());
    }
    decision.pick.clear();
    decision.postHoc.clear();
}

} // namespace

Problems heldBackWarnings(const Data& shown) {
    const Plan& plan = shown.plan;
    Names columns = plan.columnsOf(plan.current);
    for (const Candidate& candidate : plan.candidates) {
        if (!candidate.gates.empty() && !shown.heldBackSizes.empty()) {
            for (const std::string& name :
                 plan.columnsOf(plan.decision.thenStep.empty() ? candidate : plan.withThenStep(candidate))) {
                addOnce(columns, name);
            }
        }
    }
    Problems warnings;
    std::ranges::transform(troubleOnHeldBack(columns, shown), std::back_inserter(warnings), &HeldBackTrouble::problem);
    return warnings;
}

HeldBack noteUnreadRows(const Data& shown, Report& report) {
    HeldBack heldBack{shown.plan.heldBack()};
    std::ranges::transform(heldBackWarnings(shown), std::back_inserter(report.warnings), &Problem::message);
    if (const Row* pick = report.pick()) {
        const auto troubles = troubleOnHeldBack(shown.plan.columnsOf(shown.plan.candidateOfRow(pick->name)), shown);
        const auto fatal = std::ranges::find_if(troubles, &HeldBackTrouble::isFatal);
        heldBack.obstacle = fatal == troubles.end() ? "" : fatal->problem.message;
        report.decision->reason += "; it awaits confirmation on " + heldBack.inWords();
    }
    return heldBack;
}

HeldBack confirmPick(const HeldBackRead& read, const Basis& basis, Computation& result, Job& job) {
    const Data whole(requirePlan(basis.plan), basis.inputs, job, HeldBackRows::Kept);
    Report& report = result.report;
    HeldBack heldBack{.populations = whole.plan.heldBack(), .confirmation = {{read.candidate}}};
    Row* pick = findNamed(report.rows, read.candidate);
    if (pick == nullptr || pick->verdict != Verdict::Pass) {
        report.decision = Decision{
            .reason = fmt::format("{} were read for {}, which no longer passes", heldBack.inWords(), read.candidate)};
        return heldBack;
    }
    job.stage("Reading the held-back rows");
    Recall recall(whole, basis, job);
    const auto [measured, current] =
        Assessor(whole, recall, job).alone(whole.plan.confirming(whole.plan.candidateOfRow(pick->name)));
    Row ofCurrent;
    addHeldBackValues(current, heldBack.populations, ofCurrent.values);
    report.rows.front().values.setAll(ofCurrent.values);
    addOutcome(measured, heldBack, report, *pick);
    heldBack.confirmation->passed = report.pick() != nullptr;
    heldBack.confirmation->seenBefore = recall.markOn({.rule = whole.plan.current}, ofCurrent).has_value();
    result.shown = basis.isLocking ? recall.shownIn(report.rows) : Shown();
    return heldBack;
}

} // namespace gatehouse::sweep
