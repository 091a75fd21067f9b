// What each new export is: a new detector or model, or a file to read in place of one of the plan's.
#include "core/intake/UsualReading.h"
#include "core/intake/assistant/DraftPlan.h"
#include "core/sweep/next/AskModels.h"
#include "core/sweep/next/AskNext.h"
#include "core/sweep/next/LikelyUse.h"

#include <cmath>
#include <numeric>

namespace gatehouse::sweep {
namespace {

/// The fields that the sketch and the plan leave no doubt about are not asked for.
Names askScoreFields(const SurveyedFile& file, TableSpec& spec, const Names& taken, const TableSpec& key,
                     Interview& interview) {
    const TableSketch& table = *file.table;
    if (spec.fields.id == noField) {
        spec.fields.id = interview.choose(nextKeys::idField + file.name, "Its ids are in",
                                          offersOf(namesOf(table.fields)), table.idBeside(key.fields.id));
    }
    Names offers = table.measurements();
    std::erase_if(offers, [&](const std::string& name) { return name == spec.fields.id || contains(taken, name); });
    if (offers.size() == 1 && !table.confidence) {
        return offers;
    }
    const Names fields =
        interview.tick(nextKeys::scoreFields + file.name, "Its scores are in", offers, {spec.fields.score});
    if (fields.empty()) {
        interview.fault(offers.empty() ? "It has no new field of numbers."
                                       : fmt::format("Choose among {}.", listed(offers)));
    }
    return fields;
}

TableSpec readingOf(const TableSketch& table, const Plan& plan) {
    return specBeside(table, TableSketch{.spec = plan.populations.front().rows});
}

/// Names every field, where the plan's own "fields" would otherwise apply.
Json scoresAsJson(const TableSpec& spec, const Plan& plan) {
    Json more = Json::object();
    const FieldNames usual;
    if (plan.basics.fields.id != usual.id && spec.fields.id == usual.id) {
        more["id"] = usual.id;
    }
    if (plan.basics.fields.score != usual.score) {
        more["score"] = spec.fields.score;
    }
    const Json json = tableJson(spec, TableUse::Scores, more);
    return json.is_object() ? json : Json{{"file", json}};
}

/// CURRENT with the column as one more voice among equals; nothing if its base cannot take one.
std::optional<Rule> currentWith(Rule rule, const std::string& column) {
    if (rule.base == Base::Cascade) {
        return std::nullopt;
    }
    rule.threshold.reset(); // it belongs to another score
    if (rule.base == Base::Column) {
        rule.base = Base::Blend;
        rule.weights = {1};
    }
    if (rule.base == Base::Blend) {
        const auto sum = [&] { return std::accumulate(rule.weights.begin(), rule.weights.end(), 0.0); };
        const double whole = sum();
        const double left = 1 - 1 / static_cast<double>(rule.weights.size() + 1);
        std::ranges::transform(rule.weights, rule.weights.begin(), [&](double weight) {
            return rounded(weight * left, 1 - static_cast<int>(std::floor(std::log10(weight * left)))); // two digits
        });
        rule.weights.push_back(rounded(whole - sum(), 12));
    }
    rule.columns.push_back(column);
    return rule;
}

void askCandidatesOf(const std::string& column, const std::string& key, const Plan& plan, NextDraft& draft) {
    const auto added = currentWith(plan.current, column);
    // Without the column's name, so that the answer outlasts a change of it.
    const Names ways{"added to CURRENT", "alone"};
    const Names open(ways.begin() + (added ? 0 : 1), ways.end());
    const Names wanted = draft.interview.tick("try:" + key, "Try it", open, open);
    if (added && contains(wanted, ways.front())) {
        const std::string name = addCandidate(plan, "add " + column, *added, draft);
        draft.interview.explain(fmt::format("{} is {}.", inQuotes(name), inWords(*added)));
    }
    if (contains(wanted, ways.back())) {
        addCandidate(plan, column + " alone", {.columns = {column}}, draft);
    }
}

void askNewColumns(const SurveyedFile& file, const Plan& plan, NextDraft& draft) {
    const TableSketch& table = *file.table;
    Interview& interview = draft.interview;
    TableSpec spec = readingOf(table, plan);
    Names readAlready;
    Names directions;
    for (const ColumnSpec& column : plan.columns) {
        if (column.table.file == spec.file || column.table.fields.score == column.name) {
            readAlready.push_back(column.table.fields.score);
        }
        if (!column.isFlag) {
            addOnce(directions, column.negated ? "negative" : "positive");
        }
    }
    const Names fields = askScoreFields(file, spec, readAlready, plan.populations.front().rows, interview);
    const Classes& classes = plan.basics.classes;
    const std::string higher = interview.choose(
        nextKeys::higher + file.name, "A higher score means",
        {{"positive", joined(classes.positive, " or ")}, {"negative", joined(classes.negative, " or ")}},
        directions.size() == 1 ? directions.front() : "");
    for (const std::string& field : fields) {
        Names taken{currentName};
        for (const auto& column : draft.plan["columns"].items()) {
            taken.push_back(column.key());
        }
        Names tried = taken;
        const bool byFile = table.measurements().size() == 1 || field == table.spec.fields.score;
        const std::string key = file.name + (field == fields.front() ? "" : ":" + field);
        const std::string name =
            interview.text(nextKeys::column + key, fields.size() == 1 ? "Its name" : "Name of " + field,
                           freshName(byFile ? detectorNameIn(spec.file) : field, tried));
        if (name.empty() || contains(taken, name)) {
            interview.fault("Give it a name that no other column has.");
            continue;
        }
        spec.fields.score = field;
        Json& column = draft.plan["columns"][name] = scoresAsJson(spec, plan);
        column["higher"] = higher;
        askCandidatesOf(name, key, plan, draft);
    }
}

const std::string& nameInPlan(const SurveyedFile& file) {
    return file.table ? file.table->spec.file : file.name;
}

bool hasFieldsOf(const TableSpec& old, const TableSketch& table) {
    const bool named =
        table.field(old.fields.score) != nullptr && (old.fields.byRow() || table.field(old.fields.id) != nullptr);
    return old.header.size() == table.spec.header.size() && (!old.header.empty() || named);
}

void setFile(Json& table, const std::string& file) {
    (table.is_object() ? table["file"] : table) = file;
}

/// Its fields are read as before if it has them all, and otherwise as they seem to be.
void replaceScores(Json& json, const TableSpec& old, const SurveyedFile& file, const Plan& plan, Interview& interview) {
    if (!file.table || plan.isOfItems() || hasFieldsOf(old, *file.table)) {
        setFile(json, nameInPlan(file));
        return;
    }
    if (std::ranges::count_if(plan.columns, [&](const ColumnSpec& column) { return column.table.file == old.file; }) >
        1) {
        interview.fault(fmt::format("It must have the fields of {}, which several columns read.", old.file));
        return;
    }
    TableSpec spec = readingOf(*file.table, plan);
    const Names fields = askScoreFields(file, spec, {}, plan.populations.front().rows, interview);
    if (fields.size() > 1) {
        interview.fault("Choose one.");
    }
    spec.fields.score = fields.empty() ? "" : fields.front();
    Json fresh = scoresAsJson(spec, plan);
    fresh["score"] = spec.fields.score;
    for (const char* key : {"for", "higher", "flag", "model", "in_sample"}) {
        if (const Json& kept = memberOf(json, key); !kept.is_null()) {
            fresh[key] = kept;
        }
    }
    json = fresh;
}

void replaceFile(const std::string& old, const SurveyedFile& file, const Plan& plan, NextDraft& draft) {
    for (const PopulationSpec& population : plan.populations) {
        if (population.rows.file == old && !population.isCut()) {
            setFile(draft.plan["populations"][population.name]["rows"], nameInPlan(file));
        }
    }
    for (const ColumnSpec& column : plan.columns) {
        Json& json = draft.plan["columns"][column.name];
        if (column.table.file == old) {
            replaceScores(json, column.table, file, plan, draft.interview);
            // A layout may have implied its direction.
            if (json.is_object() && column.table.layout != nullptr && !column.isFlag && !plan.isOfItems()) {
                json["higher"] = column.negated ? "negative" : "positive";
            }
        }
        for (const auto& own : column.replacements) {
            if (own.second.file == old && !findNamed(plan.populations, own.first)->isCut()) {
                json = json.is_object() ? json : Json{{"file", json}};
                setFile(json["for"][own.first], nameInPlan(file));
            }
        }
    }
}

/// A file that is no table as it stands may still be read, since the plan may know its encoding, sheet or filter.
std::string askUseOfExport(const SurveyedFile& file, const std::vector<PlanInput>& inputs, const Plan& plan,
                           NextDraft& draft) {
    if (plan.isOfItems()) {
        return askUse(draft, file, {{asNewColumn, "A new model's outputs"}}, inputs,
                      file.table ? likelyUseOfOutputs(plan, *file.table) : "");
    }
    return file.table
               ? askUse(draft, file, {{asNewColumn, "A new detector's scores"}}, inputs, likelyUse(plan, *file.table))
               : askUse(draft, file, {}, inputs, "");
}

} // namespace

Names askExports(const Plan& plan, NextDraft& draft) {
    Names renewed = draft.earlier.changed;
    for (const SurveyedFile& file : groupedByPattern(draft.exports.files, plan)) {
        const std::string& name = nameInPlan(file);
        const std::vector<PlanInput> inputs = name == file.name ? filesOfPlan(plan) : mainFilesOfColumns(plan);
        const std::string use = askUseOfExport(file, inputs, plan, draft);
        if (name != file.name) {
            draft.interview.explain(fmt::format("With a file to each population, read as {}", name));
        }
        if (use == asNewColumn && plan.isOfItems()) {
            askNewModels(file, name, plan, draft);
        } else if (use == asNewColumn) {
            askNewColumns(file, plan, draft);
        } else if (use != name && findNamed(inputs, use) != nullptr) {
            if (std::ranges::any_of(plan.columnsOf(plan.current), [&](const std::string& column) {
                    return findNamed(plan.columns, column)->table.file == use;
                })) {
                draft.interview.explain(
                    "CURRENT reads this file. If the model is new, add it as new, so that it is judged.");
            }
            replaceFile(use, file, plan, draft);
            renewed.push_back(use);
        }
    }
    return renewed;
}

} // namespace gatehouse::sweep
