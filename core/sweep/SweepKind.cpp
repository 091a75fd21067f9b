#include "core/sweep/SweepKind.h"

#include "core/sweep/Example.h"
#include "core/sweep/NextStudy.h"
#include "core/sweep/Ruling.h"
#include "core/sweep/SweepStanding.h"
#include "core/sweep/brief/SweepDossier.h"
#include "core/sweep/brief/TableWords.h"
#include "core/sweep/data/Data.h"
#include "core/sweep/next/AskNext.h"
#include "core/sweep/next/SelfCheck.h"
#include "core/sweep/plan/Describe.h"
#include "core/sweep/ruling/Audit.h"
#include "core/sweep/ruling/SpotChecks.h"
#include "core/sweep/table/CheckNames.h"
#include "core/sweep/table/Compute.h"
#include "core/sweep/table/Forecast.h"
#include "core/sweep/table/Metrics.h"
#include "core/sweep/table/Recall.h"
#include "core/sweep/table/ValueNames.h"

namespace gatehouse::sweep {
namespace {

/// A misspelt name in a gate that confirms must not wait for the one read to come to light.
void checkAndDropHeldBack(Data& data, Document& plan) {
    checkConfirmGates(data, plan);
    data.dropHeldBack();
}

class SweepKind final : public Kind {
public:
    std::string name() const override { return "sweep"; }

    Names check(const Basis& basis, Job& job) const override {
        Document& document = basis.plan;
        Plan plan = readPlan(document);
        if (hasErrorsUnder(document.problems(), {"costs", "metrics", "populations", "columns"})) {
            return {};
        }
        const bool whole = !hasErrors(document.problems());
        Data data(std::move(plan), basis.inputs, job, HeldBackRows::Kept);
        forecastWear(data, basis, job);
        checkAndDropHeldBack(data, document);
        faultCohortsOnFitRows(data, document);
        for (const Problem& warning : whole ? warningsAbout(data) : Problems{}) {
            document.fault(warning.key, warning.message, warning.severity);
        }
        checkValueNames(data, document);
        if (!hasErrors(document.problems())) {
            forecastSelfCheck(data, basis, job);
        }
        return allValueNames(data);
    }

    Json mend(const Basis& basis, Job& job) const override { return withoutStaleSelfChecks(basis, job); }

    Computation compute(const Basis& basis, Job& job) const override {
        Data data(requirePlan(basis.plan), basis.inputs, job, HeldBackRows::Kept);
        checkAndDropHeldBack(data, basis.plan);
        faultCohortsOnFitRows(data, basis.plan);
        checkValueNames(data, basis.plan);
        refuseOnErrors(basis.plan.problems());
        return computeReport(data, basis, job);
    }

    bool runRestsOnHashesAlone() const override { return true; }

    void allowAmendment(const Study& study, Document& amended, Time now) const override {
        keepRowsHeldBack(study, amended);
        Document frozen = planDocument(study.frozenPlan());
        const auto deadline = readPlan(frozen).deadline;
        if (deadline && now > *deadline && readPlan(amended).deadline != deadline) {
            throw Refusal(
                planFile,
                fmt::format(
                    "the deadline, {}, has passed and cannot move. Keep, and start the next question as a new study.",
                    isoTime(*deadline)));
        }
    }

    void allowPackage(const Study& study) const override {
        if (study.finalEvent() == nullptr && hasUnreadRows(study)) {
            throw Refusal("A package holds the inputs, and would give the held-back rows away. Confirm or keep first, "
                          "or export the packet.");
        }
    }

    void allowJoin(Events both) const override { readIn(both); }

    PresentState presentState(const Study& study, const Report& report, Time now) const override {
        return presentStateOf(study, report, now);
    }

    Names journalFolders() const override { return {spotCheckFolder}; }

    Problems audit(const Study& study) const override {
        return study.finalEvent() == nullptr ? auditReviewFile(study) : auditJoinedRuling(study);
    }

    std::vector<PlanSection> describe(Document& plan) const override { return describePlan(requirePlan(plan)); }
    std::string meaningOf(std::string_view valueName) const override {
        return meaningOfValue(ValueKey::parse(valueName), {});
    }
    std::string meaningIn(const Report& report, std::string_view valueName) const override {
        return meaningOfValue(ValueKey::parse(valueName), report.metrics);
    }
    Better betterOf(const Report& report, const ValueKey& key) const override {
        return sweep::betterOf(key, report.metrics);
    }

    Names shownColumns(const Report& report) const override { return columnsForPeople(report); }
    ColumnHeading headingOf(const Report& report, const ValueKey& key) const override {
        return headingInWords(report, key);
    }
    std::optional<Change> changeOf(const Report& report, const Row& row, const ValueKey& key,
                                   const RowFindings& found) const override {
        return changeIn(report, row, key, found);
    }

    Dossier dossierOf(const Study& study, const Report& report, const std::string& wanted, bool locksHold,
                      Job& job) const override {
        return sweepDossier(study, report, wanted, locksHold, job);
    }

    Json carryOver(const Study& study, const std::string& title, Json& plan, Job& job) const override {
        return carrySweepOver(study, title, plan, job);
    }
    Shown rebuildLooks(const Study& study, Job& job) const override { return looksOfLockedReport(study, job); }
    void askNext(NextDraft& draft) const override { askNextSweep(draft); }
    void tellStanding(const Study& study, const Report* report, Standing& standing) const override {
        tellSweepStanding(study, report, standing);
    }
    std::vector<Example> examples() const override {
        return {{"sweep", "Rule on a sweep",
                 "Four challengers to a voice detector, on 25,000 synthetic scores. Freeze the plan, read the table, "
                 "and ratify or keep.",
                 writeSweepExample},
                {"models", "Compare language models",
                 "Five invented models route 1,500 support tickets, each at its price. The most accurate is not the "
                 "one to ship: find out why.",
                 writeModelsExample}};
    }
};

} // namespace

const Kind& kind() {
    static const SweepKind instance;
    return instance;
}

} // namespace gatehouse::sweep
