#include "core/clusters/corpus/Partitions.h"

#include "core/data/JoinHint.h"
#include "core/data/RowPairing.h"
#include "core/io/Cells.h"
#include "core/io/Sha256.h"

#include <QString>

#include <array>
#include <cmath>

namespace gatehouse::clusters {
namespace {

/// Empty for an unassigned item. pandas writes whole labels as 3.0 once one of them is missing.
std::string literalLabelOf(std::string_view cell) {
    const std::size_t mark = cell.find_first_of(".,");
    if (mark != std::string_view::npos && cell.substr(mark + 1) == "0" && parseNumber(cell.substr(0, mark))) {
        cell = cell.substr(0, mark);
    }
    constexpr std::array<std::string_view, 9> nothing{"-1", "nan", "NaN", "NA", "<NA>", "None", "null", "NULL", "#N/A"};
    return contains(nothing, cell) ? "" : std::string(cell);
}

/// Also gives one label to a whole number however it is written. 007 and 1.10 are names, and stay as they are.
std::string usualLabelOf(std::string_view cell, bool countsPast999) {
    constexpr double largestExact = 1e15;
    std::string plain = replacedAll(QString::fromUtf8(QByteArrayView(cell)).trimmed().toStdString(), ",", ".");
    for (const char* minus : {"−", "–", "－"}) {
        plain = replacedAll(plain, minus, "-");
    }
    const auto number = parseNumber(plain);
    if (!number) {
        return plain.empty() ? "" : std::string(unlessBlank(cell));
    }
    if (*number == -1 || std::isnan(*number)) {
        return "";
    }
    const bool isName = plain.find_first_not_of("0123456789") == std::string::npos ||
                        (countsPast999 && plain.ends_with(".000")); // its mark is for thousands
    return isName || *number != std::floor(*number) || std::abs(*number) >= largestExact ? std::string(cell)
                                                                                         : fixed(*number, 0);
}

/// `cells` pairs an item with a cell of its, among `spellings`.
std::vector<Cluster> clustersSpelled(const StringIndex& spellings,
                                     std::vector<std::pair<std::uint32_t, std::uint32_t>> cells, InputRules reading) {
    const bool countsPast999 = spellings.find("999") != StringIndex::none;
    std::vector<Cluster> clusters;
    StringIndex labels;
    Indexes clusterOf;
    for (std::uint32_t i = 0; i < spellings.size(); ++i) {
        std::string label =
            reading == InputRules::Usual ? usualLabelOf(spellings[i], countsPast999) : literalLabelOf(spellings[i]);
        clusterOf.push_back(label.empty() ? StringIndex::none : labels.add(label));
        if (clusterOf.back() == clusters.size()) {
            clusters.push_back({std::move(label)});
        }
    }
    std::ranges::sort(cells);
    for (const auto& [item, cell] : cells) {
        if (clusterOf[cell] == StringIndex::none) {
            continue;
        }
        if (Indexes& members = clusters[clusterOf[cell]].members; members.empty() || members.back() != item) {
            members.push_back(item);
        }
    }
    return clusters;
}

/// A formula that failed names no cluster: taken as a label, it would make one of all the rows where it failed.
void refuseSpreadsheetError(std::string_view cell, const TableReader& table) {
    constexpr std::array<std::string_view, 5> errors{"#DIV/0!", "#NAME?", "#NUM!", "#REF!", "#VALUE!"};
    if (contains(errors, cell)) {
        table.refuse(fmt::format("{} is a spreadsheet's error, not a cluster. Correct it, or leave the cell empty.",
                                 inQuotes(cell)));
    }
}

FileSet readFileSet(const SetSpec& spec, const Plan& plan, const Corpus& corpus, Inputs& inputs) {
    const Items& items = corpus.items;
    const FieldNames& fields = spec.table.fields;
    TableReader table = openTableOfItems(spec.table, plan, inputs);
    const std::size_t idField = table.require(fields.id);
    const std::size_t labelField = table.require(fields.label);
    FileSet set{.unlisted = items.size()};
    StringIndex spellings;
    Indexes cellOf(items.size(), StringIndex::none);
    std::vector<std::pair<std::uint32_t, std::uint32_t>> cells;
    while (table.next()) {
        const std::string_view id = plan.basics.ids.of(table, idField);
        const std::uint32_t item = requireItem(id, items, table);
        if (corpus.reading == InputRules::Usual) {
            refuseSpreadsheetError(table.cell(labelField), table);
        }
        const std::uint32_t cell = spellings.add(table.cell(labelField));
        if (cellOf[item] == StringIndex::none) {
            cellOf[item] = cell;
            --set.unlisted;
        } else if (cellOf[item] != cell && !spec.overlapping) {
            table.refuse(fmt::format(
                R"(the id {} appears twice. Put each item in one cluster, or give the set "overlapping": true.)",
                inQuotes(id)));
        }
        cells.emplace_back(item, cell);
    }
    set.clusters = clustersSpelled(spellings, std::move(cells), corpus.reading);
    std::ranges::sort(set.clusters, {}, [](const Cluster& cluster) {
        const bool whole = cluster.label.find_first_not_of("0123456789") == std::string::npos;
        return std::tuple(!whole, whole ? cluster.label.size() : 0, std::string_view(cluster.label));
    });
    std::string content;
    for (const Cluster& cluster : set.clusters) {
        content += inQuotes(cluster.label) + std::to_string(cluster.members.size());
        content.append(reinterpret_cast<const char*>(cluster.members.data()), std::span(cluster.members).size_bytes());
    }
    set.contentId = sha256(content);
    return set;
}

} // namespace

TableReader openTableOfItems(const TableSpec& spec, const Plan& plan, Inputs& inputs) {
    const FieldNames& fields = spec.fields;
    return fields.byRow() ? openBeside(spec, inputs.read(spec.file), {fields.label},
                                       {plan.items, inputs.read(plan.items.file), plan.basics.ids})
                          : spec.open(inputs.read(spec.file), {fields.id, fields.label});
}

std::uint32_t requireItem(std::string_view id, const Items& items, const TableReader& table) {
    const std::uint32_t item = items.ids.find(id);
    if (item == StringIndex::none) {
        const std::string hint = joinHint(id, items.ids, std::vector(items.size(), true));
        table.refuse(fmt::format("the id {} is not among the items. {}", inQuotes(id),
                                 replacedAll(hint, "the key's", "the items'")));
    }
    return item;
}

FileSets readFileSets(const Plan& plan, const Corpus& corpus, Inputs& inputs, Job& job) {
    FileSets sets;
    std::vector<const SetSpec*> specs;
    for (const auto* list : {&plan.sets, &plan.stability}) {
        for (const SetSpec& spec : *list) {
            if (spec.form == Form::File && sets.try_emplace(spec.name).second) {
                specs.push_back(&spec);
            }
        }
    }
    std::vector<Problems> faults(specs.size());
    job.forEach(specs.size(), [&](std::size_t i) {
        collectRefusal(faults[i], [&] { sets.at(specs[i]->name) = readFileSet(*specs[i], plan, corpus, inputs); });
    });
    Problems all;
    for (const Problems& found : faults) {
        std::ranges::copy_if(found, std::back_inserter(all), [&](const Problem& one) { return !contains(all, one); });
    }
    refuseOnErrors(all);
    return sets;
}

} // namespace gatehouse::clusters
