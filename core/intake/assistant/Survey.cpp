#include "core/intake/assistant/Survey.h"

#include "core/intake/assistant/PathParts.h"
#include "core/io/JsonRows.h"
#include "core/io/Matrix.h"
#include "core/io/Spelling.h"

#include <set>

namespace gatehouse {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostBrought = 1000;
constexpr int deepestFolder = 3;

bool mayBeData(const Path& file) {
    return contains(Names{"", ".csv", ".tsv", ".txt", ".jsonl", ".ndjson", ".json", ".npy", ".scores", ".trials",
                          ".key", ".xlsx", ".score", ".lst", ".parquet", ".arff", ".xls", ".eval"},
                    folded(Path(unpackedName(file.string())).extension().string())) &&
           !mentionsAny(file.stem().string(), {"readme", "license", "licence", "makefile"});
}

void gatherFolder(const Path& folder, int depth, std::set<Path>& files, Job& job) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator(); entry.increment(error)) {
        job.checkpoint();
        const Path& path = entry->path();
        if (path.filename().string().starts_with('.')) {
            continue;
        }
        if (!entry->is_directory(error)) {
            if (mayBeData(path)) {
                files.insert(path);
            }
        } else if (depth < deepestFolder && !fs::exists(path / planFile, error)) {
            gatherFolder(path, depth + 1, files, job);
        }
        if (files.size() > mostBrought) {
            return;
        }
    }
}

Path rootOf(const std::set<Path>& files) {
    Path root = files.begin()->parent_path();
    for (const Path& file : files) {
        while (!staysInside(file.lexically_relative(root))) {
            root = root.parent_path();
        }
    }
    return root;
}

TableSketch sketchLog(const QByteArray& bytes, const SurveyedFile& file, TableOptions reading, Job& job) {
    const LogSummary& log = file.log.value();
    reading.filter = log.filters.size() > 1 ? log.filters.front() : "";
    reading.variant = log.models.size() > 1 ? log.models.front() : "";
    TableSketch sketch = sketchTable(bytes, file.name, job, reading);
    sketch.spec = {.file = file.name, .fields = {.label = noField}};
    return sketch;
}

void lookAt(const Path& path, const TableOptions& reading, SurveyedFile& file, Job& job) {
    const QByteArray bytes = readFile(path);
    const std::string ending = folded(path.extension().string());
    if (ending == ".npy" ||
        (ending == ".json" && trimmed(viewOf(bytes)).starts_with('[') && !holdsJsonObjects(bytes))) {
        const Matrix matrix = parseUnitVectors(bytes, file.name);
        file.vectors = matrix.rows();
        file.dimensions = matrix.columns();
    } else if (file.log = mentionsAny(file.name, {".json", ".eval"}) ? summariseLog(bytes, file.name) : std::nullopt;
               file.log) {
        file.table = std::make_shared<const TableSketch>(sketchLog(bytes, file, reading, job));
    } else {
        file.table = std::make_shared<const TableSketch>(sketchTable(bytes, file.name, job, reading));
    }
}

} // namespace

std::string SurveyedFile::summary() const {
    if (table && log) {
        return fmt::format("a log of {}, {}", spellingOf(log->layout), counted(log->items, "item"));
    }
    if (table && table->fields.size() == 1) {
        return "a list, " + counted(table->rows + (table->spec.header.empty() ? 1 : 0), "line");
    }
    if (table) {
        return table->layoutInWords() + ", " + counted(table->rows, "row");
    }
    return vectors > 0 ? fmt::format("{} of {}", counted(vectors, "vector"), counted(dimensions, "number")) : trouble;
}

Names Survey::tablesWhere(const std::function<bool(const TableSketch&)>& test) const {
    Names names;
    for (const SurveyedFile& file : files) {
        if (file.table && test(*file.table)) {
            names.push_back(file.name);
        }
    }
    return names;
}

Names Survey::tables() const {
    return tablesWhere([](const TableSketch&) { return true; });
}

Names Survey::logs() const {
    return tablesWhere([&](const TableSketch& table) { return findNamed(files, table.spec.file)->log.has_value(); });
}

Survey surveyFiles(const std::vector<Path>& brought, Job& job) {
    job.stage("Looking at the files");
    std::set<Path> files;
    for (const Path& path : brought) {
        std::error_code error;
        const Path whole = fs::absolute(path, error);
        if (fs::is_directory(whole, error)) {
            gatherFolder(fs::weakly_canonical(whole, error), 0, files, job);
        } else {
            files.insert(fs::weakly_canonical(whole.parent_path(), error) / whole.filename());
        }
    }
    if (files.empty()) {
        throw Refusal("There are no tables or vectors there. Bring CSV, TSV, text, JSON, .xlsx or .npy files.");
    }
    if (files.size() > mostBrought) {
        throw Refusal(fmt::format("That is more than the limit of {}. Choose the ones for this study.",
                                  counted(mostBrought, "file")));
    }
    Survey survey{rootOf(files)};
    for (const Path& path : files) {
        survey.files.push_back({path.lexically_relative(survey.root).generic_string()});
    }
    job.forEach(survey.files.size(),
                [&](std::size_t i) { survey.files[i] = surveyFile(survey.root, survey.files[i].name, {}, job); });
    return survey;
}

SurveyedFile surveyFile(const Path& root, const std::string& name, TableOptions reading, Job& job) {
    SurveyedFile file{name};
    reading.hints = HintFor::File;
    Problems faults;
    if (!collectRefusal(faults, [&] { lookAt(root / file.name, reading, file, job); })) {
        const Problem& first = faults.front();
        file.trouble = (first.line == 0 ? "" : fmt::format("line {}: ", first.line)) + first.message;
        if (!first.choices.empty()) { // the question says the rest
            file.trouble = first.remedy == Remedy::NameEncoding ? "is not UTF-8." : "holds several tables.";
        }
        file.remedy = first.remedy;
        file.choices = first.choices;
    }
    return file;
}

} // namespace gatehouse
