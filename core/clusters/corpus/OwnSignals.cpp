#include "core/clusters/corpus/OwnSignals.h"

#include "core/clusters/corpus/Partitions.h"
#include "core/clusters/plan/Signals.h"
#include "core/io/Cells.h"
#include "core/io/Sha256.h"

#include <cmath>
#include <map>

namespace gatehouse::clusters {
namespace {

double signalInCell(TableReader& table, std::size_t field) {
    if (meansMissing(table.cell(field))) {
        return std::nan("");
    }
    const auto number = table.number(field);
    if (!number || !std::isfinite(*number)) {
        table.refuse(inQuotes(table.cell(field)) + " is not a finite number. Correct it, or leave the cell empty.");
    }
    return *number;
}

/// Refuses a set that the plan lacks, and one that could not be made until a table of clusters or a judge had spoken.
void requireReadySet(const std::string& row, const std::string& set, const TableReader& table, const Plan& plan) {
    if (findNamed(plan.sets, set) == nullptr) {
        table.refuse(fmt::format("there is no row {}. Name rows as SET/LABEL, from {}.", inQuotes(row),
                                 listed(namesOf(plan.sets))));
    }
    Names needed{set};
    for (std::size_t i = 0; i < needed.size(); ++i) {
        const SetSpec* spec = findNamed(plan.sets, needed[i]);
        if (spec == nullptr) {
            continue; // a fault of the plan
        }
        const Gate* gate = findNamed(plan.gates, spec->gate);
        const Names used = gate == nullptr ? Names{} : signalsOf(*gate, signalNames(plan));
        if (!judgesAmong(used).empty() || readsRowsOfATable(used, plan)) {
            table.refuse(fmt::format("the set {} rests on gate {}, which waits for a table or a judge. Name this "
                                     "cluster by its row in the set that it came from.",
                                     set, spec->gate));
        }
        for (const Names* sources : {&spec->parents, &spec->except}) {
            for (const std::string& source : *sources) {
                addOnce(needed, source);
            }
        }
    }
}

} // namespace

OwnSignal readOwnSignal(const OwnSignalSpec& spec, const Plan& plan, const Items& items, Inputs& inputs) {
    const bool ofItems = spec.rowField.empty();
    const std::string& valueName = spec.table.fields.label;
    TableReader table = ofItems ? openTableOfItems(spec.table, plan, inputs)
                                : spec.table.open(inputs.read(spec.table.file), {spec.rowField, valueName});
    const std::size_t keyField = table.require(ofItems ? spec.table.fields.id : spec.rowField);
    const std::size_t valueField = table.require(valueName);
    OwnSignal signal{.ofItem = std::vector(ofItems ? items.size() : 0, std::nan(""))};
    std::map<std::string, std::string> written;
    while (table.next()) {
        const std::string key(ofItems ? plan.basics.ids.of(table, keyField) : table.cell(keyField));
        const double value = signalInCell(table, valueField);
        const std::string spelled = std::isnan(value) ? "" : exact(value);
        if (written.try_emplace(key, spelled).first->second != spelled) {
            table.refuse(inQuotes(key) + " appears twice, with different numbers. Keep one.");
        }
        if (ofItems) {
            signal.ofItem[requireItem(key, items, table)] = value;
        } else if (!spelled.empty()) {
            const std::size_t slash = key.find('/');
            const std::string set = slash == std::string::npos ? "" : key.substr(0, slash);
            if (!signal.ofRow.contains(set)) {
                requireReadySet(key, set, table, plan);
            }
            signal.ofRow[set][key.substr(slash + 1)] = value;
        }
    }
    std::erase_if(written, [](const auto& entry) { return entry.second.empty(); });
    if (written.empty()) {
        throw Refusal(spec.table.file, fmt::format("has no number in the field {}.", inQuotes(valueName)));
    }
    std::string content;
    for (const auto& [key, spelled] : written) {
        content.append(key).append(1, '\0').append(spelled).append(1, '\0');
    }
    signal.contentId = sha256(content);
    return signal;
}

} // namespace gatehouse::clusters
