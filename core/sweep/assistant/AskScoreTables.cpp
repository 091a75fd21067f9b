// Which files and fields hold detectors' scores.
#include "core/sweep/assistant/Twins.h"

#include <map>

namespace gatehouse::sweep {
namespace {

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

const DraftKey* keyIn(const Exports& exports, const std::string& file) {
    const auto found = std::ranges::find(exports.keys, file, [](const DraftKey& key) { return key.spec.file; });
    return found == exports.keys.end() ? nullptr : &*found;
}

Names askDetectors(const TableSketch& table, const TableSpec& spec, const std::string& title, Interview& interview) {
    Names offers = table.measurements();
    std::erase_if(offers,
                  [&](const std::string& name) { return name == spec.fields.label || contains(spec.idParts(), name); });
    Names fields = likelyDetectors(table, spec, table.field(spec.fields.label), offers);
    if (offers.size() == 1 && fields == offers) {
        return fields;
    }
    fields = interview.tick(spec.file + ":fields", title, offers, fields);
    interview.phrase(fmt::format("Which fields of {} hold scores?", title));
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

/// With the key whose ids have as many parts.
TableSpec readingBesideKeys(const Exports& exports, const TableSketch& table) {
    if (const DraftKey* own = keyIn(exports, table.spec.file)) {
        TableSpec spec = own->spec;
        spec.options.derived.clear();
        return spec;
    }
    const auto alike = std::ranges::find_if(exports.keys, [&](const DraftKey& key) {
        return specBeside(table, *key.table).idParts().size() == key.spec.idParts().size();
    });
    return specBeside(table, *(alike == exports.keys.end() ? exports.keys.front() : *alike).table);
}

/// A file whose ids no key lists, such as a test set's scores, unless its path says that it is for a key.
bool isForNoKey(const Exports& exports, const TableSketch& table) {
    const TableSpec spec = readingBesideKeys(exports, table);
    return spec.fields.id != noField && std::ranges::none_of(exports.keys, [&](const DraftKey& key) {
               return key.spec.fields.byRow() || table.rows == key.table->rows ||
                      !placesOfPart(spec.file, baseName(bareFileName(key.spec.file)), wordMarks).empty() ||
                      std::ranges::any_of(twinsOf(exports.survey, spec, key, {}, exports.job), &Twin::shared);
           });
}

/// Leaves out keys, flags, cohorts with labels of their own, and files of other rows.
Names likelyScoreFiles(const Exports& exports) {
    const Survey& survey = exports.survey;
    const auto holdsScores = [](const TableSketch& table) {
        return table.spec.fields.score != noField || table.confidence || !table.rivalScores.empty();
    };
    const auto detectorsIn = [](const TableSketch& table) {
        return std::ranges::count_if(table.measurements(),
                                     [&](const std::string& name) { return mayBeADetector(table, name); });
    };
    Names files = survey.tablesWhere([&](const TableSketch& table) {
        const auto detectors = detectorsIn(table);
        return table.rows > 1 && !table.measurements().empty() &&
               (keyIn(exports, table.spec.file) != nullptr
                    ? holdsScores(table) || detectors > 1
                    : holdsScores(table) || detectors == 1 || (detectors > 1 && !table.hasLabels()));
    });
    std::vector<std::uint8_t> isStray(files.size());
    exports.job.forEach(files.size(),
                        [&](std::size_t i) { isStray[i] = isForNoKey(exports, survey.table(files[i])) ? 1 : 0; });
    Names kept;
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (isStray[i] == 0) {
            kept.push_back(files[i]);
        }
    }
    // With too few left for a sweep, the matrix had better show why the others do not join.
    return kept.size() > 1 || (kept.size() == 1 && detectorsIn(survey.table(kept.front())) > 1) ? kept : files;
}

/// `alike` are files of one shape, which one answer serves.
bool askShape(Exports& exports, const Names& alike, Interview& interview) {
    const TableSketch& table = exports.survey.table(alike.front());
    TableSpec spec = readingBesideKeys(exports, table);
    const std::string title = spec.file + (alike.size() == 1 ? "" : fmt::format(" and {} like it", alike.size() - 1));
    const DraftKey& key = exports.keys.front();
    interview.section(Stage::Fields, "Fields of the score files", spec.file);
    if (keyIn(exports, spec.file) == nullptr && (spec.fields.id == noField || key.spec.fields.byRow())) {
        // Nothing in the files can show that their rows are in the same order, so that is never proposed.
        Offers offers = idOffers(table, "None: its rows are in the key's order");
        offers.erase(offers.begin(), key.spec.fields.byRow() ? offers.end() - 1 : offers.begin());
        spec.fields.id = interview.choose(spec.file + ":id", "Id in " + title, offers,
                                          key.spec.fields.byRow() ? noField : table.idBeside(key.spec.fields.id));
        interview.phrase(fmt::format("Which field of {} holds the ids?", title));
    }
    const Names fields = askDetectors(table, spec, title, interview);
    for (const std::string& file : alike) {
        exports.scores.push_back({spec.withFile(file), fields, exports.survey.table(file).rows});
    }
    return spec.fields.id != noField && !fields.empty();
}

} // namespace

bool askScoreTables(Exports& exports, Interview& interview) {
    const Survey& survey = exports.survey;
    const Names candidates = survey.tablesWhere([](const TableSketch& table) { return !table.measurements().empty(); });
    const Names likely = likelyScoreFiles(exports);
    interview.section(Stage::Files, "What do you want to decide?");
    const Names files = interview.tick("scores", "Scores", candidates, likely.empty() ? candidates : likely);
    interview.phrase("Which tables hold the detectors' scores?");
    if (files.empty()) {
        interview.fault(candidates.empty() ? "Add the files of scores." : "Tick at least one.");
        return false;
    }
    std::vector<Names> shapes;
    std::map<std::string, std::size_t> placeOfShape;
    for (const std::string& file : files) {
        const TableSketch& table = survey.table(file);
        const TableSpec spec = readingBesideKeys(exports, table).withFile("");
        const Json shape = {tableJson(spec, TableUse::Scores), spec.fields.label, namesOf(table.fields),
                            table.measurements()};
        const std::size_t place = placeOfShape.try_emplace(compactJson(shape), shapes.size()).first->second;
        shapes.resize(placeOfShape.size());
        shapes[place].push_back(file);
    }
    bool isSettled = true;
    for (const Names& alike : shapes) {
        isSettled = askShape(exports, alike, interview) && isSettled;
    }
    std::ranges::sort(exports.scores, {}, [](const ScoreTable& table) { return table.spec.file; });
    return isSettled;
}

} // namespace gatehouse::sweep
