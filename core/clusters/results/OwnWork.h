// What a report makes of the owner's own work: tables of signals, and a round's note and predictions.
#pragma once

#include "core/clusters/results/RoundResult.h"

namespace gatehouse::clusters {

/// A table of clusters names rows, whose members change with their set. The first report pins the members, in the form
/// of `Shown::labelledMembers`. Refuses a row that there is not, and one that has other members now.
std::map<std::string, std::string> pinRowsOfSignals(LoadedStudy& loaded);

/// The round's note, and how each prediction fared on the values of `result`.
/// `clustersRead` gives the clusters behind a rule.
Names noteAndPredictions(const PostHoc& postHoc, const RoundSpec& round, const RoundResult& result,
                         const std::function<JudgedOn(const Gate&, const NameList&)>& clustersRead);

} // namespace gatehouse::clusters
