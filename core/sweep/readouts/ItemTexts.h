// What models were given and what they said, read again from the locked inputs only when someone looks.
#pragma once

#include "core/sweep/readouts/LockedSweep.h"

#include <deque>

namespace gatehouse::sweep {

/// One field's cells on one population's rows.
struct FieldTexts {
    /// Empty if the table has no such field.
    std::string field;
    std::uint32_t firstRow = 0;
    Indexes places;
    StringList cells;

    /// `row` is in the numbering of all populations.
    std::string_view at(std::uint32_t row) const {
        return field.empty() || places.at(row - firstRow) == StringIndex::none ? "" : cells[places[row - firstRow]];
    }
};

struct TableTexts {
    FieldTexts input;
    FieldTexts truth;
    /// The field that is held against the truth.
    FieldTexts answer;
    /// What the model wrote, if that is another field.
    FieldTexts output;
};

/// Two models' texts for the items of one population.
struct ItemTexts {
    std::shared_ptr<const TableTexts> items;
    std::shared_ptr<const TableTexts> baseline;
    std::shared_ptr<const TableTexts> own;

    /// From the population's table, or else from the baseline's.
    const FieldTexts& input() const { return items->input.field.empty() ? baseline->input : items->input; }
    const FieldTexts& truth() const { return items->truth.field.empty() ? baseline->truth : items->truth; }
};

/// Keeps the last few tables that it read. Safe to use from several threads.
class ItemTextReader {
public:
    explicit ItemTextReader(const LockedSweep& sweep) : sweep_(sweep) {}

    /// Of the cell's whole population. Refuses a cell whose rows are never shown.
    ItemTexts textsOf(const std::string& row, const ValueKey& cell, Job& job, const std::string& against = "") const;

private:
    /// The population, the column (none for the population's own table) and the field of its answer.
    using Source = std::tuple<const Population*, const Column*, std::string>;

    std::shared_ptr<const TableTexts> recalled(const Source& source, const std::function<TableTexts()>& read) const;

    const LockedSweep& sweep_;
    mutable std::mutex mutex_;
    mutable std::deque<std::pair<Source, std::shared_ptr<const TableTexts>>> recent_;
};

} // namespace gatehouse::sweep
