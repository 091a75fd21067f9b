// Notices when the items were sorted and a file that follows their order was not, or the reverse.
#pragma once

#include "core/clusters/sets/Sets.h"

namespace gatehouse::clusters {

/// Adds a fault for each file that holds what it held at an earlier report, but now gives it to other texts. Returns
/// the pairings that the history lacks.
std::vector<Pairing> checkPairings(const Plan& plan, const History& history, const Corpus& corpus,
                                   const FileSets& files, const Inputs& inputs, Document& document);

/// Notes in the study which texts those vectors were made from, since no report can tell until there is one.
void noteTextsEmbedded(const Path& study, const Path& vectors, const Names& texts);

} // namespace gatehouse::clusters
