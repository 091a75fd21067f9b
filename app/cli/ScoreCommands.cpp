// One file's metrics, without a study.
#include "app/cli/Command.h"
#include "core/score/Score.h"

namespace gatehouse::cli {
namespace {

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
                          .ids = {call.values("strip-prefix"), call.values("strip-suffix")},
                          .likelihoodRatios = call.has("llr"),
                          .allowMissing = call.has("allow-missing"),
                          .bootstrap = {call.whole("replicates", usual.replicates, 0, score::mostReplicates),
                                        call.whole("seed", usual.seed, 0, UINT64_MAX)}},
                         call.job());
    for (const std::string& warning : card.warnings) {
        printProblems({{.message = warning, .severity = Severity::Warning}});
    }
    call.answer(score::scorecardText(card), score::toJson(card));
    return Exit::Done;
}

} // namespace

std::vector<Command> scoreCommands() {
    return {{"score",
             "SCORES KEY",
             "Print one score file's EER, minDCF and AUC, without a study.",
             {{"higher", "CLASS", "What a higher score means: positive, negative or a label."},
              {"cost", "COST", "asvspoof5, kaldi, even, or PRIOR,FALSE_ALARM,MISS."},
              {"llr", "", "The scores are natural-log likelihood ratios: add actual cost and Cllr."},
              {"subset", "NAME", "Only this subset of the key, or all. For ASVspoof 2021, eval by default."},
              {"slice", "FIELD[=CUT]", "Report by this field of the key, or by none. May be repeated.", Times::Any},
              {"resample", "FIELD", "Draw this field's groups for the intervals, or trials."},
              {"replicates", "N", "Bootstrap draws: 1000 by default, 0 for no intervals."},
              {"seed", "N", "The bootstrap's seed; 0 by default."},
              {"strip-prefix", "TEXT", "Remove this from the start of ids. May be repeated.", Times::Any},
              {"strip-suffix", "TEXT", "Remove this from the end of ids. May be repeated.", Times::Any},
              {"allow-missing", "", "Leave out trials that have no score."},
              {"positive", "LABEL", "The positive class; every other label is negative. May be repeated.", Times::Any},
              {"id-field", "NAME", "The id's field; give it twice if the files differ.", Times::Any},
              {"score-field", "NAME", "The score's field."},
              {"label-field", "NAME", "The label's field."}},
             scoreCommand}};
}

} // namespace gatehouse::cli
