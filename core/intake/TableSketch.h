// The shape of a table that nobody has described yet, and what its fields are likely to be.
#pragma once

#include "core/intake/FieldWords.h"
#include "core/io/Job.h"
#include "core/study/PlanBasics.h"

namespace gatehouse {

/// A field with more distinct values than this is not a category.
constexpr std::size_t mostCategories = 500;

struct FieldSketch {
    std::string name;
    /// These four are judged on the first rows.
    bool numeric = false;
    bool fractional = false;
    std::size_t distinct = 0;
    std::size_t meanLength = 0;

    std::size_t emptyCells = 0;
    /// Of a category: its values, and each row's. Otherwise both are empty.
    Names values;
    std::vector<std::uint16_t> valueOfRow;
    /// What all its cells share, such as "audio/" and ".flac".
    std::string folder;
    std::string extension;

    bool isCategory() const { return !values.empty(); }
};

struct TableSketch {
    /// Its layout, or the names given to the fields of a file without a header line, and the likely id, label and score
    /// fields. A field that nothing suggests has the name `noField`.
    TableSpec spec;
    std::vector<FieldSketch> fields;
    std::size_t rows = 0;
    std::vector<Names> firstRows;

    /// Null if there is none.
    const FieldSketch* field(std::string_view name) const;
    /// `own` must be one of `fields`.
    const std::string& firstCellOf(const FieldSketch& own) const {
        return firstRows.front().at(static_cast<std::size_t>(&own - fields.data()));
    }
    /// The field with the most usual name for that role, or "".
    std::string named(FieldRole role) const;
    /// The numeric fields that are no id, label, row index or grouping.
    Names measurements() const;
    /// "ASVspoof 2019 protocol", "a table with named fields" or "a table without a header".
    std::string layoutInWords() const;
};

/// Not "", which is what pandas calls an index that may hold the ids.
constexpr const char* noField = "(none)";

/// Refuses what is not a table.
TableSketch sketchTable(const QByteArray& bytes, const std::string& name, Job& job);

} // namespace gatehouse
