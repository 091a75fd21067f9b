// How a plan names a table: its file, its fields, how it is read, and how its ids are made comparable.
#pragma once

#include "core/io/Document.h"
#include "core/io/TableReader.h"

namespace gatehouse {

struct NamedLayout;

/// The field that numbers the rows of a table with `"id": null`.
constexpr const char* rowNumberField = "(row)";

struct FieldNames {
    /// Always one field that an open table has, though it may be a made one.
    std::string id = "id";
    std::string score = "score";
    std::string label = "label";
    /// What `setId` last joined. They count only while `id` is still their field.
    Names joinedIds;

    /// Several fields make the field "a + b", and none number the rows.
    void setId(const Names& parts);
    /// As `setId` takes them.
    Names idParts() const;
    bool byRow() const { return id == rowNumberField; }
};

/// "id", "score" and "label" of an object.
FieldNames readFieldNames(const Node& node, const FieldNames& defaults);

struct IdRules {
    Names prefixes;
    Names suffixes;
    /// Each is made wherever it occurs, in turn, before anything is stripped.
    std::vector<std::pair<std::string, std::string>> replacements;

    /// Without the first listed prefix and suffix that it has.
    std::string_view strip(std::string_view id) const;
    /// After the replacements, and stripped.
    std::string apply(std::string_view id) const;
    /// The current row's id, with the rules applied to each of its parts; empty if it lacks one. Row numbers stay as
    /// they are. Lasts until the next row, or the next call for this table.
    std::string_view of(const TableReader& table, std::size_t idField) const;
    /// Refuses a row without one.
    std::string_view require(const TableReader& table, std::size_t idField) const;
};

IdRules readIdRules(const Node& node);
Json toJson(const IdRules& rules);

struct TableSpec {
    std::string file;
    Names header;
    FieldNames fields;
    /// Null unless it is one of the field's own.
    const NamedLayout* layout = nullptr;
    TableOptions options;
    /// Joined to no other table, so that its rows are numbered if it has no field "id" and names no other.
    bool standsAlone = false;
    /// Whether its rows are numbered "FILE/1", so that those of two files are never taken for the same.
    bool numbersByFile = false;

    /// A reader over the file's bytes, which must have the fields `expected`. Numbered rows take `rowIds`, if given.
    TableReader open(const QByteArray& bytes, const Names& expected,
                     std::shared_ptr<const StringList> rowIds = {}) const;
    /// Another file that is read in the same way.
    TableSpec withFile(std::string other) const;
    /// Whether one pass over the file serves both, whatever their scores and labels.
    bool readsLike(const TableSpec& other) const;
    /// The fields of the file that make its id, a layout's pair included; none if its rows are numbered.
    Names idParts() const;
};

/// Fields that the layout does not have keep their names from `defaults`.
TableSpec specInLayout(const std::string& file, const NamedLayout& layout, const FieldNames& defaults);

/// A file name, or an object with "file", the keys that say how to read it, and any of `ownKeys`.
TableSpec readTableSpec(const Node& node, const FieldNames& defaults, const Names& ownKeys = {});
/// A derived field's "where".
std::vector<FieldTerm> readFieldTerms(const Node& node);
Json toJson(const std::vector<FieldTerm>& terms);
/// "encoding", "sheet", "list" and "derive" of an object. The encoding at the top of its document is the default.
TableOptions readTableOptions(const Node& node);
/// Adds those keys to a table's object where they are set, and "id" if it is a list or null.
void writeReading(Json& table, const TableSpec& spec);
/// A file name that travels with the study: relative, never absolute.
std::string readFileName(const Node& node);

} // namespace gatehouse
