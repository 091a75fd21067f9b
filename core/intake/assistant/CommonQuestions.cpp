#include "core/intake/assistant/CommonQuestions.h"

#include "core/io/Cells.h"

namespace gatehouse {
namespace {

/// What stands before the folders that all share with the first. Folders that differ from it in any other way may hold
/// different files of one name, so they are left alone.
Names outerFolders(Names folders) {
    const auto leadsTo = [](const std::string& outer, const std::string& inner) {
        return inner.empty() || outer == inner || outer.ends_with("/" + inner) || outer.ends_with("\\" + inner);
    };
    std::string shared = folders.empty() ? "" : folders.front();
    for (const std::string& folder : folders) {
        shared = leadsTo(shared, folder) ? folder : shared;
    }
    std::ranges::sort(folders, std::greater());
    Names prefixes;
    for (const std::string& folder : folders) {
        if (folder != shared && leadsTo(folder, shared)) {
            prefixes.push_back(folder.substr(0, folder.size() - shared.size()));
        }
    }
    return prefixes;
}

void explainRivals(const Names& rivals, const std::string& role, Interview& interview) {
    if (!rivals.empty()) {
        interview.explain(fmt::format("More than one field could be {}: {}.", role, listed(rivals)));
    }
}

} // namespace

Names categoriesOf(const TableSketch& table, const FieldNames& roles, std::size_t least, std::size_t most) {
    Names names;
    for (const FieldSketch& field : table.fields) {
        if (field.values.size() >= least && field.values.size() <= most && !field.fractional &&
            !isRowIndex(field.name) && field.name != roles.id && field.name != roles.label) {
            names.push_back(field.name);
        }
    }
    return names;
}

Offers idOffers(const TableSketch& table, const std::string& byRow) {
    Offers offers = offersOf(namesOf(table.fields));
    offers.push_back({rowNumberField, byRow});
    return offers;
}

std::optional<TableSpec> askIdAndLabel(const TableSketch& table, Interview& interview,
                                       const std::string& labelElsewhere) {
    TableSpec spec = table.spec;
    spec.fields.label = contains(table.rivalLabels, labelElsewhere) ? labelElsewhere : spec.fields.label;
    const auto spelled = [&](const std::string& role) {
        return table.field(role) == nullptr ? role : table.field(role)->name;
    };
    const bool hasNoId = spec.fields.id == noField && table.rivalIds.empty();
    spec.fields.id = interview.choose(spec.file + ":id", "Id", idOffers(table, "None: number the rows"),
                                      hasNoId ? rowNumberField : spelled(spec.fields.id));
    interview.phrase(fmt::format("Which field of {} tells its rows apart?", spec.file));
    explainRivals(table.rivalIds, "the id", interview);
    const Names labels = categoriesOf(table, {spec.fields.id, "", noField}, 1, mostLabels);
    spec.fields.label = interview.choose(spec.file + ":label", "Label", offersOf(labels), spelled(spec.fields.label));
    interview.phrase(fmt::format("Which field of {} holds the true class?", spec.file));
    explainRivals(table.rivalLabels, "the true class", interview);
    return spec.fields.id != noField && contains(labels, spec.fields.label) ? std::optional(spec) : std::nullopt;
}

std::string askJoinedId(const TableSketch& table, const std::string& otherId, Interview& interview) {
    std::string id = table.idBeside(otherId);
    if (table.spec.fields.id == noField) {
        const std::string& file = table.spec.file;
        id = interview.choose(file + ":id", "Id in " + file, idOffers(table, "None: pair the rows in order"), id);
        interview.phrase(fmt::format("Which field of {} holds the ids?", file));
        explainRivals(table.rivalIds, "the id", interview);
    }
    return id;
}

Classes askClasses(const Names& labels, Interview& interview) {
    Names distinct;
    for (const std::string& label : labels) {
        if (!meansNoName(label) && !spelledAmong(distinct, label)) {
            distinct.push_back(label);
        }
    }
    const Classes usual = usualClasses(distinct);
    Classes classes{interview.tick("positive", "Positive class", distinct, usual.positive)};
    interview.phrase("Which labels are the positive class?");
    interview.explain("What the detector looks for.");
    Names others;
    std::ranges::copy_if(distinct, std::back_inserter(others),
                         [&](const auto& label) { return !contains(classes.positive, label); });
    if (classes.positive.empty() || others.empty()) {
        interview.fault(distinct.size() < 2 ? "The labels are all of one class. Choose another label field."
                                            : "Tick the positive labels, and leave the negative ones.");
        return {};
    }
    if (others.size() == 1) {
        return {classes.positive, others};
    }
    // A third label may be a typo or "unsure", so it is never taken for a negative unasked.
    classes.negative = interview.tick("negative", "Negative class", others, usual.negative);
    interview.phrase("Which labels are the negative class?");
    if (classes.negative.empty()) {
        interview.fault("Tick the negative labels.");
    }
    return classes;
}

void askIdRules(const std::vector<IdSource>& sources, Interview& interview, DraftPlan& plan) {
    Names folders;
    Names extensions;
    Names examples;
    for (const auto& [table, name] : sources) {
        const FieldSketch* field = table->field(name);
        if (field != nullptr && !(contains(folders, field->folder) && contains(extensions, field->extension))) {
            addOnce(folders, field->folder);
            addOnce(extensions, field->extension);
            examples.push_back(fmt::format("{} in {}", inQuotes(table->firstCellOf(*field)), table->spec.file));
        }
    }
    const Names prefixes = outerFolders(folders);
    extensions.resize(extensions.size() > 1 ? extensions.size() : 0);
    std::erase(extensions, "");

    interview.section(Stage::Fields, "Joining ids");
    if (examples.size() > 1) {
        interview.remark(fmt::format("Ids look like {}.", listed(examples, 3)));
    }
    askStripping({prefixes, extensions}, interview, plan);
}

IdRules askStripping(IdRules rules, Interview& interview, DraftPlan& plan) {
    for (const auto& [key, label, parts] : {std::tuple{"prefixes", "Strip from the start", &rules.prefixes},
                                            {"suffixes", "Strip from the end", &rules.suffixes}}) {
        // A proposed folder may hold a comma.
        if (const std::string typed = interview.text(key, label, joined(*parts)); typed != joined(*parts)) {
            *parts = partsOfList(typed);
        }
    }
    interview.explain("Folders or extensions that only some files have, with commas between.");
    Json json = toJson(rules);
    for (const char* key : {"strip_prefixes", "strip_suffixes"}) {
        if (json.contains(key) && json.at(key).empty()) {
            json.erase(key);
        }
    }
    if (!json.empty()) {
        plan.add("ids", json, "Done to every id before the files are joined.");
    }
    return rules;
}

} // namespace gatehouse
