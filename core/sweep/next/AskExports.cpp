// What each new export is: a new detector, or a file to read in place of one of the plan's.
#include "core/intake/UsualReading.h"
#include "core/intake/assistant/DraftPlan.h"
#include "core/sweep/next/AskNext.h"

#include <numeric>

namespace gatehouse::sweep {
namespace {

std::vector<PlanInput> inputsOf(const Plan& plan) {
    std::vector<PlanInput> inputs;
    const auto add = [&](const std::string& file, const char* holds, const std::string& reader) {
        PlanInput* known = findNamed(inputs, file);
        addOnce((known != nullptr ? *known : inputs.emplace_back(PlanInput{file, holds})).readers, reader);
    };
    for (const PopulationSpec& population : plan.populations) {
        add(population.rows.file, "rows", population.name);
    }
    for (const ColumnSpec& column : plan.columns) {
        for (const PopulationSpec& population : plan.populations) {
            if (const std::string& file = column.tableFor(population.name).file; !population.isInline) {
                add(file, "scores",
                    file == column.table.file ? column.name : fmt::format("{} on {}", column.name, population.name));
            }
        }
    }
    return inputs;
}

std::string likelyUse(const Plan& plan, const TableSketch& table) {
    const std::string stem = Path(table.spec.file).stem().string();
    if (const ColumnSpec* column = findNamed(plan.columns, stem)) {
        return column->table.file;
    }
    const auto holdsColumns = std::ranges::count_if(
        plan.columns, [&](const ColumnSpec& column) { return table.field(column.name) != nullptr; });
    Names keys;
    for (const PopulationSpec& population : plan.populations) {
        if (table.hasLabels() && table.spec.fields.score == noField && population.labelled &&
            population.isInline == (holdsColumns > 1)) {
            addOnce(keys, population.rows.file);
        }
    }
    if (!keys.empty()) {
        return keys.size() == 1 ? keys.front() : "";
    }
    return table.measurements().empty() ? "" : asNewColumn;
}

/// The fields that the sketch and the plan leave no doubt about are not asked for.
Names askScoreFields(const TableSketch& table, TableSpec& spec, const Names& taken, const TableSpec& key,
                     Interview& interview) {
    if (spec.fields.id == noField) {
        spec.fields.id = interview.choose(nextKeys::idField + spec.file, "Its ids are in",
                                          offersOf(namesOf(table.fields)), table.idBeside(key.fields.id));
    }
    Names offers = table.measurements();
    std::erase_if(offers, [&](const std::string& name) { return name == spec.fields.id || contains(taken, name); });
    if (offers.size() == 1 && !table.confidence) {
        return offers;
    }
    const Names fields =
        interview.tick(nextKeys::scoreFields + spec.file, "Its scores are in", offers, {spec.fields.score});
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
        const double left = 1 - rounded(1 / static_cast<double>(rule.weights.size() + 1), 2);
        std::ranges::transform(rule.weights, rule.weights.begin(),
                               [&](double weight) { return rounded(weight * left, 4); });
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

void askNewColumns(const TableSketch& table, const Plan& plan, NextDraft& draft) {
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
    const Names fields = askScoreFields(table, spec, readAlready, plan.populations.front().rows, interview);
    const Classes& classes = plan.basics.classes;
    const std::string higher = interview.choose(
        nextKeys::higher + spec.file, "A higher score means",
        {{"positive", joined(classes.positive, " or ")}, {"negative", joined(classes.negative, " or ")}},
        directions.size() == 1 ? directions.front() : "");
    for (const std::string& field : fields) {
        Names taken{currentName};
        for (const auto& column : draft.plan["columns"].items()) {
            taken.push_back(column.key());
        }
        Names tried = taken;
        const bool byFile = table.measurements().size() == 1 || field == table.spec.fields.score;
        const std::string key = spec.file + (field == fields.front() ? "" : ":" + field);
        const std::string name =
            interview.text(nextKeys::column + key, fields.size() == 1 ? "Its name" : "Name of " + field,
                           freshName(byFile ? Path(spec.file).stem().string() : field, tried));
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

void setFile(Json& table, const std::string& file) {
    (table.is_object() ? table["file"] : table) = file;
}

/// Its fields are read as before if it has them all, and otherwise as they seem to be.
void replaceScores(Json& json, const TableSpec& old, const TableSketch& table, const Plan& plan, Interview& interview) {
    const bool headerAsBefore = old.header.size() == table.spec.header.size();
    if (headerAsBefore &&
        (!old.header.empty() || (table.field(old.fields.id) != nullptr && table.field(old.fields.score) != nullptr))) {
        setFile(json, table.spec.file);
        return;
    }
    if (std::ranges::count_if(plan.columns, [&](const ColumnSpec& column) { return column.table.file == old.file; }) >
        1) {
        interview.fault(fmt::format("It must have the fields of {}, which several columns read.", old.file));
        return;
    }
    TableSpec spec = readingOf(table, plan);
    const Names fields = askScoreFields(table, spec, {}, plan.populations.front().rows, interview);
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

void replaceFile(const std::string& old, const TableSketch& table, const Plan& plan, NextDraft& draft) {
    for (const PopulationSpec& population : plan.populations) {
        if (population.rows.file == old && !population.isCut()) {
            setFile(draft.plan["populations"][population.name]["rows"], table.spec.file);
        }
    }
    for (const ColumnSpec& column : plan.columns) {
        Json& json = draft.plan["columns"][column.name];
        if (column.table.file == old) {
            replaceScores(json, column.table, table, plan, draft.interview);
            // A layout may have implied its direction.
            if (json.is_object() && column.table.layout != nullptr && !column.isFlag) {
                json["higher"] = column.negated ? "negative" : "positive";
            }
        }
        for (const auto& own : column.replacements) {
            if (own.second.file == old && !findNamed(plan.populations, own.first)->isCut()) {
                json = json.is_object() ? json : Json{{"file", json}};
                setFile(json["for"][own.first], table.spec.file);
            }
        }
    }
}

} // namespace

Names askExports(const Plan& plan, NextDraft& draft) {
    const std::vector<PlanInput> inputs = inputsOf(plan);
    Names renewed = draft.earlier.changed;
    for (const SurveyedFile& file : draft.exports.files) {
        if (!file.table) {
            askUse(draft, file, {}, {}, leftOut);
            continue;
        }
        const std::string use =
            askUse(draft, file, {{asNewColumn, "A new detector's scores"}}, inputs, likelyUse(plan, *file.table));
        if (use == asNewColumn) {
            askNewColumns(*file.table, plan, draft);
        } else if (use != file.name && findNamed(inputs, use) != nullptr) {
            replaceFile(use, *file.table, plan, draft);
            renewed.push_back(use);
        }
    }
    return renewed;
}

} // namespace gatehouse::sweep
