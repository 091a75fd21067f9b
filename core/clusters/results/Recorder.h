// Writes down what a report that is being locked shows for the first time, and what it learned elsewhere.
#pragma once

#include "core/clusters/rounds/LoadedStudy.h"

namespace gatehouse::clusters {

class Recorder {
public:
    explicit Recorder(LoadedStudy& loaded) : loaded_(loaded) {}

    /// These two add to the study's memory at once, just what a recomputation will find there.
    void learn(Remembered more);
    void noteDisclosedLabels();
    /// Adds its files and what was learned to `computed`. `clusters` are those of the rows.
    Traced finish(const std::vector<const Cluster*>& clusters, const std::vector<Row>& rows, Computation& computed);

private:
    LoadedStudy& loaded_;
    Remembered learned_;
    Remembered labelled_;
};

/// The rules under which one of the study's own events locked its report, unless an earlier version did.
std::optional<RulesInForce> rulesRecordedBy(const History& history, const Event& event);
/// The clusters on the sheet that the pending event draws or takes in; none for any other event.
std::vector<Indexes> clustersOnPendingSheet(const LoadedStudy& loaded);

} // namespace gatehouse::clusters
