// Which fields hold detectors' scores, and which way each points.
#include "core/sweep/assistant/Parts.h"
#include "core/sweep/plan/Plan.h"

namespace gatehouse::sweep {
namespace {

struct ScoreField {
    TableSpec spec;
    std::string name;
};

/// The file's stem, with its folder where stems repeat, as in run1/scores.csv and run2/scores.csv.
std::string detectorIn(const std::string& file, const Names& files) {
    const auto sameStem = [&](const std::string& other) { return Path(other).stem() == Path(file).stem(); };
    return (std::ranges::count_if(files, sameStem) > 1 ? Path(file).replace_extension() : Path(file).stem()).string();
}

bool mayBeADetector(const TableSketch& table, const std::string& name) {
    return table.field(name)->fractional && !hintsAt(FieldRole::Property, name);
}

/// The one score, or a wide table's detectors. A lone field needs more to speak for it than being the only one left.
Names likelyDetectors(const TableSketch& table, const TableSpec& spec, const FieldSketch* label, Names offers) {
    std::erase_if(offers,
                  [&](const std::string& name) { return label != nullptr && table.field(name)->restates(*label); });
    // A table with a decision in it is one detector's output, and its other numbers are not detectors.
    const bool hasDecision = std::ranges::any_of(table.fields, [](const FieldSketch& field) {
        return field.values.size() == 2 && hintsAt(FieldRole::Decision, field.name);
    });
    if (spec.fields.score != noField || table.confidence || hasDecision) {
        std::erase_if(offers, [&](const std::string& name) { return !sameIgnoringCase(name, spec.fields.score); });
        return offers;
    }
    std::erase_if(offers, [&](const std::string& name) {
        return !mayBeADetector(table, name) || (!table.rivalScores.empty() && !contains(table.rivalScores, name));
    });
    return offers.size() > 1 ? offers : Names{};
}

Names askDetectors(const TableSketch& table, const TableSpec& spec, const DraftKeys& keys, Interview& interview) {
    const auto chosen = keys.labels.find(spec.file);
    const std::string label = chosen == keys.labels.end() ? spec.fields.label : chosen->second;
    Names offers = table.measurements();
    std::erase_if(offers, [&](const std::string& name) { return name == label || name == spec.fields.id; });
    Names fields = likelyDetectors(table, spec, table.field(label), offers);
    if (offers.size() == 1 && fields == offers) {
        return fields;
    }
    fields = interview.tick(spec.file + ":fields", spec.file, offers, fields);
    if (table.confidence) {
        interview.explain(
            inQuotes(table.confidence->field) +
            " looks like the confidence in whichever class was predicted. A score must rise with one class.");
    }
    if (fields.empty()) {
        interview.fault("Tick the fields that hold scores.");
    }
    return fields;
}

/// Leaves out keys, flags, cohorts with labels of their own, and files that cover only a small part of the rows.
Names likelyScoreFiles(const Survey& survey, const Names& keys) {
    Names files = survey.tablesWhere([&](const TableSketch& table) {
        const auto detectors = std::ranges::count_if(
            table.measurements(), [&](const std::string& name) { return mayBeADetector(table, name); });
        const bool holdsScores = table.spec.fields.score != noField || table.confidence || !table.rivalScores.empty() ||
                                 detectors == 1 || (detectors > 1 && !table.hasLabels());
        return holdsScores && table.rows > 1 && !contains(keys, table.spec.file);
    });
    std::size_t mostRows = 0;
    for (const std::string& file : files) {
        mostRows = std::max(mostRows, survey.table(file).rows);
    }
    std::erase_if(files, [&](const std::string& file) { return 2 * survey.table(file).rows < mostRows; });
    return files;
}

std::vector<ScoreField> askScoreFields(const Survey& survey, const DraftKeys& keys, Interview& interview,
                                       DraftColumns& columns) {
    const auto hasNumbers = [](const TableSketch& table) { return !table.measurements().empty(); };
    const Names candidates = survey.tablesWhere(hasNumbers);
    const Names likely = likelyScoreFiles(survey, keys.files);
    interview.section(Stage::Files, "What do you want to decide?");
    const Names files = interview.tick("scores", "Scores", candidates, likely.empty() ? candidates : likely);
    if (files.empty()) {
        interview.fault("Bring and tick at least one table with a field of numbers.");
    }
    std::vector<ScoreField> found;
    for (const std::string& file : files) {
        const TableSketch& table = survey.table(file);
        TableSpec spec = specBeside(table, survey.table(keys.files.front()));
        interview.section(Stage::Fields, "Fields of the score files", file);
        if (const auto asKey = std::ranges::find(keys.ids, &table, &IdSource::table); asKey != keys.ids.end()) {
            spec.fields.id = asKey->field;
        } else if (spec.fields.id == noField) {
            spec.fields.id = askJoinedId(table, keys.ids.front().field, interview);
        }
        const Names fields = askDetectors(table, spec, keys, interview);
        for (const std::string& field : fields) {
            spec.fields.score = field;
            const std::string detector = detectorIn(file, files);
            found.push_back(
                {spec, fields.size() == 1 ? detector : (files.size() == 1 ? field : detector + "-" + field)});
        }
        columns.ids.push_back({&table, spec.fields.id});
        for (const std::string& value : table.field("split") == nullptr ? Names{} : table.field("split")->values) {
            addOnce(columns.splitValues, value);
        }
    }
    std::erase(columns.splitValues, "");
    return found;
}

} // namespace

DraftColumns askColumns(const Survey& survey, const DraftKeys& keys, Interview& interview) {
    DraftColumns columns;
    const std::vector<ScoreField> fields = askScoreFields(survey, keys, interview, columns);
    if (fields.empty()) {
        return columns;
    }
    const std::string heading = "Which way do the scores point?";
    const Offers ways{{"positive", joined(keys.classes.positive, " or ")},
                      {"negative", joined(keys.classes.negative, " or ")}};
    interview.section(Stage::Fields, heading);
    const std::string usual = interview.choose("higher", "A higher score means", ways, "");
    interview.explain("Gatehouse never guesses this from the numbers. In ASVspoof's layouts it is usually bona fide.");
    Names taken{currentName};
    for (const ScoreField& field : fields) {
        const std::string& name = columns.names.emplace_back(freshName(field.name, taken));
        interview.section(Stage::Fields, heading, field.spec.file);
        const std::string way = usual.empty() ? usual : interview.choose("higher:" + name, "in " + name, ways, usual);
        columns.json[name] = tableJson(field.spec, TableUse::Scores, {{"higher", way.empty() ? Json() : Json(way)}});
    }
    return columns;
}

} // namespace gatehouse::sweep
