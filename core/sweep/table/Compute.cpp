#include "core/sweep/table/Compute.h"

#include "core/sweep/table/Assessor.h"
#include "core/sweep/table/PostHoc.h"

namespace gatehouse::sweep {
namespace {

Json columnSummary(const Data& data) {
    Json summary = Json::object();
    for (const Column& column : data.columns) {
        const bool loaded = column.state == Column::State::Loaded;
        appendMember(summary, column.name,
                     loaded ? Json{{"ignored_ids", column.ignoredIds}} : Json{{"unusable", column.cause.text()}});
    }
    return summary;
}

} // namespace

Computation computeReport(const Data& data, const Basis& basis, Job& job) {
    job.stage("Scoring candidates");
    Assessor assessor(data, job);
    Computation result;
    Report& report = result.report;
    report.columns = assessor.names().mainCells();
    report.decimals = data.plan.decimals;
    report.rows.push_back(assessor.current());
    Decision decision{.reason = report.rows.front().reason};
    report.sound = decision.reason.empty();
    if (report.sound) {
        std::ranges::move(assessor.candidates(), std::back_inserter(report.rows));
        job.stage("Deciding");
        decision = decide(assessor, report.rows);
        result.seen = whatIsSeen(data, basis.plan.json(), basis.inputs, report.rows);
        markPostHoc(result.seen, basis.history, data.plan, report.rows, decision);
    } else {
        for (const auto* list : {&data.plan.candidates, &data.plan.ablations}) {
            for (const Candidate& candidate : *list) {
                Row& row = report.rows.emplace_back(unmeasuredRow(candidate));
                row.verdict = Verdict::Invalid;
                row.reason = "not judged, since CURRENT did not check out";
            }
        }
    }
    report.headline = headlineOf(decision, report.rows);
    report.details = {{"decision", toJson(decision)}, {"score_columns", columnSummary(data)}};
    for (const Population& population : data.populations.list) {
        if (!population.spec->labelled) {
            report.details["unlabelled_rows"][population.name] = population.size();
        }
    }
    if (const std::string& last = report.rows.back().name; report.sound && data.plan.baselineOf(last) != currentName) {
        report.details["baselines"][last] = data.plan.baselineOf(last);
    }
    return result;
}

} // namespace gatehouse::sweep
