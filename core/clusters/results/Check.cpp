#include "core/clusters/results/Check.h"

#include "core/clusters/results/Hindsight.h"

namespace gatehouse::clusters {
namespace {

void checkDrawnRound(const Workbench& bench, const Event& drawn, Document& plan) {
    const std::string name = textOf(drawn.detail, "round");
    const RoundSpec* round = findNamed(bench.plan.rounds, name);
    const Names sets = textsOf(memberOf(drawn.detail, "sets"));
    if (round == nullptr || !round->isBlind() || !std::ranges::is_permutation(round->sets, sets)) {
        plan.fault("rounds." + name,
                   "this round's sheet was drawn from " + joined(sets) +
                       ", so it stays in the plan with those sets. Restore it, and add a new round for anything else.");
    } else if (bench.archive.stageOf(name) == Stage::Drawn &&
               bench.prints.ofRound(*round) != textOf(drawn.detail, "basis")) {
        plan.fault(
            "rounds." + name,
            "this round's sheet is out, and its items, vectors, sets, candidate conditions or scale have changed "
            "since. Restore them, or abandon the round first.");
    }
}

} // namespace

void checkAgainstHistory(const Workbench& bench, Document& plan) {
    const std::size_t items = bench.corpus.items.size();
    for (const auto* list : {&bench.plan.sets, &bench.plan.stability}) {
        for (const SetSpec& set : *list) {
            if ((set.form == Form::KMeans || set.form == Form::Consensus) && set.count() > items) {
                plan.fault(set.path, "asks for " + counted(set.count(), "cluster") + " of only " +
                                         counted(items, "item") + ". Ask for fewer.");
            }
            if (set.form == Form::File && bench.files.at(set.name).unlisted > 0) {
                plan.fault(set.path,
                           set.table.file + " has no row for " + counted(bench.files.at(set.name).unlisted, "item") +
                               ", which count as unassigned.",
                           Severity::Warning);
            }
        }
    }
    for (const Event& event : bench.archive.events()) {
        if (event.type == sheetEvent) {
            checkDrawnRound(bench, event, plan);
        }
    }
}

void checkLabels(Workbench& bench, Document& plan) {
    const bool tuned =
        std::ranges::any_of(bench.plan.gates, [&](const Gate& gate) { return !searchesBehind(gate, bench).empty(); });
    for (const RoundSpec& round : bench.plan.rounds) {
        const Stage stage = bench.archive.stageOf(round.name);
        if (!round.labelsFile && (!tuned || round.success.empty() || stage == Stage::Abandoned)) {
            continue;
        }
        const bool undrawn = round.isBlind() && stage == Stage::Declared;
        const std::vector<Entry> entries = undrawn ? entriesToDraw(bench, round) : labelledIn(bench, round).entries;
        for (const Gate& success : round.success) {
            const Standing standing = standingOf(bench, round, success);
            // A rule that was fixed before its round was unblinded has its verdict, and must not block later
            // amendments.
            const bool settled = stage == Stage::Unblinded && standing.postHoc.empty();
            if (const auto reason =
                    settled ? std::nullopt : spentUseIn(bench, round, success, standing.names, entries)) {
                plan.fault("rounds." + round.name + ".success", *reason + ". Label a round of fresh clusters instead.");
            }
        }
    }
}

} // namespace gatehouse::clusters
