#include "core/clusters/rounds/KnownLabels.h"

#include "core/clusters/Blanks.h"
#include "core/clusters/rounds/FixedLabels.h"
#include "core/clusters/rounds/HiddenMap.h"
#include "core/clusters/sheet/LabelsFile.h"

namespace gatehouse::clusters {
namespace {

void addRound(const Archive& archive, const std::string& round, KnownLabels& known) {
    Labels labels = fixedLabelsOf(archive, round).settled;
    for (const MappedCluster& cluster : parseMap(archive.text(mapFileOf(round))).clusters) {
        if (const Label& label = labels[cluster.id]; label.value) {
            known.try_emplace(cluster.key, KnownLabel{*label.value, std::string(unlessBlank(label.name)),
                                                      std::string(unlessBlank(label.note)), round, cluster.id});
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

KnownLabels knownLabels(const Archive& archive) {
    KnownLabels known;
    for (const Event& event : archive.events()) {
        const std::string round = textOf(event.detail, "round");
        if (event.type == unblindEvent && event.files.contains(mapFileOf(round))) {
            addRound(archive, round, known);
        } else if (const auto found = known.find(textOf(event.detail, "cluster"));
                   event.type == overruleEvent && found != known.end()) {
            const Label label = labelFromJson(event.detail);
            found->second.overrule = {label.value.value_or(0), label.name, event.by, event.reason};
        }
    }
    return known;
}

Names knownNames(const KnownLabels& known) {
    std::map<std::string, std::string> byFolded;
    for (const auto& [key, label] : known) {
        if (label.finalLabel() > 0 && !label.finalName().empty()) {
            byFolded.try_emplace(folded(label.finalName()), label.finalName());
        }
    }
    Names names;
    for (const auto& [foldedName, name] : byFolded) {
        names.push_back(name);
    }
    return names;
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
