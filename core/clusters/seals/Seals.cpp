#include "core/clusters/seals/Seals.h"

#include "core/clusters/rounds/LoadedStudy.h"

#include <set>

namespace gatehouse::clusters {
namespace {

Names sealingRounds(const Plan& plan, const History& history) {
    Names rounds;
    for (const RoundSpec& round : plan.rounds) {
        if (round.isBlind()) {
            rounds.push_back(round.name);
        }
    }
    for (const auto& [round, keys] : history.inheritedSeals()) {
        addOnce(rounds, round);
    }
    for (const SheetDetail& sheet : history.sheets()) { // a join can bring a sheet whose round the plan lacks
        addOnce(rounds, sheet.round);
    }
    std::erase_if(rounds, [&](const std::string& round) { return !isSealed(history.statusOf(round)); });
    return rounds;
}

/// A plan without the parts that have no bearing on which clusters are sealed.
Json sealingPartsOf(const std::string& planText, const History& history) {
    const Plan plan = parsePlan(planText);
    Document document = planDocument(planText);
    Json parts = document.json();
    for (const char* key : {"title", "owner", "gates", "gate", "bands", "scale", "rounds", "tuning", "review"}) {
        parts.erase(key);
    }
    for (const SetSpec& set : plan.sets) {
        parts["gates"].push_back(document.root()["gates"][set.gate].json());
    }
    parts["rounds"] = sealedSets(plan, history);
    return parts;
}

} // namespace

void refuseWhileSealed(const Study& study) {
    const History history(study);
    if (const auto sheets = history.sheetsElsewhere(); !sheets.empty()) {
        throw Refusal(fmt::format("The sheet of round {} is out in the study {}, and a package would give its clusters "
                                  "away. Unblind or abandon it there, and run this study again.",
                                  inQuotes(sheets.front().round), inQuotes(sheets.front().study)));
    }
    if (const Names rounds = sealingRounds(frozenPlanOf(study), history); !rounds.empty()) {
        throw Refusal(
            fmt::format("Round {} is sealed, and a package would give its clusters away. Unblind or abandon it first.",
                        inQuotes(rounds.front())));
    }
}

std::string whyReportIsWithheld(const Study& study) {
    const Event* locked = latestWriting(study.events(), reportFile);
    const Event* frozen = locked == nullptr ? nullptr : latestWriting(Events(study.events().data(), locked), planFile);
    if (frozen == nullptr || (frozen == latestWriting(study.events(), planFile) && !study.joinedSinceReport())) {
        return "";
    }
    bool safe = false;
    Problems unreadable; // `verify` names a plan that is lost, and without it nothing vouches for the report
    collectRefusal(unreadable, [&] {
        const History history(study);
        safe = sealingRounds(frozenPlanOf(study), history).empty() ||
               (!study.joinedSinceReport() && sealingPartsOf(study.recordedText(planFile, frozen->files.at(planFile)),
                                                             history) == sealingPartsOf(study.frozenPlan(), history));
    });
    return safe ? ""
                : "The locked report may list clusters that have been sealed since, so it is withheld. Run the study "
                  "again, which also replaces REPORT.md and report.json.";
}

void refuseRepeatedSteps(Events events) {
    std::set<std::pair<std::string, std::string>> steps;
    for (const Event& event : events) {
        if (event.type != sheetEvent && event.type != unblindEvent) {
            continue;
        }
        const std::string round =
            event.type == sheetEvent ? event.detailAs<SheetDetail>().round : event.detailAs<UnblindDetail>().round;
        if (!steps.emplace(event.type, round).second) {
            throw Refusal(
                ledgerFile,
                fmt::format("both sides have {} round {}, which can be done only once. Choose one side whole.",
                            event.type == sheetEvent ? "drawn" : "unblinded or abandoned", inQuotes(round)));
        }
    }
}

Inheritance inheritanceFrom(const Study& study, Job& job) {
    const History history(study);
    Inheritance next = history.handedOn();
    if (study.isFrozen() && !sealedSets(frozenPlanOf(study), history).empty()) {
        FrozenStudy loaded(study, job);
        for (const auto& [round, clusters] : loaded->ownSeals()) {
            for (const Cluster* cluster : clusters) {
                next.seals[round].insert(cluster->key);
                if (loaded->measurer.isCandidate(cluster->members)) {
                    next.sealedTraces[round].push_back(loaded->tracer.traceOf(cluster->members));
                }
            }
        }
    }
    for (const Recorded<SheetDetail>& sheet : history.sheets()) { // the inputs may have changed since it was drawn
        if (const auto traced = sheet.event->detailAs<ReportDetail>().seen.traced;
            traced && history.statusOf(sheet.round) == RoundStatus::Drawn) {
            next.seals.try_emplace(sheet.round);
            for (const Sightings& drawn : history.read<Remembered>(traced->drawn).shown) {
                std::ranges::copy(drawn.clusters, std::back_inserter(next.sealedTraces[sheet.round]));
            }
        }
    }
    for (auto& [round, traces] : next.sealedTraces) {
        traces = inNeutralOrder(std::move(traces));
    }
    return next;
}

} // namespace gatehouse::clusters
