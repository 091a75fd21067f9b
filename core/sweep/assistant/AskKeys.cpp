// Which tables are keys, their classes, and the fields that the folders of their ids give.
#include "core/sweep/assistant/Twins.h"

namespace gatehouse::sweep {
namespace {

/// Nothing if some row lacks that folder, or it has one value or too many to be a category.
std::optional<FieldSketch> folderAsField(const StringList& paths, const DerivedField& derived) {
    FieldSketch field{derived.name};
    StringIndex values;
    for (std::uint32_t row = 0; row < paths.size(); ++row) {
        const std::string_view path = paths[row];
        const std::string_view part = derivedPart(path, derived);
        const bool spansFolders = part.find_first_of(folderMarks) != std::string_view::npos;
        if (part.empty() || part.end() == path.end() || spansFolders || values.size() > mostCategories) {
            return std::nullopt;
        }
        field.valueOfRow.push_back(static_cast<std::uint16_t>(values.add(part)));
    }
    for (std::uint32_t value = 0; value < values.size(); ++value) {
        field.values.emplace_back(values[value]);
    }
    field.distinct = values.size();
    return values.size() > 1 && values.size() <= mostCategories ? std::optional(field) : std::nullopt;
}

/// The positives lie in several such folders, which are not those of the negatives, as speakers' would be.
bool looksLikeGenerators(const FieldSketch& folder, const FieldSketch& label, const Classes& classes) {
    constexpr std::size_t mostGenerators = 150;
    const auto [negatives, positives] = valuesByClass(folder, label, classes);
    Names shared;
    std::ranges::set_intersection(negatives, positives, std::back_inserter(shared));
    return positives.size() > 1 && positives.size() <= mostGenerators && shared.empty();
}

/// The folders from the inside and from the outside, and then the first words, as the D in LA_D_1047731.
std::vector<DerivedField> partsWorthTrying(const std::string& from) {
    std::vector<DerivedField> parts;
    std::ranges::transform(
        std::array{-2, -3, -4, -5, 1, 2, 3, 4, 5, 6, 7, 8}, std::back_inserter(parts), [&](int part) {
            return DerivedField{fmt::format("folder_{}{}", part < 0 ? "up_" : "", part < 0 ? -part - 1 : part), from,
                                part};
        });
    parts.insert(parts.end(), {{"id_word_1", from, 1, "_"}, {"id_word_2", from, 2, "_"}, {"id_start", from, 1, "-"}});
    return parts;
}

TableSketch withFolders(TableSketch table, const TableSpec& spec, const StringList& paths, const Classes& classes) {
    struct Folder {
        DerivedField derived;
        FieldSketch field;
    };
    std::vector<Folder> folders;
    for (const DerivedField& derived : partsWorthTrying(spec.idParts().back())) {
        const auto field = folderAsField(paths, derived);
        const auto saysTheSame = [&](const Folder& other) { return other.field.valueOfRow == field->valueOfRow; };
        if (field && table.field(derived.name) == nullptr && std::ranges::none_of(folders, saysTheSame)) {
            folders.push_back({derived, *field});
        }
    }
    // Of two such folders the inner is the generator, and the outer its family or language.
    const auto generator = std::ranges::find_if(folders, [&](const Folder& folder) {
        return folder.derived.split.empty() &&
               looksLikeGenerators(folder.field, *table.field(spec.fields.label), classes);
    });
    if (generator != folders.end() && table.named(FieldRole::Generator).empty()) {
        generator->derived.name = generator->field.name = "generator";
    }
    for (Folder& folder : folders) {
        for (std::size_t row = 0; row < table.firstRows.size(); ++row) {
            table.firstRows[row].push_back(folder.field.values[folder.field.valueOfRow[row]]);
        }
        table.spec.options.derived.push_back(folder.derived);
        table.fields.push_back(std::move(folder.field));
    }
    return table;
}

void deriveFolders(DraftKey& key, const Exports& exports) {
    const StringList& paths = pathsOf(exports.survey, key.spec, exports.job);
    if (paths.size() == key.table->rows) {
        const Json labels = {key.spec.fields.label, exports.classes.positive};
        key.table = exports.survey.memo->recall("folders" + readingOf(key.spec) + compactJson(labels), [&] {
            return withFolders(*key.table, key.spec, paths, exports.classes);
        });
        key.spec.options.derived = key.table->spec.options.derived;
    }
}

/// Score files that carry the labels are their own keys: one of them to each set of rows.
Names oneForEachDataset(const Survey& survey, const Names& files, Job& job) {
    std::vector<DraftKey> keys;
    Names names;
    for (const std::string& file : files) {
        const auto& table = findNamed(survey.files, file)->table;
        const auto listsItsRows = [&](const DraftKey& key) {
            const auto& twins = twinsOf(survey, table->spec, key, {}, job);
            const Names& ids = sampleOf(survey, table->spec, job).ids;
            const StringList& paths = pathsOf(survey, key.spec, job);
            std::size_t alike = 0;
            for (std::size_t i = 0; i < twins.size(); ++i) {
                const std::size_t shorter =
                    std::min(withoutExtension(ids[i]).size(),
                             twins[i].shared == 0 ? 1 : withoutExtension(paths[twins[i].row]).size());
                alike += twins[i].shared >= shorter ? 1 : 0;
            }
            return key.spec.fields.id == noField || 2 * alike >= twins.size();
        };
        if (std::ranges::none_of(keys, listsItsRows)) {
            keys.push_back({table, table->spec});
            names.push_back(file);
        }
    }
    return names;
}

} // namespace

const FieldSketch& DraftKey::label() const {
    static const FieldSketch none;
    const FieldSketch* field = table->field(spec.fields.label);
    return field == nullptr ? none : *field;
}

std::vector<bool> DraftKey::rowsWith(const Names& splitValues) const {
    std::vector<bool> isTaken(table->rows, true);
    if (!splitValues.empty()) {
        const FieldSketch& split = *table->field(splitField);
        std::vector<bool> takesValue;
        std::ranges::transform(split.values, std::back_inserter(takesValue),
                               [&](const std::string& value) { return spelledAmong(splitValues, value); });
        for (std::size_t row = 0; row < split.valueOfRow.size(); ++row) {
            isTaken[row] = takesValue[split.valueOfRow[row]];
        }
    }
    return isTaken;
}

std::vector<std::uint8_t> DraftKey::positives(const Classes& classes) const {
    std::vector<std::uint8_t> ofValue;
    std::ranges::transform(label().values, std::back_inserter(ofValue),
                           [&](const std::string& value) { return spelledAmong(classes.positive, value) ? 1 : 0; });
    std::vector<std::uint8_t> ofRow(table->rows);
    std::ranges::transform(label().valueOfRow, ofRow.begin(), [&](std::uint16_t value) { return ofValue[value]; });
    return ofRow;
}

Names likelyKeys(const Survey& survey) {
    // A nameless field of 0 and 1 may be any flag, and score files often carry a copy of the label.
    const auto merit = [](const TableSketch& table) {
        const FieldSketch* label = table.field(table.spec.fields.label);
        const bool hasClasses =
            label == nullptr ? table.hasLabels() : label->isCategory() && label->values.size() <= mostLabels;
        return std::tuple(hasClasses, table.named(FieldRole::Score).empty() && !table.confidence,
                          label == nullptr || !label->numeric || hintsAt(FieldRole::Label, label->name),
                          std::ranges::all_of(table.measurements(), [](const std::string& name) {
                              return hintsAt(FieldRole::Property, name);
                          }));
    };
    decltype(merit({})) best{true, false, false, false};
    for (const std::string& name : survey.tables()) {
        best = std::max(best, merit(survey.table(name)));
    }
    return survey.tablesWhere([&](const TableSketch& table) { return merit(table) == best; });
}

bool askKeys(Exports& exports, Interview& interview) {
    const Survey& survey = exports.survey;
    Names likely = likelyKeys(survey);
    if (!likely.empty() &&
        (!survey.table(likely.front()).named(FieldRole::Score).empty() || survey.table(likely.front()).confidence)) {
        likely = oneForEachDataset(survey, likely, exports.job);
    }
    const Names files = interview.tick("keys", "Keys", survey.tables(), likely);
    interview.phrase("Which tables list the rows and their true labels?");
    interview.explain("A key has an id and a true label for each row.");
    if (files.empty()) {
        interview.fault("Tick at least one, or add the file.");
        return false;
    }
    Names labels;
    for (const std::string& file : files) {
        interview.section(Stage::Fields, "Key: " + file, file);
        const std::string earlier = exports.keys.empty() ? noField : exports.keys.back().spec.fields.label;
        if (const auto spec = askIdAndLabel(survey.table(file), interview, earlier)) {
            exports.keys.push_back({findNamed(survey.files, file)->table, *spec});
            std::ranges::copy(exports.keys.back().label().values, std::back_inserter(labels));
        }
    }
    if (exports.keys.size() < files.size()) {
        return false;
    }
    interview.section(Stage::Fields, "Classes", files.front());
    exports.classes = askClasses(labels, interview);
    if (exports.classes.negative.empty()) {
        return false;
    }
    exports.job.forEach(exports.keys.size(), [&](std::size_t i) { deriveFolders(exports.keys[i], exports); });
    return true;
}

} // namespace gatehouse::sweep
