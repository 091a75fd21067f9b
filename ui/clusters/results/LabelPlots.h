// The charts that are drawn from a round's labels.
#pragma once

#include "core/clusters/results/RoundResult.h"
#include "core/clusters/tuning/Tuned.h"
#include "core/plots/Plot.h"

namespace gatehouse::ui {

/// A mark's key is its cluster's row.
Plot signalByLabel(const clusters::RoundResult& result, const std::string& signal);
/// A leader's key is its rank from 0, as is `chosen`.
Plot precisionAgainstRecall(const clusters::Tuned& tuned, const clusters::Objective& objective, int chosen);

} // namespace gatehouse::ui
