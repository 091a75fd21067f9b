// What every kind of plan shares: its heading, its classes and its filters.
#pragma once

#include "core/data/TableSpec.h"

#include <functional>

namespace gatehouse {

constexpr const char* planFile = "plan.json";

/// A plan's bytes, parsed. Refuses what is not JSON.
Document planDocument(std::string_view bytes);

/// What can be told of any plan, however faulty. Each is empty where the plan does not say.
struct PlanHeading {
    std::string kind;
    std::string title;
    std::string owner;
    std::string data;

    explicit PlanHeading(const Document& plan);
    /// Refuses what is not JSON.
    explicit PlanHeading(std::string_view bytes) : PlanHeading(planDocument(bytes)) {}
};

/// Whether a cell says what the plan says, in any letter case, and even if pandas has respelled 1 as 1.0.
bool sameCell(std::string_view a, std::string_view b);

bool spelledAmong(const Names& names, std::string_view cell);

struct Classes {
    Names positive;
    Names negative;

    /// Whether the current row's label is positive. Refuses a row without one, and any third label.
    bool isPositive(const TableReader& table, std::size_t labelField) const;
};

struct PlanBasics {
    std::string kind;
    std::string title;
    std::string owner;
    std::string data = ".";
    FieldNames fields;
    IdRules ids;
    Classes classes;
};

/// Reads the shared keys, and faults any key that is neither shared nor among `ownKeys`.
PlanBasics readPlanBasics(const Node& root, const Names& ownKeys);
/// Whether an error lies under one of these top-level keys, or one of those that every plan reads its inputs by.
/// Faults elsewhere need not hide those in the inputs.
bool hasErrorsUnder(const Problems& problems, const Names& keys);

/// Whether scores in that layout rise with the positive one of these classes.
bool risesWithPositives(const NamedLayout& layout, const Classes& classes);

/// `{"field": [values]}`: holds for rows that have one of the values in every field.
struct RowFilter {
    struct Term {
        std::string name;
        Names values;
    };
    std::vector<Term> terms;

    /// A test of `table`'s current row.
    std::function<bool()> on(const TableReader& table) const;
};

RowFilter readRowFilter(const Node& node);

} // namespace gatehouse
