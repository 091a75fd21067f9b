// The generators of the positives and the sources of the negatives, and the sample drawn from each.
#pragma once

#include "core/features/plan/Plan.h"
#include "core/stats/Order.h"

namespace gatehouse::features {

/// Comparing sources in pairs is quadratic in their number.
constexpr std::size_t mostGroups = 500;

struct Group {
    /// Empty for the rows of a class that name no generator or source.
    std::string name;
    bool positive = false;
    std::size_t rows = 0;
};

struct Grouping {
    /// Sources, then generators, each by name.
    std::vector<Group> groups;
    /// The table's rows that take part, in its order, and the group of each.
    Indexes rows;
    Indexes groupOf;

    Names namesOfClass(bool positive) const;
    std::size_t rowsOfClass(bool positive) const;
};

class GroupCollector {
public:
    /// Names that differ only in letter case are one group, spelled as it first appears. Refuses past the limit.
    void addRow(std::string_view name, bool positive, const TableReader& table);
    Grouping finish(const std::optional<Sampling>& sample) const;

private:
    struct Side {
        StringIndex spellings;
        Indexes groupOfSpelling;
        std::map<std::string, std::uint32_t> groupOfFolded;
    };

    std::array<Side, 2> sides_;
    std::vector<Group> groups_;
    Indexes groupOfRow_;
};

} // namespace gatehouse::features
