#include "core/sweep/compare/Request.h"

#include "core/intake/assistant/DraftPlan.h"
#include "core/io/Cells.h"
#include "core/score/Score.h"
#include "core/sweep/OutsideLook.h"
#include "core/sweep/compare/AskedMetrics.h"

namespace gatehouse::sweep {
namespace {

/// One of the files: a log, or else any other table.
struct GivenFile {
    std::optional<LogSummary> log;
    TableSketch sketch;
};

/// The old model's, the new one's and the key.
using GivenFiles = std::array<GivenFile, 3>;

GivenFiles lookAtFiles(const CompareRequest& request, Job& job) {
    const std::array paths{request.files[0], request.files[1], request.key()};
    GivenFiles files;
    job.forEach(request.common.key.empty() ? 2 : 3, [&](std::size_t i) {
        const QByteArray bytes = readFile(paths.at(i));
        const std::string name = relativeName(paths.at(i));
        TableOptions options = request.common.options;
        options.hints = HintFor::Options;
        GivenFile& file = files.at(i);
        file.log = options.list.empty() ? summariseLog(bytes, name) : std::nullopt;
        file.sketch =
            file.log ? TableSketch{{.file = name, .options = options}} : sketchTable(bytes, name, job, options);
    });
    if (request.common.key.empty()) {
        files[2] = files[0];
    }
    return files;
}

std::array<std::string, 2> namesOfModels(const CompareRequest& request, const GivenFiles& files) {
    const auto modelOf = [&](std::size_t i) {
        const auto& log = files.at(i).log;
        return log && log->models.size() == 1 ? log->models.front() : "";
    };
    const auto& [old, recent] = request.files;
    const std::vector<std::array<std::string, 2>> ways{{request.variants.empty() ? "" : request.variants.front(),
                                                        request.variants.empty() ? "" : request.variants.back()},
                                                       {modelOf(0), modelOf(1)},
                                                       {old.filename().string(), recent.filename().string()},
                                                       {old.string(), recent.string()}};
    const auto distinct =
        std::ranges::find_if(ways, [](const auto& two) { return two[0] != two[1] && !contains(two, ""); });
    return distinct == ways.end() ? std::array<std::string, 2>{"old", "new"} : *distinct;
}

bool asksForDetectors(const score::Request& request) {
    return !request.scoreField.empty() || !request.positive.empty() || !request.cost.empty() || !request.subset.empty();
}

Json populationOfTrials(const score::Conventions& read, const GivenFiles& files) {
    Json rows = {{"role", "fit"},
                 {"rows", tableJson(read.key.withFile(files[2].sketch.spec.file), TableUse::Labels)},
                 {"resample", read.resample}};
    for (const RowFilter::Term& term : read.subset.terms) {
        rows["where"][term.name] = term.values;
    }
    for (const auto& [field, cut] : read.slices) {
        rows["slices"][field] = spellingOf(cut);
    }
    // No population is named here that a score file's "split" could contradict.
    for (const GivenFile& file : files) {
        if (const FieldSketch* split = file.sketch.field("split")) {
            std::ranges::copy(split->values, std::back_inserter(rows["split"]));
        }
    }
    return rows;
}

void planDetectors(const CompareRequest& request, const GivenFiles& files, ComparePlan& plan, Job& job) {
    if (!request.metrics.empty() || request.missing || !request.better.empty()) {
        throw Refusal("--metric, --better and --missing are for per-item tables, and these are taken for detectors' "
                      "scores. Give the options of one kind.");
    }
    for (std::size_t i = 0; i < request.files.size(); ++i) {
        score::Request one = request.common;
        one.scores = request.files.at(i);
        one.key = request.key();
        one.higher = request.higher.empty() ? "" : request.higher.at(i % request.higher.size());
        one.bootstrap.replicates = 0;
        const score::Scorecard card = score::scoreFile(one, job, [&](const score::JoinedTrials& trials) {
            for (const Path& study : request.studies()) {
                addOnce(plan.notes, recordOutsideLook(study,
                                                      {one.scores.filename().string(), trials.ids, trials.positive,
                                                       trials.scores, one.key, one.ids, "compare"},
                                                      job));
            }
        });
        const score::Conventions& read = card.conventions;
        for (const std::string& warning : card.warnings) {
            plan.notes.push_back({.file = one.scores.string(), .message = warning, .severity = Severity::Warning});
        }
        plan.json["columns"][i == 0 ? "old" : "new"] =
            tableJson(read.scores.withFile(files.at(i).sketch.spec.file), TableUse::Scores,
                      {{"higher", read.higherIsPositive ? "positive" : "negative"}});
        plan.json["classes"] = toJson(read.classes);
        plan.json["costs"]["minDCF"] = {
            {"prior", read.cost.prior}, {"false_alarm", read.cost.falseAlarm}, {"miss", read.cost.miss}};
        plan.json["populations"][comparedRows] = populationOfTrials(read, files);
    }
}

/// Empty if no --id-field names fields that the table has.
Names idAskedFor(const GivenFile& file, const Names& options) {
    for (const std::string& option : options) {
        Names parts = file.sketch.field(option) != nullptr ? Names{option} : splitAtCommas(option);
        if (file.log ||
            std::ranges::all_of(parts, [&](const std::string& part) { return file.sketch.field(part) != nullptr; })) {
            return parts;
        }
    }
    return {};
}

void settleItemIds(const CompareRequest& request, const Names& answers, const std::string& truth, GivenFiles& files) {
    const auto isId = [&](const std::string& field) {
        return field != noField && field != truth && !contains(answers, field);
    };
    std::string usual = noField;
    for (const GivenFile& file : files) {
        usual = isId(file.sketch.spec.fields.id) ? file.sketch.spec.fields.id : usual;
    }
    // Without ids the order must do. That is safe within one file, and is checked where each holds the truth.
    const auto pairsByRow = [&](const GivenFile& file) {
        return file.sketch.spec.file == files[2].sketch.spec.file ||
               (file.sketch.rivalIds.empty() && file.sketch.field(truth) != nullptr && !truth.empty() &&
                !contains(answers, truth));
    };
    const bool byRow = request.common.byRow ||
                       (usual == noField && request.common.idFields.empty() && std::ranges::all_of(files, pairsByRow));
    for (GivenFile& file : files) {
        FieldNames& fields = file.sketch.spec.fields;
        const Names asked = idAskedFor(file, request.common.idFields);
        fields.id = file.sketch.idBeside(usual);
        if (byRow || !asked.empty()) {
            fields.setId(byRow ? Names{} : asked);
        } else if (!isId(fields.id) || !request.common.idFields.empty()) {
            throw Refusal(file.sketch.spec.file,
                          fmt::format("no field is plainly the id, among {}. Name it with --id-field, or give --by-row "
                                      "if the files have the same rows in the same order.",
                                      listed(namesOf(file.sketch.fields))));
        }
    }
}

void noteOtherMetrics(const std::vector<UsualMetric>& usual, Problems& notes) {
    Names others;
    std::ranges::transform(std::span(usual).subspan(1), std::back_inserter(others), optionFor);
    if (!others.empty()) {
        notes.push_back(
            {.message = fmt::format("--metric could also be {}.", listed(others, 6)), .severity = Severity::Note});
    }
}

/// The metric is proposed from the old file. In the new one, its field may be a copy of the truth beside the answer.
void refuseOtherAnswer(const UsualMetric& chosen, const GivenFiles& files, const std::string& truth) {
    const TableSketch& recent = files[1].sketch;
    if (chosen.form == ItemMetric::Form::Mean || recent.field(chosen.field) == nullptr) {
        return;
    }
    Names answers;
    for (const UsualMetric& metric : usualMetrics(recent, files[2].sketch, truth)) {
        if (metric.form != ItemMetric::Form::Mean) {
            answers.push_back(metric.field);
        }
    }
    if (!answers.empty() && !spelledAmong(answers, chosen.field)) {
        throw Refusal(recent.spec.file,
                      fmt::format("its answer seems to be {}, and that of {} to be {}. Give the answers one name in "
                                  "both files, or name the field with --metric.",
                                  inQuotes(answers.front()), files[0].sketch.spec.file, inQuotes(chosen.field)));
    }
}

void planItems(const CompareRequest& request, GivenFiles files, const std::vector<UsualMetric>& usual,
               ComparePlan& plan) {
    const score::Request& common = request.common;
    const AskedMetrics metrics = askedMetrics(request, usual);
    const GivenFile& key = files[2];
    const std::string truth =
        !common.labelField.empty() ? common.labelField : (key.log ? "target" : usualTruth(key.sketch));
    if (metrics.needTruth && truth.empty()) {
        throw Refusal(key.sketch.spec.file,
                      fmt::format("no field is plainly the truth, among {}. Name it with --label-field{}.",
                                  listed(namesOf(key.sketch.fields)), common.key.empty() ? ", or give a key" : ""));
    }
    if (metrics.needTruth && common.key.empty() && spelledAmong(metrics.fields, truth)) {
        throw Refusal(key.sketch.spec.file,
                      fmt::format("{} cannot be both its answer and the truth. Give a key.", inQuotes(truth)));
    }
    if (request.metrics.empty()) {
        refuseOtherAnswer(usual.front(), files, truth);
        noteOtherMetrics(usual, plan.notes);
    }
    settleItemIds(request, metrics.fields, truth, files);
    if (metrics.needTruth || (key.sketch.spec.fields.byRow() && !truth.empty())) {
        plan.json["fields"]["label"] = truth;
    }
    plan.json["metrics"] = metrics.json;
    plan.json["populations"][comparedRows] = {{"rows", tableJson(key.sketch.spec, TableUse::Ids)},
                                              {"slices", common.slices == Names{"none"} ? Names{} : common.slices},
                                              {"resample", common.resample == "trials" ? "" : common.resample}};
    const bool hasTwo = request.variants.size() == 2 && request.variants[0] != request.variants[1];
    for (std::size_t i = 0; i < request.files.size(); ++i) {
        TableSpec spec = files.at(i).sketch.spec;
        const std::string variant = request.variants.empty() ? "" : request.variants.at(hasTwo ? i : 0);
        spec.options.variant = files.at(i).log ? variant : "";
        plan.json["columns"][hasTwo ? variant : (i == 0 ? "old" : "new")] = tableJson(spec, TableUse::Ids);
    }
}

} // namespace

std::string relativeName(const Path& file) {
    return (file.is_absolute() ? std::filesystem::proximate(file) : file).generic_string();
}

std::vector<Path> CompareRequest::studies() const {
    std::vector<Path> all;
    for (const Path& folder : {study, sweepAround(key()), sweepAround(files[0]), sweepAround(files[1])}) {
        if (!folder.empty()) {
            addOnce(all, std::filesystem::weakly_canonical(folder));
        }
    }
    return all;
}

ComparePlan planComparison(const CompareRequest& request, Job& job) {
    if (request.variants.size() > 2 || request.higher.size() > 2) {
        throw Refusal(
            "Give --variant or --higher once for both files, or twice: the old one's, and then the new one's.");
    }
    job.stage("Looking at the files");
    const GivenFiles files = lookAtFiles(request, job);
    const auto& [old, recent, key] = files;
    const BootstrapPlan& bootstrap = request.common.bootstrap;
    ComparePlan plan{{{"format", 1},
                      {"kind", "sweep"},
                      {"decimals", request.decimals},
                      {"ids", toJson(request.common.ids)},
                      {"min_coverage", 0},
                      {"bootstrap", {{"replicates", bootstrap.replicates}, {"seed", bootstrap.seed}}}},
                     namesOfModels(request, files)};
    if (asksForDetectors(request.common) || !request.higher.empty() ||
        (request.metrics.empty() && !old.log && holdsDetectorScores(old.sketch, key.sketch))) {
        planDetectors(request, files, plan, job);
    } else {
        planItems(request, files,
                  old.log ? usualMetrics(*old.log) : usualMetrics(old.sketch, key.sketch, request.common.labelField),
                  plan);
    }
    plan.json["current"]["column"] = plan.json["columns"].begin().key();
    return plan;
}

} // namespace gatehouse::sweep
