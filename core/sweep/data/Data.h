// A sweep's plan with everything that it names, loaded.
#pragma once

#include "core/sweep/data/Columns.h"

namespace gatehouse::sweep {

struct EvidenceFile {
    Values values;
    /// Why it gave no numbers.
    std::string trouble;
};

/// Not copyable, since its parts point into its plan.
struct Data {
    /// Refuses faults in the populations.
    Data(Plan wholePlan, Inputs& inputs, Job& job);
    Data(const Data&) = delete;
    Data& operator=(const Data&) = delete;

    const Column& column(std::string_view name) const { return *findNamed(columns, name); }

    Plan plan;
    Populations populations;
    std::vector<Column> columns;
    std::map<std::string, EvidenceFile> evidence;
};

/// Faults each cohort that holds fit rows: under their ids, or under other ids with their very scores.
/// Loading does not do this, so that a report locked on such a cohort can still be looked into.
void faultCohortsOnFitRows(const Data& data, Document& plan);

} // namespace gatehouse::sweep
