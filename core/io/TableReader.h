// The one table reader: finds fields by name and reads cells and numbers, a row at a time, in any format.
#pragma once

#include "core/io/RowSource.h"

namespace gatehouse {

class MarkSurvey;

/// Whether a field is one that pandas adds for its index, when it saves a table and when it saves it again.
bool isRowIndex(std::string_view field);

class TableReader {
public:
    TableReader(const QByteArray& bytes, const std::string& name, const TableLayout& layout);
    TableReader(const TableReader&) = delete;
    TableReader& operator=(const TableReader&) = delete;
    ~TableReader();

    /// A second reader of the same table, before its first row.
    TableReader again() const;

    const std::string& name() const { return name_; }
    /// The file's own, then the made ones: an id of several fields, row numbers, and derived fields.
    const Names& fields() const { return fields_; }
    bool isMade(std::size_t field) const { return field >= width_; }
    /// The fields that this one joins; empty unless it is an id of several.
    std::span<const std::size_t> partsOf(std::size_t field) const {
        return field == width_ ? pairFields_ : std::span<const std::size_t>();
    }
    bool numbersRows(std::size_t field) const { return field == rowField_; }
    HintFor hints() const { return layout_.options.hints; }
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

    /// Room for one text that is made from the current row.
    std::string& scratch() const { return scratch_; }

    /// Refuses the table, naming the current line.
    [[noreturn]] void refuse(const std::string& message) const;

private:
    TableReader(std::unique_ptr<RowSource> source, std::string name, TableLayout layout);
    void addField(const std::string& name);
    void makeCells();
    std::string derivedCell(const DerivedField& derived, std::span<const std::size_t> from);
    /// Nothing for a missing value. Refuses other text.
    std::optional<double> numberFor(const DerivedField& derived, std::size_t from);
    bool readAnyNumber(std::size_t field, double& number);

    std::string name_;
    TableLayout layout_;
    std::unique_ptr<RowSource> source_;
    std::unique_ptr<const RowSource> start_;
    Names fields_;
    RowSource::Cells cells_;
    std::size_t width_ = 0; // without the made fields
    std::vector<std::size_t> pairFields_;
    std::optional<std::size_t> rowField_;
    std::vector<std::vector<std::size_t>> derivedFrom_;
    Names madeCells_;
    std::vector<std::string_view> allCells_;
    mutable std::string scratch_;
    /// By field; 0 until one of its numbers has shown it.
    std::vector<char> decimalMarks_;
    std::unique_ptr<MarkSurvey> survey_;
    std::size_t rowsRead_ = 0;
};

} // namespace gatehouse
