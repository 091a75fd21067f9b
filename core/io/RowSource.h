// Where a table's rows come from. A format implements this, and TableReader adds what all formats share.
#pragma once

#include "core/io/TableOptions.h"

#include <QByteArray>

#include <memory>

namespace gatehouse {

class RowSource {
public:
    using Cells = std::span<const std::string_view>;

    virtual ~RowSource() = default;
    /// The next row that holds anything, which lasts until the next call. Empty after the last.
    virtual Cells next() = 0;
    /// A second reader from this row on, with which to look ahead.
    virtual std::unique_ptr<RowSource> copy() const = 0;

    Names fields;
    /// Where the latest row, or else the header, starts in the file; 0 if that is unknown.
    std::size_t line = 0;
    /// What stands between cells; 0 in a format that has no such character.
    char separator = 0;
    /// By field, the decimal mark where the format itself settles it, and otherwise 0. May be left empty.
    std::vector<char> decimalMarks;
};

class StringList;

struct TableLayout {
    /// The fields of a file that has no header line.
    Names header;
    /// Fields that the caller needs. They tell the header from a title above it, and settle the separator.
    Names expected;
    /// Fields whose cells, joined by a space, make one more field called `pairName`.
    Names pair;
    std::string pairName = "id";
    /// Unless the table has a field of this name, it gains one: `rowPrefix` and the row's number, from 1.
    std::string numbered;
    std::string rowPrefix;
    /// If set, that field holds these instead, for as long as they last.
    std::shared_ptr<const StringList> rowIds;
    TableOptions options;
};

/// Tells the format from the bytes, which may be compressed: separated text, JSON or a workbook. Refuses anything else.
std::unique_ptr<RowSource> openRows(const QByteArray& bytes, const std::string& name, const TableLayout& layout);

/// Refuses more fields than the limit.
void limitFields(std::size_t count, const std::string& name, std::size_t line);

} // namespace gatehouse
