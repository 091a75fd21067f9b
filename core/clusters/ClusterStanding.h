// What History says of a cluster study. It counts labels, and names no cluster, set or label.
#pragma once

#include "core/ledger/Study.h"
#include "core/study/Standing.h"

namespace gatehouse::clusters {

void tellClusterStanding(const Study& study, Standing& standing);

} // namespace gatehouse::clusters
