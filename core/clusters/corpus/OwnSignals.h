// Signals that were measured elsewhere, read from tables of items or of clusters.
#pragma once

#include "core/clusters/corpus/Corpus.h"

namespace gatehouse::clusters {

OwnSignal readOwnSignal(const OwnSignalSpec& spec, const Plan& plan, const Items& items, Inputs& inputs);

} // namespace gatehouse::clusters
