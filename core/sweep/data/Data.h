// A sweep's plan with everything that it names, loaded.
#pragma once

#include "core/sweep/data/Columns.h"

namespace gatehouse::sweep {

struct EvidenceFile {
    Values values;
    /// Why it gave no numbers.
    std::string trouble;
};

enum class HeldBackRows { Dropped, Kept };

/// Not copyable, since its parts point into its plan.
struct Data {
    /// Refuses faults in the populations. Held-back rows are always read, hashed and checked. Once they are dropped,
    /// nothing that is made from the data can show them: only the plan still names their populations.
    Data(Plan wholePlan, Inputs& inputs, Job& job, HeldBackRows heldBack = HeldBackRows::Dropped);
    Data(const Data&) = delete;
    Data& operator=(const Data&) = delete;

    const Column& column(std::string_view name) const { return *findNamed(columns, name); }
    void dropHeldBack();

    Plan plan;
    Populations populations;
    std::vector<Column> columns;
    std::map<std::string, EvidenceFile> evidence;
    /// How many rows each held-back population has.
    std::map<std::string, std::uint32_t> heldBackSizes;
};

/// Refuses a population that shares rows with the fit one, or a shown one that shares rows with a held-back one.
/// Notes the populations that only share ids.
void settleSharedIds(Data& data);

/// Faults each cohort that holds fit rows: under their ids, or under other ids with their very scores.
/// Loading does not do this, so that a report locked on such a cohort can still be looked into.
void faultCohortsOnFitRows(const Data& data, Document& plan);

} // namespace gatehouse::sweep
