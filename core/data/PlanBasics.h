// What every kind of plan shares: its heading, how it names tables, and how it reads ids and classes.
#pragma once

#include "core/io/Document.h"
#include "core/io/TableReader.h"

#include <functional>

namespace gatehouse {

struct NamedLayout;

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

struct FieldNames {
    std::string id = "id";
    std::string score = "score";
    std::string label = "label";
};

struct IdRules {
    Names prefixes;
    Names suffixes;

    /// Without the first listed prefix and suffix that it has.
    std::string_view strip(std::string_view id) const;
    /// The current row's id, stripped. Refuses a row without one.
    std::string_view require(const TableReader& table, std::size_t idField) const;
};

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

struct TableSpec {
    std::string file;
    Names header;
    FieldNames fields;
    /// Null unless it is one of the field's own.
    const NamedLayout* layout = nullptr;

    /// A reader over the file's bytes, which must have the fields `expected`.
    TableReader open(const QByteArray& bytes, const Names& expected) const;
};

/// Fields that the layout does not have keep their names from `defaults`.
TableSpec specInLayout(const std::string& file, const NamedLayout& layout, const FieldNames& defaults);
/// Whether scores in that layout rise with the positive one of these classes.
bool risesWithPositives(const NamedLayout& layout, const Classes& classes);

/// A file name, or an object with "file", "header" or "layout", field names and any of `ownKeys`.
TableSpec readTableSpec(const Node& node, const FieldNames& defaults, const Names& ownKeys = {});
/// A file name that travels with the study: relative, never absolute.
std::string readFileName(const Node& node);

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
