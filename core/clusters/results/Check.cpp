#include "core/clusters/results/Check.h"

#include "core/clusters/plan/ValueNames.h"
#include "core/clusters/results/Hindsight.h"

namespace gatehouse::clusters {
namespace {

void checkDrawnRound(const Workbench& bench, const Event& drawn, Document& plan) {
    const std::string name = textOf(drawn.detail, "round");
    const RoundSpec* round = findNamed(bench.plan.rounds, name);
    const Names sets = textsOf(memberOf(drawn.detail, "sets"));
    if (round == nullptr || !round->isBlind() || !std::ranges::is_permutation(round->sets, sets)) {
        plan.fault("rounds." + name, fmt::format("this round's sheet was drawn from {}, so it stays in the plan with "
                                                 "those sets. Restore it, and add a new round for anything else.",
                                                 joined(sets)));
    } else if (bench.archive.stageOf(name) == Stage::Drawn &&
               bench.prints.ofRound(*round) != textOf(drawn.detail, "basis")) {
        plan.fault(
            "rounds." + name,
            "this round's sheet is out, and its items, vectors, sets, candidate conditions or scale have changed "
            "since. Restore them, or abandon the round first.");
    }
}

bool hasSheetOut(const Workbench& bench) {
    return std::ranges::any_of(
        bench.plan.rounds, [&](const RoundSpec& round) { return bench.archive.stageOf(round.name) == Stage::Drawn; });
}

} // namespace

std::string cautionAboutStories(const Workbench& bench) {
    const Items& items = bench.corpus.items;
    const Plan& plan = bench.plan;
    const std::string ownStories =
        fmt::format(R"("story": {} if each item is its own story.)", inQuotes(plan.items.fields.id));
    if (!items.guessedStoryField.empty()) {
        return fmt::format("The stories are read from the field {} of {}. Name it or another as \"story\" under "
                           "\"items\", or write {}",
                           inQuotes(items.guessedStoryField), plan.items.file, ownStories);
    }
    if (!items.unreadStoryFields.empty()) {
        Names fields;
        std::ranges::transform(items.unreadStoryFields, std::back_inserter(fields), inQuotes);
        return fmt::format("{} has no field \"story\", but items share a value of {}, so a cluster of one story could "
                           "pass as many. Under \"items\", write \"story\": {}, or {}{}",
                           plan.items.file, joined(fields, " and of "), fields.front(), ownStories,
                           hasSheetOut(bench) ? " Do so once no sheet is out." : "");
    }
    Names used = signalsOf(plan.candidate, countNames());
    for (const Gate& gate : plan.gates) {
        std::ranges::copy(signalsOf(gate, bench.measurer.names()), std::back_inserter(used));
    }
    const bool countsStories = std::ranges::any_of(
        used, [](const std::string& name) { return contains(Names{"stories", "dominant", "S2", "S3"}, name); });
    return countsStories && plan.storyField.empty() && items.stories.size() == items.size()
               ? fmt::format("Each item of {} is its own story, so the rules on stories test nothing. If a field holds "
                             "them, name it as \"story\" under \"items\".",
                             plan.items.file)
               : "";
}

void checkStories(const Workbench& bench, Document& plan) {
    if (const std::string caution = cautionAboutStories(bench); !caution.empty()) {
        const bool mustChoose = !bench.corpus.items.unreadStoryFields.empty() && !hasSheetOut(bench);
        plan.fault("items", caution, mustChoose ? Severity::Error : Severity::Warning);
    }
}

void checkAgainstHistory(const Workbench& bench, Document& plan) {
    const std::size_t items = bench.corpus.items.size();
    for (const auto* list : {&bench.plan.sets, &bench.plan.stability}) {
        for (const SetSpec& set : *list) {
            if ((set.form == Form::KMeans || set.form == Form::Consensus) && set.count() > items) {
                plan.fault(set.path, fmt::format("asks for {} of only {}. Ask for fewer.",
                                                 counted(set.count(), "cluster"), counted(items, "item")));
            }
            if (set.form == Form::File && bench.files.at(set.name).unlisted > 0) {
                plan.fault(set.path,
                           fmt::format("{} has no row for {}, which count as unassigned.", set.table.file,
                                       counted(bench.files.at(set.name).unlisted, "item")),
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
                plan.fault(fmt::format("rounds.{}.success", round.name),
                           *reason + ". Label a round of fresh clusters instead.");
            }
        }
    }
}

} // namespace gatehouse::clusters
