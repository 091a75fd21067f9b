#include "core/features/plan/Plan.h"

#include "core/io/Limits.h"

#include <QString>

#include <map>

namespace gatehouse::features {
namespace {

std::optional<FilteredTable> readFilteredTable(const Node& node, const FieldNames& fields) {
    if (!node) {
        return std::nullopt;
    }
    return FilteredTable{readTableSpec(node, fields, {"where"}), readRowFilter(node["where"])};
}

std::vector<FamilySpec> readFamilies(const Node& node) {
    std::vector<FamilySpec> families;
    std::map<std::string, std::string> owners;
    for (const Node& family : node.members()) {
        families.push_back({family.key(), family.texts()});
        if (families.back().prefixes.empty()) {
            family.fault("has no prefix. List how its columns' names start.");
        }
        for (const std::string& prefix : families.back().prefixes) {
            const std::string& owner = owners.emplace(folded(prefix), family.key()).first->second;
            if (owner != family.key()) {
                family.fault(
                    fmt::format("the prefix {} is also in {}. Keep it in one.", inQuotes(prefix), inQuotes(owner)));
            }
        }
    }
    return families;
}

void readGatesAndFlags(const Node& root, Plan& plan) {
    plan.gates = readGates(root.required("gates"));
    plan.gate = root.required("gate").oneOf(namesOf(plan.gates), "gate");
    for (const Node& flag : root["flags"].items()) {
        const std::string name = flag.oneOf(namesOf(plan.gates), "gate");
        if (name == plan.gate) {
            flag.fault(inQuotes(name) + " gives the verdict, so it cannot be a flag too.");
        }
        addOnce(plan.flags, name);
    }
}

} // namespace

const FamilySpec* Plan::declaredFamilyOf(const std::string& column) const {
    const std::string plain = folded(column);
    const FamilySpec* best = nullptr;
    std::size_t longest = 0;
    for (const FamilySpec& family : families) {
        for (const std::string& prefix : family.prefixes) {
            if ((best == nullptr || prefix.size() > longest) && plain.starts_with(folded(prefix))) {
                best = &family;
                longest = prefix.size();
            }
        }
    }
    return best;
}

std::string Plan::familyOf(const std::string& column) const {
    if (const FamilySpec* declared = declaredFamilyOf(column)) {
        return declared->name;
    }
    const QString name = QString::fromStdString(column);
    const auto letters = std::ranges::find_if_not(name, [](QChar c) { return c.isLetter(); }) - name.begin();
    return letters == 0 ? column : name.left(letters).toStdString();
}

Plan readPlan(Document& document) {
    const Node root = document.root();
    Plan plan{.basics = readPlanBasics(root, {"rows", "where", "generator", "source", "ignore", "groups", "sample",
                                              "twins", "unlabelled", "families", "gates", "gate", "flags"})};
    root.required("classes");
    const FieldNames& fields = plan.basics.fields;
    plan.rows = readFilteredTable(root.required("rows"), fields).value_or(FilteredTable{});
    std::ranges::move(readRowFilter(root["where"]).terms, std::back_inserter(plan.rows.where.terms));
    plan.generator = root["generator"].text();
    plan.source = root["source"].text();
    plan.ignore = root["ignore"].texts();
    plan.groups = root["groups"].text();
    if (const Node sample = root["sample"]) {
        sample.allowOnly({"per_group", "seed"});
        plan.sample = {sample.required("per_group").whole(1, 1, limits::rows), sample["seed"].whole()};
    }
    plan.twins = readFilteredTable(root["twins"], fields);
    plan.unlabelled = readFilteredTable(root["unlabelled"], fields);
    plan.families = readFamilies(root["families"]);
    readGatesAndFlags(root, plan);
    return plan;
}

Plan requirePlan(Document& document) {
    Plan plan = readPlan(document);
    refuseOnErrors(document.problems());
    return plan;
}

} // namespace gatehouse::features
