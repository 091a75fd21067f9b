#include "core/sweep/table/Compute.h"

#include "core/sweep/table/Assessor.h"
#include "core/sweep/table/Decision.h"
#include "core/sweep/table/PostHoc.h"

namespace gatehouse::sweep {
namespace {

ReportDetails detailsOf(const Data& data) {
    ReportDetails details;
    for (const Column& column : data.columns) {
        details.columns.push_back(
            {column.name, column.ignoredIds, column.state == Column::State::Loaded ? "" : column.cause.text()});
    }
    for (const Population& population : data.populations.list) {
        if (!population.spec->labelled) {
            details.unlabelledRows.push_back({population.name, population.size()});
        }
    }
    return details;
}

} // namespace

Computation computeReport(const Data& data, const Basis& basis, Job& job) {
    const std::optional<HeldBackRead> read = readIn(basis.history);
    if (read) {
        requirePlanOf(*read, basis.study, basis.plan);
        requireInputsOf(*read, basis.inputs);
    }
    job.stage("Remembering");
    Recall recall(data, basis, job);
    job.stage("Scoring candidates");
    Assessor assessor(data, recall, job);
    Computation result;
    Report& report = result.report;
    report.columns = assessor.names().mainCells();
    report.decimals = data.plan.decimals;
    report.metrics = data.plan.declared;
    report.rows.push_back(assessor.current());
    report.decision = Decision{.reason = report.rows.front().reason};
    report.sound = report.decision->reason.empty();
    if (report.sound) {
        std::ranges::move(assessor.candidates(), std::back_inserter(report.rows));
        job.stage("Deciding");
        report.decision = decide(assessor, report.rows);
        if (const std::string& last = report.rows.back().name; data.plan.baselineOf(last) != currentName) {
            report.baselines[last] = data.plan.baselineOf(last);
        }
        const Seen seen = whatIsSeen(data, recall, basis, report.rows);
        markPostHoc(seen, memoryOf(basis.study, basis.history), data.plan, report);
        result.seen = seen;
    } else {
        for (const auto* list : {&data.plan.candidates, &data.plan.ablations}) {
            for (const Candidate& candidate : *list) {
                Row& row = report.rows.emplace_back(unmeasuredRow(candidate));
                row.verdict = Verdict::Invalid;
                row.reason = "not judged, since CURRENT did not check out";
            }
        }
    }
    result.shown = basis.isLocking ? recall.shownIn(report.rows) : Shown();
    ReportDetails details = detailsOf(data);
    if (!data.heldBackSizes.empty()) {
        details.heldBack = read ? confirmPick(*read, basis, result, job) : noteUnreadRows(data, report);
    }
    // After the read no other candidate is close to anything.
    report.headline = read ? headlineOf(*report.decision, {}) : headlineOf(*report.decision, report.rows);
    report.details = details;
    return result;
}

} // namespace gatehouse::sweep
