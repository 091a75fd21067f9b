// What a new export is likely to be, from its name and shape beside the plan.
#pragma once

#include "core/intake/next/NextDraft.h"
#include "core/sweep/plan/Plan.h"

namespace gatehouse::sweep {

/// Each file of rows or scores.
std::vector<PlanInput> filesOfPlan(const Plan& plan);
/// Each column's file or pattern.
std::vector<PlanInput> mainFilesOfColumns(const Plan& plan);
/// One of those, or `asNewColumn`; empty if it cannot be told.
std::string likelyUse(const Plan& plan, const TableSketch& table);
/// The file's stem, or its folder's name where the stem says nothing.
std::string detectorNameIn(const std::string& file);
/// Of score files whose names differ only in a population's, the first stands for all. Its table's file is their
/// pattern.
std::vector<SurveyedFile> groupedByPattern(std::vector<SurveyedFile> files, const Plan& plan);

} // namespace gatehouse::sweep
