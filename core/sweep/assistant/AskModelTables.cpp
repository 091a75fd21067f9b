// Which tables list the items and which hold models' outputs, and how the two are joined.
#include "core/sweep/assistant/ModelParts.h"
#include "core/sweep/assistant/Twins.h"
#include "core/sweep/plan/Plan.h"

namespace gatehouse::sweep {
namespace {

/// What the first rows say of which items these are; empty if nothing does.
Names firstItemsOf(const TableSketch& table) {
    // Where nothing is compared with it, a field such as "label" is the model's own answer.
    const std::string truth = shapeOf(table, table, usualTruth(table), true).isPlain() ? usualTruth(table) : noField;
    Names cells;
    for (std::size_t f = 0; f < table.fields.size(); ++f) {
        const std::string& name = table.fields[f].name;
        if (name == truth || contains(Names{"input", "question", "prompt"}, folded(name))) {
            std::ranges::transform(table.firstRows, std::back_inserter(cells),
                                   [&](const Names& row) { return row[f]; });
        }
    }
    return cells;
}

/// Where each model's table lists the items too: the longest for each set of items.
Names fullestOfEachDataset(const Survey& survey, Names files, Job& job) {
    std::ranges::stable_sort(files, std::greater(), [&](const std::string& file) { return survey.table(file).rows; });
    std::vector<Names> firsts;
    std::ranges::transform(files, std::back_inserter(firsts),
                           [&](const std::string& file) { return firstItemsOf(survey.table(file)); });
    std::vector<std::size_t> kept;
    for (std::size_t i = 0; i < files.size(); ++i) {
        const TableSketch& table = survey.table(files[i]);
        const auto listsItsItems = [&](std::size_t other) {
            const DraftKey key{findNamed(survey.files, files[other])->table, survey.table(files[other]).spec};
            const FieldSketch* id = table.field(table.spec.fields.id);
            if (id == nullptr || id->numeric || !hintsAt(FieldRole::Id, id->name)) {
                // Two datasets may be numbered alike. A file that agrees with no other is a faulty one, not a dataset.
                return firsts[i] == firsts[other] || std::ranges::count(firsts, firsts[i]) == 1;
            }
            const auto& twins = twinsOf(survey, table.spec, key, {}, job);
            return 2 * std::ranges::count_if(twins, &Twin::isSure) >= std::ssize(twins);
        };
        if (std::ranges::none_of(kept, listsItsItems)) {
            kept.push_back(i);
        }
    }
    Names keys;
    std::ranges::transform(kept, std::back_inserter(keys), [&](std::size_t i) { return files[i]; });
    return keys;
}

/// "" if the outputs are graded already, and `noField` while it is open.
std::string askTruth(const Survey& survey, const Names& keys, const TableSketch& outputs, bool mayBeWide,
                     Interview& interview) {
    const TableSketch& first = survey.table(keys.front());
    Names offers = namesOf(first.fields);
    std::erase_if(offers, [&](const std::string& name) {
        return name.empty() || isRowIndex(name) || std::ranges::any_of(keys, [&](const std::string& key) {
                   return survey.table(key).field(name) == nullptr;
               });
    });
    std::string likely = likelyTruth(first, outputs);
    if (likely.empty()) {
        const ModelShape graded = shapeOf(outputs, first, "", mayBeWide);
        likely = graded.isPlain() || (graded.usual > 0 && graded.models.empty() && !graded.metrics.front().isCost)
                     ? ""
                     : noField;
    }
    interview.section(Stage::Fields, "The truth", keys.front());
    Offers choices = offersOf(offers);
    choices.push_back({"", "None: the outputs are graded already"});
    std::string truth = interview.choose("truth", "The right answer", choices, likely);
    interview.phrase(fmt::format("Which field of {} holds the right answer?", keys.front()));
    interview.explain("The true class, number or text, which each model's output is compared with.");
    return truth.empty() || contains(offers, truth) ? truth : noField;
}

/// Sentences tell rows apart too, but no two models write the same ones.
std::string likelyItemId(const TableSketch& table, const Names& answers) {
    Names ids = table.spec.fields.id == noField ? table.rivalIds : Names{table.spec.fields.id};
    std::erase_if(ids, [&](const std::string& name) {
        const FieldSketch* field = table.field(name);
        const bool repeats = field != nullptr && field->isCategory() && field->values.size() < table.rows;
        return contains(answers, name) || (repeats && !hintsAt(FieldRole::Id, name));
    });
    return ids.empty() ? rowNumberField : (ids.size() == 1 ? ids.front() : noField);
}

TableSpec readingWithId(const TableSketch& table, const std::string& id, const std::string& truth) {
    TableSpec spec = table.spec;
    spec.fields.id = id;
    spec.fields.label = truth.empty() ? noField : truth;
    return spec;
}

bool askItemKeys(Exports& exports, const Names& keys, const TableSketch& outputs, const ModelShape& shape,
                 const std::string& truth, Interview& interview) {
    Names answers;
    for (const UsualMetric& metric : shape.metrics) {
        std::ranges::copy(shape.fieldsOf(metric), std::back_inserter(answers));
    }
    std::erase(answers, truth);
    for (const std::string& file : keys) {
        const TableSketch& table = exports.survey.table(file);
        const auto isOfItems = [&](const std::string& name) {
            return !contains(answers, name) && std::ranges::none_of(shape.models, [&](const std::string& model) {
                return !placesOfPart(name, model, wordMarks).empty();
            });
        };
        Names unfit = namesOf(table.fields);
        std::erase_if(unfit, [&](const std::string& name) { return name != truth && isOfItems(name); });
        const auto isShared = [&](const std::string& name) { return outputs.field(name) != nullptr; };
        if (std::ranges::any_of(table.rivalIds, isShared)) {
            std::ranges::remove_copy_if(table.rivalIds, std::back_inserter(unfit), isShared);
        }
        interview.section(Stage::Fields, "Items: " + file, file);
        const std::string id =
            interview.choose(file + ":id", "Id", idOffers(table, "None: number the rows"), likelyItemId(table, unfit));
        interview.phrase(fmt::format("Which field of {} tells its rows apart?", file));
        if (id == noField) {
            return false;
        }
        exports.keys.push_back(keyOfItems(table, readingWithId(table, id, truth), [&](const std::string& name) {
            return name == id || name == truth || isOfItems(name);
        }));
    }
    return true;
}

/// `noField` while it is open. One answer serves every table that needs one.
std::string askOutputId(const TableSketch& table, const Exports& exports, const Names& answers,
                        std::optional<std::string>& asked, Interview& interview) {
    const auto own =
        std::ranges::find(exports.keys, table.spec.file, [](const DraftKey& key) { return key.spec.file; });
    if (own != exports.keys.end()) {
        return own->spec.fields.id;
    }
    const FieldNames& key = exports.keys.front().spec.fields;
    if (table.field(key.id) != nullptr) {
        return key.id;
    }
    std::string id = key.byRow() ? rowNumberField : likelyItemId(table, answers);
    // Only the truth, standing in both, can show that two tables are in the same order.
    const bool showsItsOrder = table.field(key.label) != nullptr && !contains(answers, key.label);
    if (id != noField && (id != rowNumberField || showsItsOrder)) {
        return id;
    }
    if (!asked) {
        Offers offers = idOffers(table, "None: every table has its rows in the same order");
        offers.erase(offers.begin(), key.byRow() ? offers.end() - 1 : offers.begin());
        interview.section(Stage::Fields, "Joining ids", table.spec.file);
        asked = interview.choose("output-id", "Id in " + table.spec.file, offers, noField);
        interview.phrase(fmt::format("Which field of {} holds the ids?", table.spec.file));
        interview.explain("Without ids, nothing in these files can show that their order is the same.");
    }
    return *asked;
}

/// A column's name is part of value names, so one such as gpt-3.5 reads copies of its fields under a plainer one.
void nameAsFieldsDo(Exports& exports, const ModelShape& shape, const DraftMetrics& metrics) {
    Names taken{currentName};
    for (std::size_t s = 0; s < exports.systems.size(); ++s) {
        const std::string& model = shape.models[s];
        const std::string& name = exports.systems[s].name = freshName(model, taken);
        for (ScoreTable& table : name == model ? std::span<ScoreTable>() : std::span(exports.scores)) {
            for (const DraftMetric& metric : metrics) {
                addOnce(table.spec.options.derived,
                        DerivedField{replacedAll(metric.field, columnMark, name),
                                     replacedAll(metric.field, columnMark, model), 1, "\x1f"});
            }
        }
    }
}

} // namespace

DraftKey keyOfItems(TableSketch table, const TableSpec& spec,
                    const std::function<bool(const std::string&)>& isOfItems) {
    std::erase_if(table.fields, [&](const FieldSketch& field) { return !isOfItems(field.name); });
    table.firstRows.clear();
    return {.table = std::make_shared<const TableSketch>(std::move(table)), .spec = spec, .isOfItems = true};
}

std::optional<DraftMetrics> askModelTables(Exports& exports, Interview& interview, DraftPlan& plan) {
    const Survey& survey = exports.survey;
    const Names lists = likelyItemLists(survey);
    const Names files =
        interview.tick("outputs", "Outputs", survey.tables(), survey.tablesWhere([&](const TableSketch& table) {
            return !contains(lists, table.spec.file) && (table.rows > 1 || survey.tables().size() == 1);
        }));
    interview.phrase("Which tables hold the models' outputs?");
    if (files.empty()) {
        interview.fault("Tick at least one, or add the files.");
        return std::nullopt;
    }
    const Names keys = interview.tick("keys", "Items", survey.tables(),
                                      lists.empty() ? fullestOfEachDataset(survey, files, exports.job) : lists);
    interview.phrase("Which tables list the items?");
    interview.explain("One for each dataset, with the truth if there is one. A model's own table will do.");
    if (keys.empty()) {
        interview.fault("Tick at least one.");
        return std::nullopt;
    }
    const TableSketch& first = survey.table(files.front());
    const bool mayBeWide = files.size() <= keys.size();
    const std::string truth = askTruth(survey, keys, first, mayBeWide, interview);
    if (truth == noField) {
        return std::nullopt;
    }
    const TableSketch& firstKey = contains(keys, files.front()) ? first : survey.table(keys.front());
    ModelShape shape = shapeOf(first, firstKey, truth, mayBeWide);
    if (!askItemKeys(exports, keys, first, shape, truth, interview)) {
        return std::nullopt;
    }
    if (!shape.models.empty()) {
        interview.section(Stage::Fields, "Models in " + files.front(), files.front());
        shape.models = interview.tick("models", "Models", shape.models, shape.models);
        if (shape.models.size() < 2) {
            interview.fault("Tick at least two.");
            return std::nullopt;
        }
    }
    interview.section(Stage::Rules, "Metrics", files.front());
    const auto main = askMainMetric(shape, interview);
    if (!main) {
        return std::nullopt;
    }
    std::optional<std::string> asked;
    for (const std::string& file : files) {
        const TableSketch& table = survey.table(file);
        const Names fields = shape.fieldsOf(*main);
        exports.scores.push_back(
            {readingWithId(table, askOutputId(table, exports, fields, asked, interview), truth), fields, table.rows});
    }
    if (asked == noField) {
        return std::nullopt;
    }
    const DraftMetrics metrics = askFurtherMetrics(*main, shape, exports, interview);
    if (!truth.empty()) {
        plan.add("fields", {{"label", truth}}, "The field that holds the right answer.");
    }
    askDatasets(exports, interview);
    findSystems(exports);
    if (!shape.models.empty()) {
        if (exports.systems.size() != shape.models.size()) {
            interview.stop("wide", "Several tables hold every model", "Bring one such table for each dataset.");
            return std::nullopt;
        }
        nameAsFieldsDo(exports, shape, metrics);
    }
    askMends(exports, interview, plan);
    return metrics;
}

} // namespace gatehouse::sweep
