#include "core/sweep/SweepStanding.h"

#include "core/sweep/brief/TableWords.h"
#include "core/sweep/ruling/Audit.h"
#include "core/sweep/table/Compute.h"

namespace gatehouse::sweep {
namespace {

void tellCells(const Plan& plan, const Report& report, Standing& standing) {
    const Row* current = findNamed(report.rows, currentName);
    if (current == nullptr || !report.sound) {
        return;
    }
    const Row* ratified = standing.ruling ? findNamed(report.rows, standing.ruling->candidate) : nullptr;
    Names cells{plan.decision.best};
    for (const std::string& name : columnsForPeople(report)) {
        addOnce(cells, name);
    }
    const Names heldBack = plan.heldBack();
    standing.decimals = report.decimals;
    for (const std::string& cell : cells) {
        const auto before = current->values.find(cell);
        const auto after = (ratified != nullptr ? ratified : current)->values.find(cell);
        if (before && after && contains(report.columns, cell) &&
            !contains(heldBack, ValueKey::parse(cell).scope.name)) {
            standing.cells.push_back({cell, *before, *after});
        }
    }
}

void tellWaits(const Plan& plan, const Report& report, Standing& standing) {
    const auto wait = [&](Awaited what, const std::string& detail) {
        standing.waits.push_back({what, standing.owner, detail});
    };
    const auto heldBack = report.detailsAs<ReportDetails>().heldBack;
    if (plan.deadline && timeNow() > *plan.deadline) {
        wait(Awaited::Ruling, "keep, since the deadline has passed");
        return;
    }
    if (!report.sound) {
        wait(Awaited::Freeze, "CURRENT did not check out");
    } else if (heldBack && heldBack->awaitsRead(report)) {
        wait(Awaited::Confirmation, "the plan picks " + report.decision.value().pick);
    } else {
        wait(Awaited::Ruling,
             report.pick() == nullptr ? "the plan says keep" : "the plan picks " + report.pick()->name);
    }
    const bool anyNotRun = std::ranges::count(report.rows, Verdict::NotRun, &Row::verdict) > 0;
    if (!report.absentInputs.empty() && (anyNotRun || !report.sound)) {
        standing.waits.insert(report.sound ? standing.waits.end() : standing.waits.begin(),
                              {Awaited::Export, "", listed(report.absentInputs, 2)});
    }
}

} // namespace

void tellSweepStanding(const Study& study, const Report* report, Standing& standing) {
    Document document = planDocument(study.frozenPlan());
    const Plan plan = readPlan(document);
    if (const Event* ruling = study.finalEvent()) {
        const std::string candidate = ruling->detailAs<RulingDetail>().candidate;
        standing.ruling = {
            ruling->type,   ruling->by + (candidate.empty() ? " kept CURRENT" : " ratified " + candidate),
            ruling->by,     ruling->time,
            ruling->reason, candidate};
    }
    if (report != nullptr) {
        tellCells(plan, *report, standing);
        if (!standing.ruling && standing.waits.empty()) {
            tellWaits(plan, *report, standing);
        }
    }
    for (Wait& wait : standing.waits) {
        wait.deadline = plan.deadline ? isoTime(*plan.deadline) : "";
    }
}

} // namespace gatehouse::sweep
