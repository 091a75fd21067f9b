#include "core/sweep/NextStudy.h"

#include "core/study/Lifecycle.h"
#include "core/sweep/next/SelfCheck.h"
#include "core/sweep/ruling/Audit.h"
#include "core/sweep/table/Measure.h"
#include "core/sweep/table/PostHoc.h"
#include "core/sweep/table/RowSets.h"

namespace gatehouse::sweep {
namespace {

// As CURRENT the rule no longer shares its rows with the old one, so its cells are measured afresh if they can be.
Values cellsAsCurrent(Plan plan, LockedBasis& locked, const std::string& pick, Job& job) {
    std::erase_if(plan.columns, [needed = plan.columnsOf(plan.current)](const ColumnSpec& column) {
        return !contains(needed, column.name);
    });
    plan.candidates.clear();
    try {
        const Data data(std::move(plan), locked.basis().inputs, job);
        RowSets sets(data);
        return measure(data.plan.current, sets.of(namesOf(data.columns)), {}, job).values;
    } catch (const InputChanged&) {
        return findNamed(locked.report().rows, pick)->values;
    }
}

Json ratifiedAsCurrent(const Study& study, const std::string& pick, Job& job) {
    LockedBasis locked(study);
    Plan plan = requirePlan(locked.basis().plan);
    plan.current = plan.candidateOfRow(pick).rule;
    const Values cells = cellsAsCurrent(plan, locked, pick, job);
    Json current = toJson(plan.current);
    plan.selfCheck = {};
    pinCells(plan, locked.report(), cells, current);
    return current;
}

// What a mend took out of the self-check has been measured since.
void pinAgain(const Study& study, Json& current) {
    const Report report = study.lockedReport();
    if (current.contains("self_check") && report.sound && report.planSha256 == study.recordedHash(planFile)) {
        Document document = planDocument(study.frozenPlan());
        pinCells(requirePlan(document), report, findNamed(report.rows, currentName)->values, current);
    }
}

} // namespace

Json carrySweepOver(const Study& study, const std::string& title, Json& plan, Job& job) {
    plan.erase("deadline");
    plan.erase("lapses");
    if (const Event* ruling = latest(study.events(), ratifyEvent)) {
        const std::string pick = ruling->detailAs<RulingDetail>().candidate;
        plan["current"] = ratifiedAsCurrent(study, pick, job);
        plan["candidates"].erase(pick);
        for (Json& population : plan["populations"]) {
            population.erase("tripwire"); // it holds the old rule's scores
        }
    } else if (study.finalEvent() != nullptr && latest(study.events(), inheritEvent) != nullptr) {
        pinAgain(study, plan["current"]);
    }
    return Inherited{memoryOf(study, study.events()).handedOn(title)};
}

} // namespace gatehouse::sweep
