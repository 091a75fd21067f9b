#include "core/sweep/next/AskModels.h"

#include "core/intake/assistant/DraftPlan.h"
#include "core/sweep/next/AskNext.h"
#include "core/sweep/next/LikelyUse.h"

namespace gatehouse::sweep {
namespace {

constexpr std::string_view columnPlaceholder = "{column}";

/// The first field of a metric that holds a model's name; empty if a table holds one model.
std::string fieldByModel(const Plan& plan) {
    for (const ItemMetric& metric : plan.metrics) {
        for (const std::string& field : metric.fields) {
            if (field.find(columnPlaceholder) != std::string::npos) {
                return field;
            }
        }
    }
    return "";
}

Names fieldsLacking(const TableSketch& table, const std::string& model, const Plan& plan) {
    Names lacking;
    for (const ItemMetric& metric : plan.metrics) {
        for (std::size_t which = 0; which < metric.fields.size(); ++which) {
            if (const std::string field = metric.fieldFor(model, which); table.field(field) == nullptr) {
                addOnce(lacking, field);
            }
        }
    }
    return lacking;
}

bool describesItems(const std::string& field, const Plan& plan) {
    return std::ranges::any_of(plan.populations, [&](const PopulationSpec& spec) {
        Names own = spec.rows.idParts();
        own.insert(own.end(), {spec.rows.fields.label, spec.resample.groups, spec.resample.strata});
        std::ranges::copy(spec.slices | std::views::keys, std::back_inserter(own));
        return contains(own, field) || findNamed(spec.where.terms, field) != nullptr;
    });
}

/// In a table with fields to each model, the models that the plan does not have yet.
Names newModelsIn(const TableSketch& table, const Plan& plan) {
    const std::string pattern = fieldByModel(plan);
    const std::string before = pattern.substr(0, pattern.find(columnPlaceholder));
    const std::string after = pattern.substr(before.size() + columnPlaceholder.size());
    Names models;
    for (const std::string& field : namesOf(table.fields)) {
        if (field.size() > before.size() + after.size() && field.starts_with(before) && field.ends_with(after) &&
            !describesItems(field, plan)) {
            const std::string model = field.substr(before.size(), field.size() - before.size() - after.size());
            if (findNamed(plan.columns, model) == nullptr && fieldsLacking(table, model, plan).empty()) {
                models.push_back(model);
            }
        }
    }
    return models;
}

const ColumnSpec& currentModelOf(const Plan& plan) {
    return *findNamed(plan.columns, plan.current.columns.front());
}

/// By its folder, if that is how CURRENT is called.
std::string modelNameIn(const std::string& file, const Plan& plan) {
    const auto folderOf = [](const std::string& name) { return Path(name).parent_path().filename().string(); };
    const ColumnSpec& current = currentModelOf(plan);
    return current.name == folderOf(current.table.file) && !folderOf(file).empty() ? folderOf(file)
                                                                                   : detectorNameIn(file);
}

void addModel(const std::string& name, const std::string& file, const Plan& plan, NextDraft& draft) {
    Json column = draft.plan["columns"][currentModelOf(plan).name];
    column = column.is_object() ? column : Json::object();
    for (const char* ofCurrent : {"for", "model", "in_sample", "variant"}) {
        column.erase(ofCurrent);
    }
    column["file"] = file;
    draft.plan["columns"][name] = column.size() == 1 ? Json(file) : column;
    addCandidate(plan, name, {.columns = {name}}, draft);
}

} // namespace

std::string likelyUseOfOutputs(const Plan& plan, const TableSketch& table) {
    for (const ColumnSpec& column : plan.columns) {
        if (column.name == modelNameIn(table.spec.file, plan)) {
            return column.table.file;
        }
    }
    if (fieldByModel(plan).empty() ? fieldsLacking(table, "", plan).empty() : !newModelsIn(table, plan).empty()) {
        return asNewColumn;
    }
    Names keys;
    for (const PopulationSpec& population : plan.populations) {
        if (table.field(population.rows.fields.label) != nullptr) {
            addOnce(keys, population.rows.file);
        }
    }
    return keys.size() == 1 ? keys.front() : "";
}

void askNewModels(const SurveyedFile& file, const std::string& nameInPlan, const Plan& plan, NextDraft& draft) {
    Interview& interview = draft.interview;
    Names taken{currentName};
    for (const auto& column : draft.plan["columns"].items()) {
        taken.push_back(column.key());
    }
    if (!fieldByModel(plan).empty()) {
        Names offers = file.table ? newModelsIn(*file.table, plan) : Names{};
        std::erase_if(offers, [&](const std::string& model) { return contains(taken, model); });
        const Names models = interview.tick(nextKeys::scoreFields + file.name, "Its new models are", offers, offers);
        if (models.empty()) {
            interview.fault(offers.empty()
                                ? fmt::format("It has no field like {} for a new model.", inQuotes(fieldByModel(plan)))
                                : fmt::format("Choose among {}.", listed(offers)));
        }
        for (const std::string& model : models) {
            addModel(model, nameInPlan, plan, draft);
        }
        return;
    }
    Names tried = taken;
    const std::string name =
        interview.text(nextKeys::column + file.name, "Its name", freshName(modelNameIn(nameInPlan, plan), tried));
    if (const Names lacking = file.table ? fieldsLacking(*file.table, name, plan) : Names{}; !lacking.empty()) {
        interview.fault(fmt::format("It lacks {}, which the plan's metrics read.", joined(lacking, " and ")));
    } else if (name.empty() || contains(taken, name)) {
        interview.fault("Give it a name that no other column has.");
    } else {
        addModel(name, nameInPlan, plan, draft);
    }
}

} // namespace gatehouse::sweep
