// One model against another, without a study.
#include "app/cli/Command.h"
#include "app/cli/ReadingOptions.h"
#include "core/sweep/compare/Compare.h"

#include <cmath>

namespace gatehouse::cli {
namespace {

std::optional<double> missingOf(const Call& call) {
    const auto number = parseNumber(call.value("missing"));
    if (call.has("missing") && !(number && std::isfinite(*number))) {
        throw Refusal(fmt::format("--missing takes a number, not {}.", inQuotes(call.value("missing"))));
    }
    return number;
}

Exit compareCommand(const Call& call) {
    constexpr std::uint64_t mostDecimals = 10;
    const BootstrapPlan usual;
    sweep::CompareRequest request{
        .files = {call.argument(0), call.argument(1)},
        .common = {.key = call.argument(2),
                   .scoreField = call.value("score-field"),
                   .labelField = call.value("label-field"),
                   .idFields = call.values("id-field"),
                   .positive = call.values("positive"),
                   .cost = call.value("cost"),
                   .subset = call.value("subset"),
                   .slices = call.values("slice"),
                   .resample = call.value("resample"),
                   .ids = idRulesOf(call),
                   .allowMissing = call.has("allow-missing"),
                   .bootstrap = {call.whole("replicates", usual.replicates, 1, limits::replicates),
                                 call.whole("seed", usual.seed, 0, UINT64_MAX)},
                   .options = tableOptionsOf(call),
                   .byRow = call.has("by-row")},
        .metrics = call.values("metric"),
        .better = call.value("better"),
        .missing = missingOf(call),
        .variants = call.values("variant"),
        .higher = call.values("higher"),
        .decimals = static_cast<int>(call.whole("decimals", 4, 1, mostDecimals)),
        .study = call.value("study")};
    request.common.options.filter = call.value("filter");
    const sweep::ModelComparison comparison = sweep::compareFiles(request, call.job());
    call.answer(sweep::comparisonText(comparison), sweep::comparisonJson(comparison));
    printProblems(comparison.notes);
    return Exit::Done;
}

} // namespace

std::vector<Command> compareCommands() {
    return {{"compare", "OLD NEW [KEY]",
             "Print one model's gain over another, its interval and its luck, without a study.",
             withReadingOptions(
                 {{"metric", "[FORM=]FIELD", "A field's mean, or a form such as accuracy=FIELD. May be repeated.",
                   Times::Any},
                  {"better", "WAY", "Whether a mean is better when higher or lower."},
                  {"missing", "NUMBER", "What an item counts as that a model did not answer."},
                  {"allow-missing", "", "Leave out, for both, the rows that either lacks."},
                  {"filter", "NAME", "The filter to read of lm-eval's logs."},
                  {"variant", "NAME", "promptfoo's provider and prompt; give it twice if they differ.", Times::Any},
                  {"slice", "FIELD", "Report by this field of the key, or by none. May be repeated.", Times::Any},
                  {"resample", "FIELD", "Draw this field's groups, or trials."},
                  {"replicates", "N", "Draws for the interval and for luck: 2000 by default."},
                  {"seed", "N", "Their seed; 0 by default."},
                  {"decimals", "N", "To which values are rounded; 4 by default."},
                  {"study", "DIR", "The sweep that remembers this look."},
                  {"label-field", "NAME", "The truth's field."},
                  {"score-field", "NAME", "For detectors: the score's field."},
                  {"positive", "LABEL", "For detectors: the positive class. May be repeated.", Times::Any},
                  {"higher", "CLASS", "For detectors: what a higher score means; twice if they differ.", Times::Any},
                  {"cost", "COST", "For detectors: asvspoof5, kaldi, even, or PRIOR,FALSE_ALARM,MISS."},
                  {"subset", "NAME", "For detectors: only this subset of the key, or all."}}),
             compareCommand}};
}

} // namespace gatehouse::cli
