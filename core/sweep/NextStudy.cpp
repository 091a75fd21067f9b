#include "core/sweep/NextStudy.h"

#include "core/study/Lifecycle.h"
#include "core/sweep/SweepKind.h"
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
    for (const std::string& cell : locked.report().columns) {
        if (const auto value = cells.find(cell)) {
            current["self_check"].push_back(cell + " == " + compact(*value, plan.decimals));
        }
    }
    return current;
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
    }
    return Inherited{memoryOf(study, study.events()).handedOn(title)};
}

std::string draftWithCandidate(const Study& from, const Rule& rule, const Path& folder, Job& job) {
    Document earlier = planDocument(from.frozenPlan());
    const Plan plan = requirePlan(earlier);
    Json candidate = toJson(rule);
    candidate["note"] = "found by exploring the fit rows of " + inQuotes(plan.basics.title);
    const auto usual = std::ranges::find_if(plan.candidates, [&](const Candidate& other) {
        return !other.gates.empty() && !other.probe && other.evidence.empty() && other.rule.steps == rule.steps;
    });
    if (usual != plan.candidates.end()) {
        candidate["gates"] = usual->gates;
    }
    std::string name = "explored";
    for (int number = 2; findNamed(plan.candidates, name) != nullptr; ++number) {
        name = "explored " + std::to_string(number);
    }
    newStudyFrom(kind(), from, folder, job);
    const std::string text = Study(folder).planOnDisk();
    Json draft = planDocument(text).json();
    draft["candidates"][name] = candidate;
    savePlan(folder, text, prettyJson(draft));
    return name;
}

} // namespace gatehouse::sweep
