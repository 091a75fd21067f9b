// Finds the combinations of fields where a loss is higher than chance explains, allowing for all that it tried.
#pragma once

#include "core/io/Job.h"
#include "core/stats/Detection.h"

#include <algorithm>
#include <optional>

namespace gatehouse {

constexpr std::size_t fewestRowsInSlice = 30;

struct SearchedField {
    /// Two ways of cutting one field share a number, and are never combined.
    std::size_t source = 0;
    std::uint32_t values = 0;
    /// By row; any number from `values` up for a row in no slice.
    Indexes valueOfRow;
};

struct SliceQuestion {
    /// The rows to search, by which the others are indexed.
    Indexes rows;
    std::span<const double> losses;
    /// Rows of a group may fail together. Empty if rows are independent.
    std::span<const std::uint32_t> groups;
    std::span<const SearchedField> fields;
    /// The losses are one rule's less another's, and are held against 0 instead of against the other rows.
    bool isPaired = false;
    /// The chance of any finding where nothing differs.
    double level = 0.05;
};

struct SliceTerm {
    std::uint32_t field = 0;
    std::uint32_t value = 0;

    auto operator<=>(const SliceTerm&) const = default;
};

struct FoundSlice {
    /// None if a paired loss is above 0 on the rows as a whole.
    std::vector<SliceTerm> terms;
    /// How far it stands out, in about standard deviations of independent rows.
    double strength = 0;

    bool holds(std::uint32_t row, std::span<const SearchedField> fields) const {
        return std::ranges::all_of(
            terms, [&](const SliceTerm& term) { return fields[term.field].valueOfRow[row] == term.value; });
    }
};

/// An effect that the search would find about four times in five, if it were the same in every group.
struct ShownEffect {
    /// Of a slice that is spread over the groups.
    std::size_t rows = 0;
    /// In mean loss.
    double excess = 0;
};

struct SliceSearch {
    /// Each stands out among the rows that those before it leave.
    std::vector<FoundSlice> found;
    std::size_t tried = 0;
    /// The most fields that were combined: three, unless that would take minutes.
    std::size_t depth = 0;
    /// It stopped while slices still stood out.
    bool isCutShort = false;
    /// Nothing if the rows or groups are too few to show any.
    std::optional<ShownEffect> smallestShown;
};

SliceSearch searchSlices(const SliceQuestion& question, Job& job);

} // namespace gatehouse
