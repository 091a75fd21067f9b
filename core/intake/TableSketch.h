// The shape of a table that nobody has described yet, and what its fields are likely to be.
#pragma once

#include "core/data/PlanBasics.h"
#include "core/intake/FieldWords.h"
#include "core/io/Job.h"

namespace gatehouse {

/// A field with more distinct values than this is not a category.
constexpr std::size_t mostCategories = 500;
/// A label has no more values than this.
constexpr std::size_t mostLabels = 12;
/// Not "", which is what pandas calls an index that may hold the ids.
constexpr const char* noField = "(none)";

struct FieldSketch {
    std::string name;
    /// These five are judged on the first rows.
    bool numeric = false;
    bool fractional = false;
    bool countsRows = false;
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
    /// Whether this category only says again what `other` does: it varies, but never within one value of `other`.
    bool restates(const FieldSketch& other) const;
};

struct TableSketch {
    /// Its layout, or the names given to the fields of a file without a header line, and the likely id, label and score
    /// fields. A role for which not exactly one field is plausible has the name `noField`.
    TableSpec spec;
    std::vector<FieldSketch> fields;
    std::size_t rows = 0;
    std::vector<Names> firstRows;
    /// The fields that could each have the role, where that is why none was chosen.
    Names rivalIds;
    Names rivalLabels;
    Names rivalScores;
    /// A field that is named like a score, but looks like the confidence in whichever class was predicted.
    struct Confidence {
        std::string field;
        /// The field with that class, or "".
        std::string decision;
    };
    std::optional<Confidence> confidence;

    bool hasLabels() const { return spec.fields.label != noField || !rivalLabels.empty(); }
    /// Its likely id field, or else the one that is called as another table's id is.
    std::string idBeside(const std::string& otherId) const;
    /// The fields of the file that make its likely id: two or more in a list of trials.
    Names idParts() const { return spec.idParts(); }
    /// Null if there is none. Without a header, "field2" is the second whatever its role has named it.
    const FieldSketch* field(std::string_view name) const;
    /// `own` must be one of `fields`.
    const std::string& firstCellOf(const FieldSketch& own) const {
        return firstRows.front().at(static_cast<std::size_t>(&own - fields.data()));
    }
    /// The field with the most usual name for that role, or "".
    std::string named(FieldRole role) const;
    /// The numeric fields that are no id, label, row number or grouping.
    Names measurements() const;
    /// "ASVspoof 2019 protocol", "a table with named fields" or "a table without a header".
    std::string layoutInWords() const;
};

/// Refuses what is not a table.
TableSketch sketchTable(const QByteArray& bytes, const std::string& name, Job& job, const TableOptions& options = {});

} // namespace gatehouse
