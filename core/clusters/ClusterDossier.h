// A cluster study's part of the packet: its situations, and how the gate and the readers did in each round.
#pragma once

#include "core/io/Job.h"
#include "core/ledger/Study.h"
#include "core/study/Dossier.h"

namespace gatehouse::clusters {

/// `report` must be one that may be shown.
Dossier clusterDossier(const Study& study, const Report& report, Job& job);

} // namespace gatehouse::clusters
