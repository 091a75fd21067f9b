// What a candidate is there for, as its gates and the decision tell: a gain, or a saving at no more than a small loss.
#pragma once

#include "core/report/Report.h"
#include "core/sweep/table/ValueNames.h"

namespace gatehouse::sweep {

struct Aim {
    /// A cell that it need only hold, such as a cheaper model's accuracy.
    struct Held {
        ValueKey cell;
        double allowedLoss = 0;

        bool operator==(const Held&) const = default;
    };

    /// The deciding cell. It is the held one if the saving was measured elsewhere.
    ValueKey cell;
    std::optional<Held> held;

    const ValueKey& atStake() const { return held ? held->cell : cell; }
    bool operator==(const Aim&) const = default;
};

Aim aimOf(const Row& row, const ValueNames& names, const Data& data);
/// The largest gain that the row's gates demand on the cell; 0 if they demand none.
double gainDemanded(const Row& row, const ValueKey& cell, const Plan& plan);
/// The checks of its deciding gates on numbers that were measured elsewhere.
std::vector<const Check*> checksOnEvidence(const Row& row);

} // namespace gatehouse::sweep
