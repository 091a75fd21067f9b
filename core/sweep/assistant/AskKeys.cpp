// Which tables are keys, and the populations that they make.
#include "core/sweep/assistant/Parts.h"

namespace gatehouse::sweep {
namespace {

constexpr std::size_t mostSplitValues = 20;

/// What a part of a key is proposed for. "eval" holds "val", so it is looked for first.
std::string likelyUse(const std::string& name) {
    if (mentionsAny(name, {"eval", "test", "hold"})) {
        return "judge";
    }
    return parseNumber(name) || mentionsAny(name, {"dev", "val", "progress", "inner", "fit", "fold", "calib"})
               ? "fit"
               : (mentionsAny(name, {"train", "hidden"}) ? "" : "judge");
}

std::string stemOfKey(const KeyTable& key) {
    return Path(key.spec.file).stem().string();
}

/// The one part that is proposed for fitting if no name suggests any.
std::string fallbackFit(const std::vector<KeyTable>& keys) {
    Names parts;
    for (const KeyTable& key : keys) {
        std::ranges::copy(key.splitField.empty() ? Names{stemOfKey(key)} : key.splitValues, std::back_inserter(parts));
    }
    if (std::ranges::any_of(parts, suggestsFitting)) {
        return noField;
    }
    const auto training =
        std::ranges::find_if(parts, [](const std::string& part) { return mentionsAny(part, {"train"}); });
    return training == parts.end() ? parts.front() : *training;
}

std::optional<KeyTable> askKeyFields(const TableSketch& table, Interview& interview) {
    interview.section(Stage::Fields, "Key: " + table.spec.file, table.spec.file);
    const auto spec = askIdAndLabel(table, interview);
    if (!spec) {
        return std::nullopt;
    }
    KeyTable key{&table, *spec};
    const Names splits = categoriesOf(table, spec->fields, 2, mostSplitValues);
    const std::string named = table.named(FieldRole::Split);
    key.splitField = interview.choose(spec->file + ":split", "Populations", offersOf(splits, "All rows together"),
                                      contains(splits, named) ? named : "");
    if (!key.splitField.empty()) {
        key.splitValues = table.field(key.splitField)->values;
        std::ranges::sort(key.splitValues);
    }
    return key;
}

/// The keys that all of this table's populations share.
Json askSlices(const KeyTable& key, const Classes& classes, Interview& interview) {
    const TableSketch& table = *key.table;
    const auto cutOf = [&](const std::string& name) {
        return likelyCut(*table.field(name), *table.field(key.spec.fields.label), classes);
    };
    Names sliceable = categoriesOf(table, key.spec.fields, 2, mostCategories);
    std::erase_if(sliceable, [&](const std::string& name) { return name == key.splitField || !cutOf(name); });
    Json json = Json::object();
    if (!sliceable.empty()) {
        for (const std::string& name :
             interview.tick(key.spec.file + ":slices", "Also report by", sliceable, usualSlices(table))) {
            json["slices"][name] = spellingOf(*cutOf(name));
        }
    }
    return json;
}

class PopulationList {
public:
    PopulationList(const std::vector<KeyTable>& keys, Interview& interview)
        : interview_(interview), alone_(keys.size() == 1), fallback_(fallbackFit(keys)) {}

    void askAbout(const KeyTable& key, const Classes& classes) {
        interview_.section(Stage::Fields, alone_ ? "Populations" : "Populations of " + key.spec.file, key.spec.file);
        const std::size_t first = list.size();
        if (!key.splitField.empty()) {
            askAboutParts(key);
        } else if (const std::string use = alone_ ? "fit" : askUse(key, stemOfKey(key), "Its rows"); !use.empty()) {
            add(key, alone_ ? "all" : stemOfKey(key), use == "fit", {});
        }
        const auto own = std::span(list).subspan(first);
        const Json slices = askSlices(key, classes, interview_);
        for (DraftPopulation& population : own) {
            population.json.update(slices);
        }
        askGroups(key, classes, own, interview_);
        if (const auto fit = std::ranges::find_if(own, &DraftPopulation::isFit); fit != own.end()) {
            askFolds(key, *fit, interview_);
        }
    }

    std::vector<DraftPopulation> list;

private:
    std::string askUse(const KeyTable& key, const std::string& part, const std::string& label) {
        const bool fitIsTaken = std::ranges::any_of(list, [&](const DraftPopulation& other) { return other.isFit; });
        const std::string likely = part == fallback_ ? "fit" : likelyUse(part);
        return interview_.choose(fmt::format("{}:use:{}", key.spec.file, part), label,
                                 {{"fit", "Fit on them"}, {"judge", "Judge on them"}, {"", "Leave them out"}},
                                 likely == "fit" && fitIsTaken ? "judge" : likely);
    }

    void askAboutParts(const KeyTable& key) {
        Names fitted;
        Names judged;
        for (const std::string& value : key.splitValues) {
            const std::string use =
                askUse(key, value, fmt::format("{} is {}", key.splitField, value.empty() ? "empty" : value));
            if (!use.empty()) {
                (use == "fit" ? fitted : judged).push_back(value);
            }
        }
        const auto nameOfPart = [&](const std::string& value) {
            return parseNumber(value) ? key.splitField + value : value;
        };
        if (!fitted.empty()) {
            add(key, fitted.size() == 1 ? nameOfPart(fitted.front()) : "inner", true, fitted);
        }
        for (const std::string& value : judged) {
            add(key, nameOfPart(value), false, {value});
        }
    }

    void add(const KeyTable& key, const std::string& name, bool isFit, const Names& values) {
        Json json = isFit ? Json{{"role", "fit"}} : Json::object();
        json["rows"] = tableJson(key.spec, TableUse::Labels);
        if (!values.empty()) {
            json["where"][key.splitField] = values;
        }
        list.push_back({freshName(name, taken_), isFit, values, std::move(json)});
    }

    Interview& interview_;
    bool alone_;
    std::string fallback_;
    Names taken_{"delta", "gap", "evidence"};
};

} // namespace

bool suggestsFitting(const std::string& name) {
    return likelyUse(name) == "fit";
}

Names likelyKeys(const Survey& survey) {
    // A nameless field of 0 and 1 may be any flag, and score files often carry a copy of the label.
    const auto merit = [](const TableSketch& table) {
        const FieldSketch* label = table.field(table.spec.fields.label);
        return std::tuple(table.hasLabels(), table.named(FieldRole::Score).empty() && !table.confidence,
                          label == nullptr ? table.hasLabels()
                                           : !label->numeric || hintsAt(FieldRole::Label, label->name),
                          table.measurements().empty());
    };
    decltype(merit({})) best{true, false, false, false};
    for (const std::string& name : survey.tables()) {
        best = std::max(best, merit(survey.table(name)));
    }
    Names keys = survey.tablesWhere([&](const TableSketch& table) { return merit(table) == best; });
    keys.resize(std::get<1>(best) ? keys.size() : std::min<std::size_t>(1, keys.size()));
    return keys;
}

DraftKeys askKeys(const Survey& survey, Interview& interview) {
    DraftKeys result{interview.tick("keys", "Keys", survey.tables(), likelyKeys(survey))};
    interview.explain("The tables that list the rows and their true labels.");
    if (result.files.empty()) {
        interview.fault("Tick at least one table of ids and labels.");
        return result;
    }
    std::vector<KeyTable> keys;
    Names labels;
    for (const std::string& file : result.files) {
        if (const auto key = askKeyFields(survey.table(file), interview)) {
            keys.push_back(*key);
            result.ids.push_back({key->table, key->spec.fields.id});
            result.labels[file] = key->spec.fields.label;
            std::ranges::copy(key->table->field(key->spec.fields.label)->values, std::back_inserter(labels));
        }
    }
    if (keys.size() < result.files.size()) {
        return result;
    }
    if (keys.size() > 1) {
        interview.section(Stage::Fields, "Classes");
    }
    result.classes = askClasses(labels, interview);
    if (result.classes.negative.empty()) {
        return result;
    }
    PopulationList populations(keys, interview);
    for (const KeyTable& key : keys) {
        populations.askAbout(key, result.classes);
    }
    if (std::ranges::count_if(populations.list, &DraftPopulation::isFit) != 1) {
        interview.remark("Ranks and thresholds need rows to be fitted on.");
        interview.fault("Fit on rows of exactly one key.");
        return result;
    }
    if (populations.list.size() == 1) {
        interview.remark(
            "With one population, candidates are picked and judged on the same rows, which flatters the pick.");
    }
    result.populations = std::move(populations.list);
    return result;
}

} // namespace gatehouse::sweep
