#include "core/clusters/rounds/KnownLabels.h"

#include "core/clusters/rounds/FixedLabels.h"
#include "core/clusters/rounds/HiddenMap.h"
#include "core/clusters/sheet/LabelsFile.h"
#include "core/io/Cells.h"

#include <ranges>

namespace gatehouse::clusters {
namespace {

void addRound(const History& history, const Recollection& memory, const std::string& round, KnownLabels& known) {
    FixedLabels fixed = fixedLabelsOf(history, round);
    for (const MappedCluster& cluster : history.read<HiddenMap>(mapFileOf(round)).clusters) {
        if (const Label& label = fixed.settled[cluster.id]; label.value) {
            known.try_emplace(memory.keyNow(cluster.key),
                              KnownLabel{*label.value, std::string(unlessBlank(label.name)),
                                         std::string(unlessBlank(label.note)), round, cluster.id, std::nullopt,
                                         fixed.models[cluster.id], contains(fixed.flagged, cluster.id)});
        }
    }
}

OutsideLabels readLabelsTable(const RoundSpec& round, Inputs& inputs) {
    const TableSpec& spec = *round.labelsFile;
    TableReader table = spec.open(inputs.read(spec.file), {spec.fields.label});
    const std::size_t row = table.require(!spec.fields.id.empty() ? spec.fields.id : (table.find("id") ? "id" : "row"));
    const std::size_t label = table.require(spec.fields.label);
    const auto name = table.find("name");
    OutsideLabels labels{inputs.contentId(spec.file)};
    std::set<std::string, std::less<>> rows;
    while (table.next()) {
        if (!rows.emplace(table.cell(row)).second) {
            table.refuse(inQuotes(table.cell(row)) + " appears twice. Keep one.");
        }
        if (const auto value = labelIn(table, label)) {
            labels.entries.push_back({std::string(table.cell(row)),
                                      table.line(),
                                      {.label = *value,
                                       .name = std::string(name ? unlessBlank(table.cell(*name)) : ""),
                                       .round = round.name}});
        }
    }
    return labels;
}

} // namespace

KnownLabels knownLabels(const History& history, const Recollection& memory) {
    KnownLabels known;
    for (const auto& unblinding : history.unblindings()) {
        if (unblinding.event->files.contains(mapFileOf(unblinding.round))) {
            addRound(history, memory, unblinding.round, known);
        }
    }
    for (const auto& overrule : history.overrules()) {
        const auto found = overrule.id.empty()
                               ? known.find(memory.keyNow(overrule.key))
                               : std::ranges::find_if(known, [&](const auto& entry) {
                                     return entry.second.round == overrule.round && entry.second.id == overrule.id;
                                 });
        if (found != known.end()) {
            found->second.overrule = {std::clamp(overrule.label, 0, highestLabel), overrule.name, overrule.event->by,
                                      overrule.event->reason};
        }
    }
    return known;
}

Names knownNames(const KnownLabels& known) {
    std::map<std::string, std::string> byFolded;
    for (const auto& [key, label] : known) {
        if (label.finalLabel() > 0 && !label.finalName().empty() && label.model.empty()) {
            byFolded.try_emplace(folded(label.finalName()), label.finalName());
        }
    }
    const auto names = std::views::values(byFolded);
    return {names.begin(), names.end()};
}

std::map<std::string, OutsideLabels> readOutsideLabels(const Plan& plan, Inputs& inputs) {
    std::map<std::string, OutsideLabels> byRound;
    for (const RoundSpec& round : plan.rounds) {
        if (round.labelsFile) {
            byRound[round.name] = readLabelsTable(round, inputs);
        }
    }
    return byRound;
}

} // namespace gatehouse::clusters
