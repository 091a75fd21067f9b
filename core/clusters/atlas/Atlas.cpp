#include "core/clusters/atlas/Atlas.h"

#include "core/clusters/atlas/OpenTexts.h"

namespace gatehouse::clusters {
namespace {

std::vector<Atlas::Field> readOtherFields(const Plan& plan, Inputs& inputs) {
    Names expected{plan.items.fields.id, plan.textField};
    if (!plan.storyField.empty()) {
        expected.push_back(plan.storyField);
    }
    TableReader table = plan.items.open(inputs.read(plan.items.file), expected);
    const std::size_t idField = table.require(plan.items.fields.id);
    const std::size_t textField = table.require(plan.textField);
    std::vector<std::size_t> positions;
    std::vector<Atlas::Field> fields;
    for (std::size_t position = 0; position < table.fields().size(); ++position) {
        if (position != idField && position != textField && !isRowIndex(table.fields()[position])) {
            positions.push_back(position);
            fields.push_back({.name = table.fields()[position]});
        }
    }
    while (!fields.empty() && table.next()) {
        for (std::size_t i = 0; i < fields.size(); ++i) {
            const std::string_view cell = trimmed(table.cell(positions[i]));
            fields[i].valueOf.push_back(cell.empty() ? StringIndex::none : fields[i].values.add(cell));
        }
    }
    return fields;
}

// The items' file may hold the very column that a sealed set is read from, or a copy of it under any name.
bool givesASealAway(const Atlas::Field& field, LoadedStudy& loaded) {
    if (loaded.sealed.empty() && loaded.sheetsElsewhere.empty() && loaded.history.inheritedSeals().empty()) {
        return false;
    }
    if (std::ranges::any_of(loaded.plan.sets, [&](const SetSpec& set) {
            return set.form == Form::File && loaded.hidesSet(set.name) &&
                   sameIgnoringCase(set.table.fields.label, field.name);
        })) {
        return true;
    }
    std::vector<Indexes> groups(field.values.size());
    for (std::uint32_t item = 0; item < field.valueOf.size(); ++item) {
        if (field.valueOf[item] != StringIndex::none) {
            groups[field.valueOf[item]].push_back(item);
        }
    }
    return std::ranges::any_of(groups, [&](const Indexes& members) {
        return members.size() > 1 && loaded.measurer.isCandidate(members) &&
               loaded.hides(Cluster{.members = members, .key = loaded.corpus.items.keyOf(members)});
    });
}

} // namespace

Atlas readAtlas(const Kind& kind, const Study& study, Job& job) {
    OpenTexts open(kind, study, job);
    LoadedStudy& loaded = open.loaded();
    Atlas atlas{.items = loaded.corpus.items,
                .vectors = loaded.corpus.vectors,
                .contentId = loaded.corpus.contentId,
                .words = loaded.measurer.words(),
                .gate = loaded.plan.gate,
                .fields = readOtherFields(loaded.plan, open.basis().inputs)};
    std::erase_if(atlas.fields, [&](const Atlas::Field& field) { return givesASealAway(field, loaded); });
    for (const auto& [set, round] : loaded.sealed) {
        atlas.sealedSets.push_back(set);
    }
    const std::vector<OpenCluster> clusters = open.clusters();
    if (std::ranges::count(clusters, loaded.plan.reviewSet, &OpenCluster::set) > 0) {
        atlas.reviewSet = loaded.plan.reviewSet;
        atlas.situations = currentSituations(kind, study, job);
    }
    const auto names = namesOfRows(clusters, loaded.known, atlas.situations);
    for (const auto& [row, set, cluster] : clusters) {
        atlas.candidates.push_back({row->name, set, names.at(row->name), row->verdict, cluster->members});
    }
    return atlas;
}

} // namespace gatehouse::clusters
