// CURRENT's errors on one population: which of them each column sees, at what price, and what sets them apart.
#pragma once

#include "core/stats/Contrast.h"
#include "core/sweep/readouts/SubsetRows.h"

namespace gatehouse::sweep {

/// How a column's call on a row stands to CURRENT's. With metrics, every wrong item counts as a miss.
enum class Overlap { Caught, CaughtAlone, AlarmAdded, AlarmCleared, MissAdded, Shared };
constexpr std::size_t overlapCount = 6;

/// All rows are in the numbering of all populations, rising.
struct AtlasColumn {
    /// With metrics, the model's row of the table.
    std::string name;
    /// It was trained on these rows, so its catches are no proof that a miss can be seen.
    bool isInSample = false;
    /// CURRENT's rows that it has no score for. They are in none of its counts.
    std::uint32_t lacked = 0;
    std::array<Indexes, overlapCount> overlaps;

    const Indexes& rows(Overlap overlap) const { return overlaps.at(static_cast<std::size_t>(overlap)); }
    /// Of the errors that either makes, the share that both do.
    double sharedShare() const;
};

struct ErrorGroup {
    Indexes rows;
    /// The rows of their class.
    std::uint32_t among = 0;
    /// With all those, on each of the atlas's fields.
    std::vector<std::optional<Contrast>> contrasts;
};

struct Atlas {
    /// The population, and for items the metric by which they are right or wrong.
    ValueKey cell;
    bool isOfItems = false;
    ErrorGroup misses;
    /// The misses that no column catches.
    ErrorGroup unseen;
    ErrorGroup falseAlarms;
    /// The best trade of catches for false alarms first.
    std::vector<AtlasColumn> columns;
    /// The key's numeric fields, first those on which errors differ most clearly.
    Names fields;
    std::string answer;
    std::string notes;

    /// At 5%, allowing for every contrast in the atlas.
    bool standsOut(const Contrast& contrast) const { return contrast.luck * contrastCount <= 0.05; }
    RowQuery queryOf(const ErrorGroup& group) const;
    RowQuery queryOf(const AtlasColumn& column, Overlap overlap) const;

    std::uint32_t contrastCount = 0;
};

/// Has only the columns that some rule of the table was shown with on these rows: any other would be a look that no
/// ledger records. Refuses a population whose rows are never shown, and metrics by which no item is right or wrong.
Atlas atlasOf(const LockedSweep& sweep, const ValueScope& population, Job& job);

} // namespace gatehouse::sweep
