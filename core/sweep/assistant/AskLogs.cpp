// Evaluation logs say themselves which model ran which task.
#include "core/sweep/assistant/ModelParts.h"
#include "core/sweep/plan/Plan.h"

#include <map>
#include <set>

namespace gatehouse::sweep {
namespace {

/// One model on one task.
struct LoggedRun {
    const SurveyedFile* file = nullptr;
    const LogSummary* log = nullptr;
    std::string model;
    std::string task;
};

std::string folderOfLog(const std::string& file) {
    return Path(file).parent_path().generic_string();
}

/// The tools name their logs by the time, so a rerun comes later.
Names latestLogs(const Survey& survey) {
    std::map<Json, std::string> latest;
    std::set<Json> runners;
    for (const std::string& file : survey.logs()) {
        const LogSummary& log = findNamed(survey.files, file)->log.value();
        const bool isDated = std::ranges::count_if(baseName(file), [](char c) { return c >= '0' && c <= '9'; }) >= 12;
        latest[Json::array({folderOfLog(file), log.models, log.task, isDated ? "" : file})] = file;
        runners.insert(Json::array({folderOfLog(file), log.models}));
    }
    Names files;
    for (const auto& [run, file] : latest) {
        files.push_back(file);
    }
    return runners.size() > 1 ? files : survey.logs();
}

/// promptfoo's description is of the run, so its tasks are told by their first test.
std::string taskOf(const SurveyedFile& file, const LogSummary& log, std::map<std::string, std::string>& byFirstItem) {
    const FieldSketch* hash = file.table->field("doc_hash");
    if (log.layout != LogLayout::Promptfoo || hash == nullptr) {
        return log.task.empty() ? "all" : std::string(baseName(log.task));
    }
    return byFirstItem
        .try_emplace(file.table->firstCellOf(*hash),
                     byFirstItem.empty() ? "tests" : fmt::format("tests-{}", byFirstItem.size() + 1))
        .first->second;
}

/// The first of these that tells them apart on every task: the tool's own name, the folder, the file.
void nameRunners(std::vector<LoggedRun>& runs) {
    Names own;
    Names bare;
    Names folders;
    Names files;
    for (const LoggedRun& run : runs) {
        const bool isOneOfSeveral = run.log->models.size() > 1;
        own.push_back(run.model);
        bare.emplace_back(isOneOfSeveral ? std::string_view(run.model) : baseName(run.model));
        folders.push_back(folderOfLog(run.file->name) + (isOneOfSeveral ? "/" + run.model : ""));
        files.push_back(std::string(bareFileName(run.file->name)) + (isOneOfSeveral ? "/" + run.model : ""));
    }
    const std::size_t models = std::set(own.begin(), own.end()).size();
    for (const Names& names : {bare, own, differingParts(folders, folderMarks), differingParts(files, wordMarks)}) {
        std::set<std::pair<std::string, std::string>> cells;
        for (std::size_t i = 0; i < runs.size(); ++i) {
            cells.emplace(runs[i].model = names[i], runs[i].task);
        }
        if (cells.size() == runs.size() && !contains(names, "") &&
            std::set(names.begin(), names.end()).size() >= models) {
            return;
        }
    }
}

std::vector<LoggedRun> runsIn(const Survey& survey, const Names& files) {
    std::vector<LoggedRun> runs;
    std::map<std::string, std::string> byFirstItem;
    for (const std::string& name : files) {
        const SurveyedFile& file = *findNamed(survey.files, name);
        const LogSummary& log = file.log.value();
        for (const std::string& model : log.models.empty() ? Names{""} : log.models) {
            runs.push_back({&file, &log, model, taskOf(file, log, byFirstItem)});
        }
    }
    return runs;
}

bool logHas(const LoggedRun& run, const std::string& field) {
    return std::ranges::count(run.log->metrics, field, &LogMetric::field) > 0;
}

/// What more logs have comes first.
ModelShape shapeOfLogs(const std::vector<LoggedRun>& runs) {
    LogSummary all;
    for (const LoggedRun& run : runs) {
        std::ranges::copy_if(run.log->metrics, std::back_inserter(all.metrics), [&](const LogMetric& metric) {
            return std::ranges::count(all.metrics, metric.field, &LogMetric::field) == 0;
        });
    }
    std::ranges::stable_sort(all.metrics, {}, [&](const LogMetric& metric) {
        return std::pair(metric.isCost,
                         -std::ranges::count_if(runs, [&](const LoggedRun& run) { return logHas(run, metric.field); }));
    });
    return {.metrics = usualMetrics(all), .usual = all.metrics.size()};
}

/// One answer serves all the tasks with the same filters. `noField` while it is open.
std::string askFilter(const LoggedRun& run, std::map<Names, std::string>& chosen, Interview& interview) {
    Names filters = run.log->filters;
    std::ranges::sort(filters);
    if (filters.size() > 1 && !chosen.contains(filters)) {
        interview.section(Stage::Fields, "Filters", run.file->name);
        const std::string key = chosen.empty() ? "filter" : "filter:" + run.task;
        chosen[filters] = interview.choose(key, "Filter for " + run.task, offersOf(filters), noField);
        interview.phrase(fmt::format("Which filter of {} counts?", run.task));
        interview.explain("Each takes the answer from the model's text in its own way, and has its own grades. Choose "
                          "before you look at which one favours whom.");
    }
    return filters.size() > 1 ? chosen.at(filters) : "";
}

void listTasks(const std::vector<LoggedRun>& runs, const Names& tasks, Exports& exports) {
    for (const std::string& task : tasks) {
        const LoggedRun& fullest = *std::ranges::max_element(
            runs, {}, [&](const LoggedRun& run) { return run.task == task ? run.log->items : 0; });
        exports.keys.push_back(keyOfItems(*fullest.file->table, fullest.file->table->spec, [](const std::string& name) {
            return name == "id" || name.starts_with("doc.") || name.starts_with("metadata.") ||
                   name.starts_with("vars.");
        }));
    }
    Names taken{"delta", "gap", "evidence", "current"};
    for (std::size_t t = 0; t < tasks.size(); ++t) {
        exports.datasets.push_back(
            {freshName(tasks[t], taken), &exports.keys[t], {}, tasks[t], {exports.keys[t].table->rows, 0}});
    }
}

/// The runs and the score tables are in one order.
void listRunners(const std::vector<LoggedRun>& runs, const Names& tasks, Exports& exports) {
    std::map<std::string, System> systems;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        const auto task = static_cast<std::size_t>(std::ranges::find(tasks, runs[i].task) - tasks.begin());
        exports.scores[i].covers.resize(tasks.size());
        exports.scores[i].covers[task] = true;
        systems[runs[i].model].sources.resize(tasks.size());
        systems[runs[i].model].sources[task].table = &exports.scores[i];
    }
    Names taken{currentName};
    for (const auto& [model, system] : systems) {
        exports.systems.emplace_back(system).name = freshName(replacedAll(model, " / ", "-"), taken);
    }
}

} // namespace

std::optional<DraftMetrics> askLogs(Exports& exports, Interview& interview) {
    const Names files = interview.tick("outputs", "Logs", exports.survey.logs(), latestLogs(exports.survey));
    interview.phrase("Which logs should be compared?");
    interview.explain("Of one model's runs of a task, the latest is proposed.");
    if (files.empty()) {
        interview.fault("Tick at least one.");
        return std::nullopt;
    }
    std::vector<LoggedRun> runs = runsIn(exports.survey, files);
    ModelShape shape = shapeOfLogs(runs);
    interview.section(Stage::Rules, "Metrics", files.front());
    const auto main = askMainMetric(shape, interview);
    if (!main) {
        return std::nullopt;
    }
    Names tasks;
    Names unmeasured;
    for (const LoggedRun& run : runs) {
        addOnce(logHas(run, main->field) ? tasks : unmeasured, run.task);
    }
    std::erase_if(unmeasured, [&](const std::string& task) { return contains(tasks, task); });
    std::erase_if(runs, [&](const LoggedRun& run) { return contains(unmeasured, run.task); });
    if (!unmeasured.empty()) {
        exports.notes.push_back(
            fmt::format("There is no {} in {}, which needs a study of its own.", main->name, listed(unmeasured)));
    }
    std::erase_if(shape.metrics, [&](const UsualMetric& metric) {
        return !std::ranges::all_of(runs, [&](const LoggedRun& run) { return logHas(run, metric.field); });
    });
    std::map<Names, std::string> filters;
    for (const LoggedRun& run : runs) {
        TableSpec spec = run.file->table->spec;
        spec.options.filter = askFilter(run, filters, interview);
        spec.options.variant = run.log->models.size() > 1 ? run.model : "";
        if (spec.options.filter == noField) {
            return std::nullopt;
        }
        exports.scores.push_back({spec, {main->field}, run.log->items});
    }
    nameRunners(runs);
    listTasks(runs, tasks, exports);
    listRunners(runs, tasks, exports);
    return askFurtherMetrics(*main, shape, exports, interview);
}

} // namespace gatehouse::sweep
