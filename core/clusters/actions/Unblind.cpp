#include "core/clusters/actions/Unblind.h"

#include "core/clusters/ClusterKind.h"
#include "core/clusters/actions/Blind.h"
#include "core/clusters/results/RoundResult.h"
#include "core/clusters/rounds/FixedLabels.h"
#include "core/clusters/rounds/HiddenMap.h"
#include "core/clusters/seals/Audit.h"

namespace gatehouse::clusters {
namespace {

std::optional<SealedMap> mapToPublish(const History& history, const Unblinding& request) {
    const SheetDetail& drawn = *history.sheetOf(request.round);
    std::optional<SealedMap> sealed;
    Problems damage;
    collectRefusal(damage, [&] { sealed = openSealed(history, drawn); });
    if (!sealed && !request.abandon) {
        refuseOnErrors(damage);
        throw Refusal(sealedFileOf(drawn.mapSha256),
                      "the hidden map is absent: git does not carry it. Unblind where the sheet was drawn, or copy the "
                      "sealed folder from there. If it is lost, abandon the round.");
    }
    return sealed;
}

} // namespace

Problems obstaclesIn(const Tally& tally) {
    Problems obstacles;
    if (!tally.unlabelled.empty()) {
        const std::string each = fmt::format(" Each needs {}.", counted(tally.readersNeeded, "reader"));
        obstacles.push_back(
            {.message = fmt::format("Labels are missing for {}: {}.{}", counted(tally.unlabelled.size(), "cluster"),
                                    listed(tally.unlabelled, 4), tally.readersNeeded > 1 ? each : "")});
    }
    for (const Reader& reader : tally.roster.readers) {
        if (reader.isCopy && !tally.unlabelled.empty()) {
            obstacles.push_back({.message = fmt::format("The answers of {} repeat those of {}. If they are really two "
                                                        "readers, the owner can mark {} as distinct.",
                                                        reader.name, reader.repeats, reader.name)});
        } else if (!reader.isCopy && !reader.repeats.empty()) { // counted twice, and only a person knows which stands
            obstacles.push_back(
                {.message = fmt::format("The answers of {0} nearly repeat those of {1}. If they are one reader, the "
                                        "owner must rename or withdraw one; if two, mark {0} as distinct.",
                                        reader.name, reader.repeats)});
        }
    }
    if (!tally.unsettled.empty()) { // not which, since a reader who is still at work may be looking
        obstacles.push_back({.message = fmt::format("The readers disagree on {}. Settle the disagreements first.",
                                                    counted(tally.unsettled.size(), "cluster"))});
    }
    return obstacles;
}

std::string warningBeforeUnblinding(const Tally& tally) {
    const Names outstanding = tally.outstanding();
    return outstanding.empty() ? ""
                               : fmt::format("Still outstanding: {}. Labels that come after unblinding do not count.",
                                             listed(outstanding));
}

RunOutcome unblind(const Path& location, const Unblinding& request, Job& job) {
    StudyWriter writer(location);
    const Study& study = writer.study();
    const Plan plan = frozenPlanOf(study);
    const History history(study);
    refuseOnErrors(unrecordedRoundFiles(history));
    const std::string& round = request.round;
    const bool mayBeInherited = history.inheritedSeals().contains(round) || history.unblindingOf(round) != nullptr;
    if (!request.abandon || !mayBeInherited) {
        blindRound(plan, round);
    }
    requireOwner(study, request.by, request.abandon ? "abandon a round" : "unblind a round");
    if (!isSealed(history.statusOf(round))) {
        throw Refusal(
            fmt::format("Round {} is no longer blind, and that cannot be done twice or undone.", inQuotes(round)));
    }
    if (request.abandon && trimmed(request.reason).empty()) {
        throw Refusal("Give a reason for abandoning the round; it stays in the ledger.");
    }
    Event event{.type = unblindEvent,
                .by = std::string(trimmed(request.by)),
                .summary = (request.abandon ? "Abandoned round " : "Unblinded round ") + round + ".",
                .reason = request.reason};
    std::vector<Output> outputs;
    if (!request.abandon || history.statusOf(round) == RoundStatus::Drawn) {
        const Tally tally = tallyOf(history, blindRound(plan, round));
        refuseOnErrors(request.abandon ? Problems{} : obstaclesIn(tally));
        if (!request.abandon && !request.anyway && !tally.outstanding().empty()) {
            throw Refusal(warningBeforeUnblinding(tally) + " Wait for them, or unblind with --anyway.");
        }
        outputs.push_back({fixedLabelsFileOf(round), fixedLabelsText(tally)});
        if (const auto sealed = mapToPublish(history, request)) {
            outputs.push_back({mapFileOf(round), sealed->mapText});
        } else {
            event.summary += " Its hidden map was not at hand, so its labels belong to no cluster.";
        }
    }
    {
        FrozenStudy loaded(study, job);
        if (!request.abandon && loaded->prints.ofRound(blindRound(plan, round)) != history.sheetOf(round)->basis) {
            throw Refusal(fmt::format("The items, vectors or sets behind round {} have changed since its sheet was "
                                      "drawn. Restore them, or abandon the round.",
                                      inQuotes(round)));
        }
        event.detail = UnblindDetail{round, request.abandon, loaded->rules.inForce()};
    }
    return lockReportOn(writer, std::move(event), outputs, job);
}

RunOutcome overrule(const Path& location, const Overruling& request, Job& job) {
    StudyWriter writer(location);
    const Plan plan = frozenPlanOf(writer.study());
    requireNamed(plan.rounds, request.round, "round");
    if (trimmed(request.by).empty() || trimmed(request.reason).empty()) {
        throw Refusal("An overrule is recorded with who made it and why. Give your name and a reason.");
    }
    if (request.label < 0 || request.label > highestLabel) {
        throw Refusal("That label is not on the scale. Give 0, 1 or 2.");
    }
    const std::vector<RoundResult> results = roundResultsOf(writer.study().lockedReport());
    const RoundResult* result = findNamed(results, request.round);
    if (result == nullptr || result->entries.empty()) {
        throw Refusal(fmt::format("Round {} shows no labelled clusters, so there is nothing to overrule.",
                                  inQuotes(request.round)));
    }
    const auto entry = std::ranges::find_if(result->entries, [&](const Entry& one) {
        return one.row() == request.cluster ||
               (!one.given.id.empty() && sameIgnoringCase(one.given.id, request.cluster));
    });
    if (entry == result->entries.end()) {
        throw Refusal(fmt::format("The results list no cluster {}. Give its id on the sheet, or its row.",
                                  inQuotes(request.cluster)));
    }
    if (entry->given.id.empty()) {
        throw Refusal("That label was made elsewhere. Change it in its file.");
    }
    const std::string name = request.label == 0 ? ""
                                                : (trimmed(request.name).empty() ? entry->given.finalName()
                                                                                 : std::string(trimmed(request.name)));
    return lockReportOn(
        writer,
        {.type = overruleEvent,
         .by = std::string(trimmed(request.by)),
         .summary = fmt::format("Overruled {} from {} to {}.", entry->given.id, entry->given.label, request.label),
         .reason = request.reason,
         .detail = OverruleDetail{entry->given.round, entry->cluster.key, request.label, name, entry->given.id}},
        {}, job);
}

Names checksInWords(const Study& study, const std::string& round) {
    const Labels fixed = fixedLabelsOf(History(study), round).settled;
    Names lines;
    for (const LabelJournal& checker : journalsOf(study.folder(), round, Pass::Check)) {
        std::size_t compared = 0;
        Names different;
        for (const auto& [id, own] : checker.labels) {
            const std::optional<int> label = fixed.contains(id) ? fixed.at(id).value : std::nullopt;
            if (!own.value || !label) {
                continue;
            }
            ++compared;
            if (own.value != label) {
                different.push_back(fmt::format("{} ({} against {})", id, *own.value, *label));
            }
        }
        lines.push_back(fmt::format("{} relabelled {} blind, and agrees on {}{}.", checker.person,
                                    counted(compared, "cluster"), compared - different.size(),
                                    different.empty() ? "" : "; not on " + listed(different)));
    }
    return lines;
}

} // namespace gatehouse::clusters
