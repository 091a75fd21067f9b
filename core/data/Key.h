// Reads a key: the table that says which rows there are, and gives each its id, its class and its attributes.
#pragma once

#include "core/data/JoinHint.h"
#include "core/data/PlanBasics.h"
#include "core/data/Repeats.h"
#include "core/io/Job.h"
#include "core/stats/Slices.h"

namespace gatehouse {

using SliceFields = std::vector<std::pair<std::string, Cut>>;

/// The fields to read.
struct KeyFields {
    std::string id;
    /// Nothing if the rows have no labels.
    std::optional<std::string> label;
    SliceFields slices;
    /// Its values are the groups that a bootstrap draws; empty for none.
    std::string resample;
};

/// What a key says of its rows besides their ids and classes, in the order read.
struct Attributes {
    explicit Attributes(const SliceFields& slices = {});

    std::vector<Slicing> slicings;
    /// Each row's number in `groupNames`. Empty if no field gives groups.
    Indexes groups;
    StringIndex groupNames;
};

class KeyReader {
public:
    struct Row {
        /// Stripped. Lasts as long as the table's cells.
        std::string_view id;
        bool positive = false;
    };

    /// Refuses a table that lacks one of the fields.
    KeyReader(const TableReader& table, KeyFields fields, const IdRules& ids, const Classes& classes);

    /// Reads the table's current row, and adds it to `attributes`. Refuses one that lacks its id, label or group.
    Row read(Attributes& attributes) const;
    /// Whether the current row is a trial of a pair that an earlier row lists, cell for cell, as published lists do.
    bool repeatsATrial();
    /// Adds the current row's id to `ids`. Refuses one that is there already.
    void addId(StringIndex& ids) const;
    std::string_view idAsWritten() const { return table_.cell(idField_); }

private:
    const TableReader& table_;
    KeyFields fields_;
    const IdRules& ids_;
    const Classes& classes_;
    std::size_t idField_;
    std::size_t labelField_;
    std::size_t groupField_;
    std::vector<std::size_t> sliceFields_;
    StringIndex trials_;
    Repeats repeats_{table_, idField_, ids_};
};

/// Calls `visit` on each row that the filter lets through.
template <typename Visit>
void forEachRow(TableReader& table, const RowFilter& where, Job& job, Visit visit) {
    constexpr std::size_t rowsToACheckpoint = 1024;
    const auto wanted = where.on(table);
    for (std::size_t seen = 1; table.next(); ++seen) {
        if (seen % rowsToACheckpoint == 0) {
            job.checkpoint();
        }
        if (wanted()) {
            visit();
        }
    }
}

} // namespace gatehouse
