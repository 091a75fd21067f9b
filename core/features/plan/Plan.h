// A feature screen's plan, typed.
#pragma once

#include "core/data/PlanBasics.h"
#include "core/gate/Gate.h"

namespace gatehouse::features {

struct FilteredTable {
    TableSpec table;
    RowFilter where;
};

struct Sampling {
    std::size_t perGroup = 0;
    std::uint64_t seed = 0;
};

struct FamilySpec {
    std::string name;
    Names prefixes;
};

struct Plan {
    PlanBasics basics;
    FilteredTable rows;
    /// The fields that cut the positives and the negatives; empty for no cut.
    std::string generator;
    std::string source;
    Names ignore;
    /// The field whose values stay together in a fold, such as the speaker.
    std::string groups;
    std::optional<Sampling> sample;
    std::optional<FilteredTable> twins;
    std::optional<FilteredTable> unlabelled;
    std::vector<FamilySpec> families;
    std::vector<Gate> gates;
    std::string gate;
    Names flags;

    /// The family with the longest prefix of `column`, in any letter case, or null.
    const FamilySpec* declaredFamilyOf(const std::string& column) const;
    /// That family's name; otherwise the column's leading letters.
    std::string familyOf(const std::string& column) const;
};

/// Records every fault in the document's problems.
Plan readPlan(Document& document);
/// Refuses a plan with a fault.
Plan requirePlan(Document& document);

} // namespace gatehouse::features
