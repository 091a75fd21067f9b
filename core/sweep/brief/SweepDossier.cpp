#include "core/sweep/brief/SweepDossier.h"

#include "core/sweep/brief/BriefTable.h"
#include "core/sweep/brief/BriefWords.h"
#include "core/sweep/brief/Setting.h"
#include "core/sweep/readouts/Plots.h"
#include "core/sweep/ruling/Audit.h"

namespace gatehouse::sweep {
namespace {

std::vector<Passage> passagesOf(const Brief& brief) {
    Passage facts{"The brief", findingInWords(brief)};
    for (const Caution& caution : brief.cautions) {
        facts.facts.push_back({"! " + std::string(spellingOf(caution.cause)), asASentence(caution.words), Ink::Warn});
    }
    for (const auto& [label, words] : factsOf(brief)) {
        facts.facts.push_back({label, words});
    }
    const std::optional<BriefTable> table = tableOfBrief(brief);
    if (!table) {
        return {facts};
    }
    return {facts, {.heading = table->title, .table = table->text, .notes = {table->note}}};
}

} // namespace

Dossier sweepDossier(const Study& study, const Report& report, const std::string& wanted, bool locksHold, Job& job) {
    const Event* ratified = latest(study.events(), ratifyEvent);
    Dossier dossier{.subject =
                        ratified != nullptr ? ratified->detailAs<RulingDetail>().candidate : report.decision->pick};
    dossier.detailed = {currentName, dossier.subject, report.decision->pick};
    if (!locksHold || !report.sound) {
        dossier.opening = {
            {.heading = "The brief",
             .notes = {locksHold ? "There is none, since nothing was judged."
                                 : "There is none, since the locked report cannot be computed again as it was."}}};
        return dossier;
    }
    const LockedSweep sweep(study, job);
    const Brief brief = briefOf(sweep, dossier.subject, job);
    dossier.opening = passagesOf(brief);
    std::ranges::move(settingOf(sweep.data(), brief.candidate), std::back_inserter(dossier.opening));
    if (dossier.subject.empty()) {
        dossier.subject = findNamed(report.rows, wanted) != nullptr ? wanted : brief.candidate;
    }
    dossier.detailed.insert(dossier.detailed.end(),
                            {dossier.subject, brief.candidate, sweep.data().plan.baselineOf(brief.candidate),
                             brief.runnerUp ? brief.runnerUp->name : ""});
    if (const Row* row = findNamed(report.rows, dossier.subject); row != nullptr && !row->values.empty()) {
        dossier.figures = packetFigures(sweep, *row, job);
    }
    return dossier;
}

} // namespace gatehouse::sweep
