// Reads the populations' tables, each file once however many populations it lists.
#pragma once

#include "core/sweep/data/Populations.h"

namespace gatehouse::sweep {

/// A population while its table is read, before it has a place in the numbering.
struct Draft {
    Population population;
    Slicing strata;
    std::vector<std::uint8_t> positive;
    StringList ids;
};

struct DraftsOfSpec {
    /// Several if "by" cuts a cohort.
    std::vector<Draft> drafts;
    Problems faults;
};

/// One to each of the plan's populations.
std::vector<DraftsOfSpec> readPopulationTables(const Plan& plan, Inputs& inputs, Job& job);

} // namespace gatehouse::sweep
