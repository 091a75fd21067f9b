// A candidate beside CURRENT: cell by cell, by their errors as shipped, and item by item.
#pragma once

#include "core/sweep/brief/Cautions.h"

namespace gatehouse::sweep {

/// Nothing unless both have the cell.
std::optional<CellPair> pairOn(const ValueKey& cell, const Values& own, const Values& other, const Plan& plan);
/// The cells in which `own` is worse, worst first; for metrics, in the plan's order of them.
std::vector<CellPair> worseCells(const Values& own, const Values& other, const std::vector<ValueKey>& cells,
                                 const Plan& plan);
/// A dearer model is dearer on every slice, which is not worth saying. The metric `atStake` keeps its slices.
void dropSlicesOfWorseWholes(std::vector<CellPair>& worse, const std::string& atStake, const Plan& plan);

std::vector<ShippedErrors> errorsAsShipped(const Pairing& pair, const std::string& cost);
/// The populations that the gates read come first.
std::vector<MetricChanges> changesOfItems(const LockedSweep& sweep, const Pairing& pair);
std::vector<Unanswered> unansweredIn(const Pairing& pair);

} // namespace gatehouse::sweep
