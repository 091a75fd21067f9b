// The one table reader: finds fields by name and reads cells and numbers, a row at a time, in any format.
#pragma once

#include "core/io/RowSource.h"

namespace gatehouse {

class MarkSurvey;

/// Whether a field is one that pandas adds for its index, when it saves a table and when it saves it again.
bool isRowIndex(std::string_view field);

class TableReader {
public:
    TableReader(const QByteArray& bytes, std::string name, const TableLayout& layout);
    TableReader(const TableReader&) = delete;
    TableReader& operator=(const TableReader&) = delete;
    ~TableReader();

    const std::string& name() const { return name_; }
    const Names& fields() const { return fields_; }
    bool isJsonLines() const { return source_->separator == 0; }
    /// In any letter case. Refuses a name that two fields share.
    std::optional<std::size_t> find(std::string_view field) const;
    /// As `find`, and refuses if there is none.
    std::size_t require(std::string_view field) const;

    /// Moves to the next row, skipping empty ones. Cells last until the next call.
    bool next();
    std::string_view cell(std::size_t field) const { return cells_[field]; }
    std::size_t line() const { return source_->line; }
    /// The cell as a number, written with a decimal point or comma; nothing if it is other text or empty.
    /// Refuses one such as 1.234 unless the table settles whether that has decimals or thousands.
    std::optional<double> number(std::size_t field) {
        double value = 0;
        const bool usual = decimalMarks_[field] == '.' && parseNumber(cell(field), value);
        return usual || readAnyNumber(field, value) ? std::optional(value) : std::nullopt;
    }

    /// Refuses the table, naming the current line.
    [[noreturn]] void refuse(const std::string& message) const;

private:
    void joinPair();
    bool readAnyNumber(std::size_t field, double& number);

    std::string name_;
    std::unique_ptr<RowSource> source_;
    Names fields_;
    RowSource::Cells cells_;
    std::size_t width_ = 0; // without the pair's field
    std::vector<std::size_t> pairFields_;
    std::string pairId_;
    std::vector<std::string_view> cellsWithPair_;
    /// By field; 0 until one of its numbers has shown it.
    std::vector<char> decimalMarks_;
    std::unique_ptr<MarkSurvey> survey_;
    std::size_t rowsRead_ = 0;
};

} // namespace gatehouse
