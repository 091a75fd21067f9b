#include "core/clusters/plan/RoundMetrics.h"
#include "core/clusters/plan/Sections.h"
#include "core/data/RowPairing.h"
#include "core/io/Matrix.h"

namespace gatehouse::clusters {
namespace {

struct FormWords {
    /// The key that only this form has.
    std::string name;
    Form form;
    Names otherKeys;
    std::string amountKey;
};

const std::vector<FormWords>& formWords() {
    static const std::vector<FormWords> words{
        {"file", Form::File, {"field", "header", "id", "encoding", "sheet", "list", "derive", "overlapping"}},
        {"kmeans", Form::KMeans, {"seed"}, "kmeans"},
        {"sample", Form::Sample, {"from", "seed", "except"}, "sample"},
        {"union", Form::Union},
        {"accept", Form::Accept, {"from"}},
        {"recluster", Form::Recluster, {"from", "mean_size", "seed"}, "mean_size"},
        {"consensus", Form::Consensus, {"seed"}, "consensus"},
        {"prune", Form::Prune, {"from", "floor"}, "floor"},
        {"grow", Form::Grow, {"from", "cap"}, "cap"},
    };
    return words;
}

/// The items' own file is read as they are, unless the plan says otherwise.
TableSpec readTableOfItems(const Node& node, const Plan& plan, const std::string& defaultField) {
    TableSpec table{readFileName(node.required("file")), node["header"].texts(), plan.basics.fields};
    table.options = readTableOptions(node);
    if (table.file == plan.items.file) {
        for (const auto option : {&TableOptions::encoding, &TableOptions::sheet, &TableOptions::list}) {
            table.options.*option =
                (table.options.*option).empty() ? plan.items.options.*option : table.options.*option;
        }
        table.fields = plan.items.fields.idParts().size() == 1 ? table.fields : plan.items.fields;
    }
    table.fields = readFieldNames(node, table.fields);
    table.fields.label = node["field"].text(defaultField);
    table.standsAlone = haveSameRows(table, plan.items);
    return table;
}

SetSpec readSet(const Node& node, const Names& setNames, const Plan& plan) {
    SetSpec set{.name = node.key(), .path = node.path()};
    const auto words = std::ranges::find_if(formWords(), [&](const FormWords& form) { return !!node[form.name]; });
    if (words == formWords().end()) {
        std::string nearest;
        for (const Node& key : node.members()) {
            nearest = nearest.empty() && key.key() != "from" ? suggestion(key.key(), namesOf(formWords())) : nearest;
        }
        node.fault(
            fmt::format("says no way to make the set. Give one of {}.{}", joined(namesOf(formWords())), nearest));
        return set;
    }
    Names keys = words->otherKeys;
    keys.push_back(words->name);
    node.allowOnly(keys);
    set.form = words->form;
    set.seed = node["seed"].whole();
    if (set.form == Form::File) {
        set.table = readTableOfItems(node, plan, "cluster");
        set.overlapping = node["overlapping"].flag();
    } else if (set.form == Form::Union) {
        set.parents = readNames(node["union"], setNames, "set");
    } else if (contains(keys, "from")) {
        set.parents = {node.required("from").oneOf(setNames, "set")};
        set.except = readNames(node["except"], setNames, "set");
        set.gate = set.form == Form::Sample ? "" : node[words->name].oneOf(namesOf(plan.gates), "gate");
    }
    if (!words->amountKey.empty()) {
        const Node amount = node.required(words->amountKey);
        set.amount = set.form == Form::Recluster ? amount.number(1, 1)
                                                 : static_cast<double>(amount.whole(1, 1, limits::vectorRows));
    }
    return set;
}

void readStability(const Node& section, Plan& plan) {
    constexpr std::size_t mostRuns = 1000;
    for (const Node& node : section.items()) {
        const SetSpec* named =
            node.json().is_string() ? findNamed(plan.sets, node.oneOf(namesOf(plan.sets), "set")) : nullptr;
        if (named == nullptr && node.json().is_string()) {
            continue;
        }
        SetSpec run = named != nullptr ? *named : readSet(node, namesOf(plan.sets), plan);
        run.name = named != nullptr ? named->name : "stability/" + std::to_string(plan.stability.size() + 1);
        if ((run.form != Form::File && run.form != Form::KMeans) || run.overlapping) {
            node.fault(R"(a stability run must be a partition: a "file" or a "kmeans", without overlaps.)");
        }
        plan.stability.push_back(std::move(run));
    }
    if (plan.stability.size() > mostRuns) {
        section.fault(fmt::format("has more than the limit of {}.", counted(mostRuns, "run")));
    }
}

} // namespace

void readOwnSignals(const Node& section, Plan& plan) {
    Names reserved{"label"};
    for (const Signal& signal : signalTable()) {
        reserved.emplace_back(signal.name);
    }
    for (const Node& node : namedEntries(section, reserved)) {
        if (!node.json().is_object()) {
            node.fault(R"(write {"file": …, "field": …}.)");
            continue;
        }
        node.allowOnly({"file", "field", "row", "header", "id", "encoding", "sheet", "list", "derive"});
        if (node["row"] && node.json().contains("id")) {
            node["row"].fault(R"(a table is of clusters, by "row", or of items, by "id". Remove one of the two.)");
        }
        plan.ownSignals.push_back({node.key(), readTableOfItems(node, plan, node.key()), node["row"].text()});
    }
}

void readSets(const Node& root, Plan& plan) {
    const Node section = root.required("sets");
    const std::vector<Node> entries = namedEntries(section, {pooledScope, agreementScope});
    Names names;
    std::ranges::transform(entries, std::back_inserter(names), &Node::key);
    for (const Node& entry : entries) {
        plan.sets.push_back(readSet(entry, names, plan));
    }
    if (section && entries.empty()) {
        section.fault(R"(is empty. Add a set, such as "first": {"kmeans": 50, "seed": 1}.)");
    }
    readStability(root["stability"], plan);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (contains(plan.withAncestors(plan.sets[i].parents), names[i])) {
            entries[i].fault("is made from itself. Make it from another set.");
        }
        for (const std::string& other : plan.withAncestors(plan.sets[i].except)) { // so that none waits for itself
            if (contains(std::span(names).subspan(i), other)) {
                entries[i]["except"].fault(fmt::format("rests on {}. List that set above this one.", inQuotes(other)));
            }
        }
        if (plan.sets[i].form == Form::Consensus && plan.stability.empty()) {
            entries[i].fault(R"(a consensus is taken over the "stability" runs. Declare them.)");
        }
    }
}

} // namespace gatehouse::clusters
