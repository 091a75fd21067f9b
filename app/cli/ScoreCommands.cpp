// One file's metrics, without a study.
#include "app/cli/Command.h"
#include "app/cli/ReadingOptions.h"
#include "core/score/Score.h"
#include "core/sweep/OutsideLook.h"

namespace gatehouse::cli {
namespace {

void tellTheStudy(const Call& call, const score::JoinedTrials& trials) {
    if (const Path study = call.has("study") ? Path(call.value("study")) : sweep::sweepAround(call.argument(1));
        !study.empty()) {
        const std::string file(baseName(call.argument(0)));
        printProblems({sweep::recordOutsideLook(
            study, {file, trials.ids, trials.positive, trials.scores, call.argument(1), idRulesOf(call)}, call.job())});
    }
}

TableOptions readingOfScore(const Call& call) {
    TableOptions options = tableOptionsOf(call);
    if (call.has("derive")) {
        Document document(R"({"derive": )" + call.value("derive") + "}", "--derive");
        options.derived = readTableOptions(document.root()).derived;
        refuseOnErrors(document.problems());
    }
    return options;
}

Exit scoreCommand(const Call& call) {
    const BootstrapPlan usual = score::Request().bootstrap;
    const score::Scorecard card =
        score::scoreFile({.scores = call.argument(0),
                          .key = call.argument(1),
                          .scoreField = call.value("score-field"),
                          .labelField = call.value("label-field"),
                          .idFields = call.values("id-field"),
                          .positive = call.values("positive"),
                          .higher = call.value("higher"),
                          .cost = call.value("cost"),
                          .subset = call.value("subset"),
                          .slices = call.values("slice"),
                          .resample = call.value("resample"),
                          .ids = idRulesOf(call),
                          .likelihoodRatios = call.has("llr"),
                          .allowMissing = call.has("allow-missing"),
                          .bootstrap = {call.whole("replicates", usual.replicates, 0, score::mostReplicates),
                                        call.whole("seed", usual.seed, 0, UINT64_MAX)},
                          .options = readingOfScore(call),
                          .byRow = call.has("by-row")},
                         call.job(), [&](const score::JoinedTrials& trials) { tellTheStudy(call, trials); });
    for (const std::string& warning : card.warnings) {
        printProblems({{.message = warning, .severity = Severity::Warning}});
    }
    call.answer(score::scorecardText(card), score::toJson(card));
    return Exit::Done;
}

} // namespace

std::vector<Command> scoreCommands() {
    return {
        {"score", "SCORES KEY", "Print one score file's EER, minDCF and AUC, without a study.",
         withReadingOptions(
             {{"higher", "CLASS", "What a higher score means: positive, negative or a label."},
              {"cost", "COST", "asvspoof5, kaldi, even, or PRIOR,FALSE_ALARM,MISS."},
              {"llr", "", "The scores are natural-log likelihood ratios: add actual cost and Cllr."},
              {"subset", "NAME", "Only this subset of the key, or all. For ASVspoof 2021, eval by default."},
              {"slice", "FIELD[=CUT]", "Report by this field of the key, or by none. May be repeated.", Times::Any},
              {"resample", "FIELD", "Draw this field's groups for the intervals, or trials."},
              {"replicates", "N", "Bootstrap draws: 1000 by default, 0 for no intervals."},
              {"seed", "N", "The bootstrap's seed; 0 by default."},
              {"derive", "JSON", "Fields to make from the key's others, as a plan's \"derive\" gives them."},
              {"allow-missing", "", "Leave out trials that have no score."},
              {"positive", "LABEL", "The positive class; every other label is negative. May be repeated.", Times::Any},
              {"study", "DIR", "Record this look in that sweep's ledger, as for a key inside its folder."},
              {"score-field", "NAME", "The score's field."},
              {"label-field", "NAME", "The label's field."}}),
         scoreCommand}};
}

} // namespace gatehouse::cli
