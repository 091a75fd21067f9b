#include "core/clusters/results/Check.h"

#include "core/clusters/results/OwnWork.h"
#include "core/clusters/results/SpentLabels.h"

namespace gatehouse::clusters {
namespace {

void checkDrawnRound(const Plan& plan, const History& history, const Fingerprints& prints, const SheetDetail& drawn,
                     Document& document) {
    const std::string& name = drawn.round;
    const RoundSpec* round = findNamed(plan.rounds, name);
    if (round == nullptr || !round->isBlind() || !std::ranges::is_permutation(round->sets, drawn.sets)) {
        document.fault("rounds." + name,
                       fmt::format("this round's sheet was drawn from {}, so it stays in the plan with "
                                   "those sets. Restore it, and add a new round for anything else.",
                                   joined(drawn.sets)));
    } else if (history.statusOf(name) == RoundStatus::Drawn && prints.ofRound(*round) != drawn.basis) {
        document.fault(
            "rounds." + name,
            "this round's sheet is out, and its items, vectors, sets, candidate conditions or scale have changed "
            "since. Restore them, or abandon the round first.");
    }
}

bool hasSheetOut(const Plan& plan, const History& history) {
    return std::ranges::any_of(
        plan.rounds, [&](const RoundSpec& round) { return history.statusOf(round.name) == RoundStatus::Drawn; });
}

} // namespace

std::string cautionAboutStories(const Plan& plan, const History& history, const Items& items) {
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
                           hasSheetOut(plan, history) ? " Do so once no sheet is out." : "");
    }
    Names used = signalsOf(plan.candidate, countNames());
    for (const Gate& gate : plan.gates) {
        std::ranges::copy(signalsOf(gate, signalNames(plan)), std::back_inserter(used));
    }
    const bool countsStories = std::ranges::any_of(
        signalTable(), [&](const Signal& signal) { return signal.needsStories && contains(used, signal.name); });
    return countsStories && plan.storyField.empty() && items.stories.size() == items.size()
               ? fmt::format("Each item of {} is its own story, so the rules on stories test nothing. If a field holds "
                             "them, name it as \"story\" under \"items\".",
                             plan.items.file)
               : "";
}

void checkStories(const Plan& plan, const History& history, const Items& items, Document& document) {
    if (const std::string caution = cautionAboutStories(plan, history, items); !caution.empty()) {
        const bool mustChoose = !items.unreadStoryFields.empty() && !hasSheetOut(plan, history);
        document.fault("items", caution, mustChoose ? Severity::Error : Severity::Warning);
    }
}

void checkAgainstHistory(const LoadedStudy& loaded, Document& document) {
    const std::size_t items = loaded.corpus.items.size();
    for (const auto* list : {&loaded.plan.sets, &loaded.plan.stability}) {
        for (const SetSpec& set : *list) {
            if ((set.form == Form::KMeans || set.form == Form::Consensus) && set.count() > items) {
                document.fault(set.path, fmt::format("asks for {} of only {}. Ask for fewer.",
                                                     counted(set.count(), "cluster"), counted(items, "item")));
            }
            if (set.form == Form::File && loaded.files.at(set.name).unlisted > 0) {
                document.fault(set.path,
                               fmt::format("{} has no row for {}, which count as unassigned.", set.table.file,
                                           counted(loaded.files.at(set.name).unlisted, "item")),
                               Severity::Warning);
            }
        }
    }
    for (const SheetDetail& sheet : loaded.history.sheets()) {
        checkDrawnRound(loaded.plan, loaded.history, loaded.prints, sheet, document);
    }
}

void checkLabels(LoadedStudy& loaded, Document& document) {
    pinRowsOfSignals(loaded);
    const bool tuned = std::ranges::any_of(loaded.plan.gates, [&](const Gate& gate) {
        return !searchesBehind(gate, loaded.plan, loaded.history).empty();
    });
    for (const RoundSpec& round : loaded.plan.rounds) {
        const RoundStatus status = loaded.history.statusOf(round.name);
        if (!round.labelsFile && (!tuned || round.success.empty() || status == RoundStatus::Abandoned)) {
            continue;
        }
        const bool undrawn = round.isBlind() && status == RoundStatus::Declared;
        const std::vector<Entry> entries = undrawn ? entriesToDraw(loaded, round) : labelledIn(loaded, round).entries;
        for (const Gate& success : round.success) {
            const SuccessTiming timing = loaded.postHoc.timingOf(round, success);
            // A rule that was fixed before its round was unblinded has its verdict, and must not block later
            // amendments.
            const bool settled = status == RoundStatus::Unblinded && timing.marks.empty();
            if (const auto reason =
                    settled ? std::nullopt
                            : spentUseIn(loaded.plan, loaded.history, round, success, timing.names, entries)) {
                document.fault(fmt::format("rounds.{}.success", round.name),
                               *reason + ". Label a round of fresh clusters instead.");
            }
        }
    }
}

} // namespace gatehouse::clusters
