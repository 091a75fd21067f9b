// Costs and error rates of every slice of a field, in one pass over sorted trials.
#pragma once

#include "core/io/Spelling.h"
#include "core/io/StringIndex.h"
#include "core/stats/Detection.h"

#include <array>

namespace gatehouse {

/// Which class a slice cuts. The other class stays whole.
enum class Cut { Negative, Positive, Both };

constexpr auto spellingsOf(Cut /*of*/) {
    return std::to_array<std::string_view>({"negative", "positive", "both"});
}

/// A field's values, and which rows have each.
struct Slicing {
    std::string field;
    Cut cut = Cut::Both;
    StringIndex values;
    /// By row; `StringIndex::none` for rows of the uncut class, and those with an empty cell.
    Indexes valueOfRow;

    bool cuts(bool positive) const { return cut == Cut::Both || positive == (cut == Cut::Positive); }
    void addRow(std::string_view value, bool positive) {
        valueOfRow.push_back(cuts(positive) && !value.empty() ? values.add(value) : StringIndex::none);
    }
    /// Whether the row takes part in that slice's cost.
    bool includes(std::uint32_t value, std::uint32_t row, bool positive) const {
        return !cuts(positive) || valueOfRow[row] == value;
    }
};

struct SliceResult {
    /// The rows that have the value.
    std::uint32_t ownRows = 0;
    std::uint32_t positives = 0;
    std::uint32_t negatives = 0;
    OperatingPoint atThreshold;
    /// One to a cost; none if the slice has a single class.
    std::vector<double> cells;
};

/// One result to a value.
std::vector<SliceResult> measureSlices(const Trials& trials, const Slicing& slicing, std::span<const Cost> costs,
                                       double threshold);
/// The trials that take part in one slice's cost.
Trials trialsOfSlice(const Trials& trials, const Slicing& slicing, std::uint32_t value);

} // namespace gatehouse
