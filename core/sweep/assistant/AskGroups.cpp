// Which rows of a key belong together: the groups that luck is counted in, and the folds.
#include "core/intake/UsualReading.h"
#include "core/io/Cells.h"
#include "core/io/Limits.h"
#include "core/sweep/assistant/Parts.h"
#include "core/sweep/brief/Brief.h"

#include <set>

namespace gatehouse::sweep {
namespace {

/// The category as it is among the population's rows, with the labels of those rows.
std::array<FieldSketch, 2> categoryAndLabelIn(const DraftPopulation& population, const DraftKey& key,
                                              const FieldSketch& category) {
    std::array fields{category, key.label()};
    const std::vector<bool> isTaken = key.rowsWith(population.splitValues);
    for (FieldSketch& field : fields) {
        const auto ofAllRows = std::exchange(field.valueOfRow, {});
        for (std::size_t row = 0; row < ofAllRows.size(); ++row) {
            if (isTaken[row]) {
                field.valueOfRow.push_back(ofAllRows[row]);
            }
        }
    }
    return fields;
}

Names valuesMetIn(const FieldSketch& category) {
    Names met;
    for (const std::uint16_t value : std::set(category.valueOfRow.begin(), category.valueOfRow.end())) {
        if (!spelledAmong(met, category.values[value])) {
            met.push_back(category.values[value]);
        }
    }
    return met;
}

/// A sentence, or nothing if the field's groups can judge the population.
std::string troubleWithGroups(const FieldSketch& field, const DraftPopulation& population, const DraftKey& key,
                              const Classes& classes) {
    constexpr std::size_t fewestForLuck = 5; // four coins fall all tails one time in 16
    constexpr std::size_t fewestForAnInterval = 3;
    if (field.emptyCells > 0) {
        return fmt::format("Some rows have no {}, so it cannot group them.", field.name);
    }
    if (!field.isCategory()) {
        return "";
    }
    const auto [own, label] = categoryAndLabelIn(population, key, field);
    if (const std::size_t groups = valuesMetIn(own).size(); groups < fewestForLuck) {
        return fmt::format("By {}, {} has only {}. Luck cannot reach {} with fewer than {}, so nothing could pass.",
                           inQuotes(field.name), inQuotes(population.name), counted(groups, "group"), mostLuck,
                           fewestForLuck);
    }
    if (key.isOfItems) {
        return "";
    }
    const auto [negatives, positives] = valuesByClass(own, label, classes);
    return std::min(negatives.size(), positives.size()) >= fewestForAnInterval
               ? ""
               : fmt::format("By {}, a class of {} lies in fewer than {} groups, which gives no interval.",
                             inQuotes(field.name), inQuotes(population.name), fewestForAnInterval);
}

Names possibleGroupings(const DraftKey& key) {
    Names names;
    for (const FieldSketch& field : key.table->fields) {
        if (!field.fractional && field.emptyCells == 0 && field.distinct > 0 &&
            !contains(Names{key.spec.fields.id, key.spec.fields.label, key.splitField}, field.name)) {
            names.push_back(field.name);
        }
    }
    return names;
}

void groupBy(const std::string& group, const Classes& classes, std::span<DraftPopulation> populations) {
    const DraftKey& key = *populations.front().key;
    const FieldSketch& field = *key.table->field(group);
    for (DraftPopulation& population : populations) {
        if (!population.hasBothClasses) {
            continue;
        }
        population.json["resample"] = population.groupField = group;
        population.witnesses =
            std::min(population.witnesses, field.isCategory()
                                               ? valuesMetIn(categoryAndLabelIn(population, key, field).front()).size()
                                               : mostCategories);
        population.troubleWithGroups = troubleWithGroups(field, population, key, classes);
    }
}

} // namespace

void askGroups(const Classes& classes, std::span<DraftPopulation> populations, Interview& interview) {
    const DraftKey& key = *populations.front().key;
    if (std::ranges::none_of(populations, &DraftPopulation::hasBothClasses)) {
        return; // one class has no cost, and so no luck
    }
    const Names offers = possibleGroupings(key);
    // One population that it can judge is enough. The fit rows count only if they are all that there is.
    const auto troubleWith = [&](const std::string& name) {
        std::string trouble;
        for (const DraftPopulation& population : populations) {
            if (population.hasBothClasses && (!population.isFit || populations.size() == 1)) {
                trouble = troubleWithGroups(*key.table->field(name), population, key, classes);
                if (trouble.empty()) {
                    break;
                }
            }
        }
        return trouble;
    };
    const std::string speaker = key.table->named(FieldRole::Speaker);
    Names usual{speaker, key.table->named(FieldRole::Source)};
    std::erase(usual, "");
    const auto working = std::ranges::find_if(
        usual, [&](const std::string& name) { return contains(offers, name) && troubleWith(name).empty(); });
    // To count a few speakers' rows as independent invites a false pass, so only the person may choose that.
    const std::string proposed = working != usual.end() ? *working : (contains(offers, speaker) ? noField : "");
    const std::string group =
        interview.choose(key.spec.file + ":resample", "Rows belong together by", offersOf(offers, "Nothing"), proposed);
    interview.phrase(fmt::format("Which rows of {} belong together?", key.spec.file));

    const bool isGrouped = contains(offers, group);
    const std::string trouble = isGrouped ? troubleWith(group) : (usual.empty() ? "" : troubleWith(usual.front()));
    if (isGrouped || trouble.empty()) {
        interview.explain(trouble.empty() ? "Rows of one speaker or source err together, so they count as one witness."
                                          : trouble);
    } else {
        interview.explain(trouble + " Without groups, every row counts as independent, and a lucky gain passes more "
                                    "easily if they are not.");
    }
    if (isGrouped) {
        groupBy(group, classes, populations);
    }
}

void askFolds(DraftPopulation& fit, Interview& interview) {
    const DraftKey& key = *fit.key;
    Names offers = categoriesOf(*key.table, key.spec.fields, 2, mostCategories);
    std::erase_if(offers, [&](const std::string& name) {
        const Names folds =
            isFoldField(name) ? valuesMetIn(categoryAndLabelIn(fit, key, *key.table->field(name)).front()) : Names{};
        return folds.size() < 2 || folds.size() > limits::folds || std::ranges::any_of(folds, meansNoName);
    });
    if (offers.empty()) {
        return;
    }
    const std::string field =
        interview.choose(key.spec.file + ":folds", "Folds", offersOf(offers, "None"), offers.front());
    interview.explain("Each fold is ranked against the others only. A row's own fold would flatter a blend.");
    if (field.empty()) {
        return;
    }
    fit.json["folds"] = field;
    if (fit.json.contains("slices")) {
        fit.json["slices"].erase(field); // folds give their own cells
    }
}

} // namespace gatehouse::sweep
