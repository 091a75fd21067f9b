// With the corpus or its situations in hand, a reader could tell where a sheet's clusters come from. So whatever shows
// them waits while one is out.
#pragma once

#include "core/clusters/rounds/LoadedStudy.h"

namespace gatehouse::clusters {

/// For a sheet of this study, or of one that it follows; empty if there is none. Reads no input.
std::string whyTextsWait(const Study& study);
/// Also for a neighbour's sheet of these texts, which no report knows of if it was drawn later.
std::string whyTextsWait(const Basis& basis, const LoadedStudy& loaded);

} // namespace gatehouse::clusters
