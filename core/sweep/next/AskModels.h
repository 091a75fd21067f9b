// New exports in a plan with metrics, where each new column is a whole model.
#pragma once

#include "core/intake/next/NextDraft.h"
#include "core/sweep/plan/Plan.h"

namespace gatehouse::sweep {

/// As `likelyUse`, by the fields that the plan's metrics read.
std::string likelyUseOfOutputs(const Plan& plan, const TableSketch& table);
/// Adds a column, read as CURRENT's is, and a candidate for each new model in the file.
void askNewModels(const SurveyedFile& file, const std::string& nameInPlan, const Plan& plan, NextDraft& draft);

} // namespace gatehouse::sweep
