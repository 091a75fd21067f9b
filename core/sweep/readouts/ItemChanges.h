// What one model makes better and worse than another, item by item.
#pragma once

#include "core/sweep/readouts/LockedSweep.h"

namespace gatehouse::sweep {

struct ItemChange {
    /// In the numbering of all populations.
    std::uint32_t row = 0;
    /// Each model's figure for the item: 1 for a right class, an absolute error, a count of wrong words, or the field.
    double own = 0;
    double baseline = 0;
    /// Above 0 is better.
    double gain = 0;
};

struct ItemChanges {
    const ItemMetric* metric = nullptr;
    /// Every figure is 0 or 1, so that items are fixed and broken, and not only improved and worsened.
    bool isRightOrWrong = false;
    /// Those that both models answered, in the population's order.
    std::vector<ItemChange> items;
    std::size_t better = 0;
    std::size_t worse = 0;

    bool isWrong(double figure) const { return isRightOrWrong && (figure == 1) != metric->higherIsBetter; }
};

/// A row against another, or else its baseline, on one cell of a plan with metrics. Refuses a cell that is unknown or
/// held back.
ItemChanges itemChangesOf(const LockedSweep& sweep, const std::string& row, const ValueKey& cell,
                          const std::string& against = "");
/// "fixes 312 items and breaks 87, of 1,319", or "improves 180 items and worsens 132, of 312".
std::string changesInWords(const ItemChanges& changes);
/// What an item's figure is: "word errors", "absolute error", or the metric's name.
std::string figureInWords(const ItemMetric& metric);

} // namespace gatehouse::sweep
