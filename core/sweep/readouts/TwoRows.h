// Any two rows of the table side by side on one population: every cell and error rate, and the rows that they part on.
#pragma once

#include "core/sweep/readouts/SubsetRows.h"

#include <set>

namespace gatehouse::sweep {

struct PairedLine {
    /// A cell, or an error rate as shipped.
    ValueKey key;
    /// "false alarms", or "even cost".
    std::string measure;
    /// "source=phone"; empty for the whole population.
    std::string slice;
    bool isRate = false;
    /// The one class that its rows are of, if the slice or the rate has only one.
    std::optional<bool> ofClass;
    double own = 0;
    double other = 0;
    /// Above 0 is better.
    double gain = 0;
    bool isResampled = false;
    /// Of the gain, with both on the same draws.
    std::optional<Interval> interval;
    /// The rows on which it does better than the other, and worse.
    std::uint32_t better = 0;
    std::uint32_t worse = 0;

    bool isBeyondNoise() const {
        return interval && holds(gain > 0 ? interval->p5 : -interval->p95, Operator::Above, 0) && gain != 0;
    }
};

struct TwoRows {
    std::string row;
    std::string against;
    std::string answer;
    /// How the intervals were drawn, and whatever else limits the comparison.
    std::string notes;
    /// The whole population's first, and then each slice's.
    std::vector<PairedLine> lines;

    /// Those that some slice has, in the order of the whole population's.
    Names measuresOfSlices() const;
    /// The whole population's lines, and then the slices' in this measure, the worst for `row` first.
    std::vector<const PairedLine*> linesBy(const std::string& measure) const;
    /// For the rows that a line counts, opened on the worse or on the better ones.
    RowQuery queryOf(const PairedLine& line, bool worseFirst) const;
};

/// Both are fitted and measured on the rows that both have. Refuses a population whose rows are never shown.
/// With `resampled`, only those subsets get intervals.
TwoRows twoRowsOn(const LockedSweep& sweep, const std::string& row, const std::string& against,
                  const ValueScope& population, const std::optional<std::set<ValueScope>>& resampled, Job& job);

} // namespace gatehouse::sweep
