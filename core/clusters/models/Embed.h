// Getting a study's missing vectors from an embedding model.
#pragma once

#include "core/clusters/plan/Plan.h"
#include "core/io/Job.h"
#include "core/ledger/Study.h"

namespace gatehouse::clusters {

/// The plan's vectors that name a model.
std::vector<VectorsSpec> embeddingsOf(const Plan& plan);

/// Writes each such file that is absent, for the plan as it is on disk, and says what it did. Each batch is on disk
/// before the next request, so a run that is stopped goes on from where it was. Never changes a file that exists.
Names embedItems(const Path& location, Job& job);

} // namespace gatehouse::clusters
