#include "core/clusters/steps/Seals.h"

#include "core/clusters/rounds/Workbench.h"

#include <set>

namespace gatehouse::clusters {
namespace {

Names sealingRounds(const Plan& plan, const Archive& archive) {
    Names rounds;
    for (const RoundSpec& round : plan.rounds) {
        if (round.isBlind()) {
            rounds.push_back(round.name);
        }
    }
    for (const auto& [round, keys] : archive.inheritedSeals().items()) {
        addOnce(rounds, round);
    }
    for (const Event& event : archive.events()) { // a join can bring a sheet whose round the plan lacks
        if (event.type == sheetEvent) {
            addOnce(rounds, textOf(event.detail, "round"));
        }
    }
    std::erase_if(rounds, [&](const std::string& round) { return !isSealed(archive.stageOf(round)); });
    return rounds;
}

/// A plan without the parts that have no bearing on which clusters are sealed.
Json sealingPartsOf(const std::string& planText, const Archive& archive) {
    const Plan plan = parsePlan(planText);
    Json parts = planDocument(planText).json();
    const Json gates = memberOf(parts, "gates");
    for (const char* key : {"title", "owner", "gates", "gate", "bands", "scale", "rounds", "tuning", "review"}) {
        parts.erase(key);
    }
    for (const SetSpec& set : plan.sets) {
        parts["gates"].push_back(memberOf(gates, set.gate));
    }
    parts["rounds"] = sealedSets(plan, archive);
    return parts;
}

} // namespace

void refuseWhileSealed(const Study& study) {
    if (const Names rounds = sealingRounds(frozenPlanOf(study), Archive(study)); !rounds.empty()) {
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
        const Archive archive(study);
        safe = sealingRounds(frozenPlanOf(study), archive).empty() ||
               (!study.joinedSinceReport() && sealingPartsOf(study.recordedText(planFile, frozen->files.at(planFile)),
                                                             archive) == sealingPartsOf(study.frozenPlan(), archive));
    });
    return safe ? ""
                : "The locked report may list clusters that have been sealed since, so it is withheld. Run the study "
                  "again, which also replaces REPORT.md and report.json.";
}

void refuseRepeatedSteps(Events events) {
    std::set<std::pair<std::string, std::string>> steps;
    for (const Event& event : events) {
        const std::string round = textOf(event.detail, "round");
        if ((event.type == sheetEvent || event.type == unblindEvent) && !steps.emplace(event.type, round).second) {
            throw Refusal(
                ledgerFile,
                fmt::format("both sides have {} round {}, which can be done only once. Choose one side whole.",
                            event.type == sheetEvent ? "drawn" : "unblinded or abandoned", inQuotes(round)));
        }
    }
}

Json legacyOf(const Study& study, Job& job) {
    const Archive archive(study);
    Json seals = Json::object();
    for (const auto& [round, keys] : archive.inheritedSeals().items()) {
        if (isSealed(archive.stageOf(round))) {
            seals[round] = keys;
        }
    }
    if (study.isFrozen() && !sealedSets(frozenPlanOf(study), archive).empty()) {
        FrozenBench bench(study, job);
        for (const RoundSpec& round : bench->plan.rounds) {
            if (std::set<std::string> keys = keysSealedBy(*bench, round); !keys.empty()) {
                const Names inherited = textsOf(memberOf(seals, round.name));
                keys.insert(inherited.begin(), inherited.end());
                seals[round.name] = keys;
            }
        }
    }
    return archive.legacy(seals);
}

} // namespace gatehouse::clusters
