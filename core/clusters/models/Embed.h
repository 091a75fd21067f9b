// Getting a study's missing vectors from an embedding model.
#pragma once

#include "core/clusters/plan/Plan.h"
#include "core/io/Job.h"
#include "core/io/Matrix.h"
#include "core/ledger/Study.h"

namespace gatehouse::clusters {

/// The plan's vectors that name a model.
std::vector<VectorsSpec> embeddingsOf(const Plan& plan);

/// Writes each such file that is absent, for the plan as it is on disk, and says what it did. Each batch is on disk
/// before the next request, so a run that is stopped goes on from where it was. Never changes a file that exists.
Names embedItems(const Path& location, Job& job);

/// Unit vectors of further texts, from the server of the plan's "vectors". Refuses unless its model is still the one
/// that made the study's.
Matrix embedTexts(const Study& study, const Plan& plan, const Names& texts, Job& job);

} // namespace gatehouse::clusters
