#include "core/features/data/Groups.h"

#include "core/io/Cells.h"
#include "core/stats/Random.h"

namespace gatehouse::features {

Names Grouping::namesOfClass(bool positive) const {
    Names names;
    for (const Group& group : groups) {
        if (group.positive == positive && !group.name.empty()) {
            names.push_back(group.name);
        }
    }
    return names;
}

std::size_t Grouping::rowsOfClass(bool positive) const {
    std::size_t count = 0;
    for (const Group& group : groups) {
        count += group.positive == positive ? group.rows : 0;
    }
    return count;
}

void GroupCollector::addRow(std::string_view name, bool positive, const TableReader& table) {
    Side& side = sides_.at(positive ? 1 : 0);
    const std::uint32_t spelling = side.spellings.add(name);
    if (spelling == side.groupOfSpelling.size()) {
        name = meansNoName(name) ? "" : name;
        const auto [group, isNew] = side.groupOfFolded.try_emplace(folded(name), groups_.size());
        if (side.groupOfFolded.size() > mostGroups) {
            table.refuse(fmt::format("has more than the limit of {}. Name a field with fewer values.",
                                     counted(mostGroups, positive ? "generator" : "source")));
        }
        if (isNew) {
            groups_.push_back({std::string(name), positive});
        }
        side.groupOfSpelling.push_back(group->second);
    }
    groupOfRow_.push_back(side.groupOfSpelling[spelling]);
}

Grouping GroupCollector::finish(const std::optional<Sampling>& sample) const {
    Indexes order = firstIndexes(groups_.size());
    std::ranges::sort(order, {},
                      [&](std::uint32_t group) { return std::tie(groups_[group].positive, groups_[group].name); });
    std::vector<Indexes> members(groups_.size());
    for (std::uint32_t row = 0; row < groupOfRow_.size(); ++row) {
        members[groupOfRow_[row]].push_back(row);
    }
    Grouping grouping;
    Indexes drawnInto(groupOfRow_.size(), StringIndex::none);
    Random random(sample ? sample->seed : 0);
    for (const std::uint32_t group : order) {
        if (sample && members[group].size() > sample->perGroup) {
            random.shuffle(members[group]);
            members[group].resize(sample->perGroup);
        }
        for (const std::uint32_t row : members[group]) {
            drawnInto[row] = static_cast<std::uint32_t>(grouping.groups.size());
        }
        grouping.groups.push_back({groups_[group].name, groups_[group].positive, members[group].size()});
    }
    for (std::uint32_t row = 0; row < drawnInto.size(); ++row) {
        if (drawnInto[row] != StringIndex::none) {
            grouping.rows.push_back(row);
            grouping.groupOf.push_back(drawnInto[row]);
        }
    }
    return grouping;
}

} // namespace gatehouse::features
