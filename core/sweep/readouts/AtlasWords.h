// What an error atlas comes to, in sentences.
#pragma once

#include "core/sweep/readouts/Atlas.h"

namespace gatehouse::sweep {

/// What adding a column's calls to CURRENT's would do: to the first cost as shipped, or without both classes to the
/// number of errors. For items, what taking the model instead would do. Under 0 is better.
double changeInCost(const Atlas& atlas, const AtlasColumn& column, const Plan& plan);

/// `rows` are all that the atlas is made of.
std::string atlasInWords(const Atlas& atlas, const std::vector<ListedRow>& rows, const Population& population,
                         const Plan& plan);

} // namespace gatehouse::sweep
