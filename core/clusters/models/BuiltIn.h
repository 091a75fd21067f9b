// The embedding model that needs no server. It goes by wording, in any language, and knows nothing of meaning.
#pragma once

#include "core/io/Job.h"
#include "core/io/Matrix.h"
#include "core/io/Text.h"

namespace gatehouse::clusters {

/// A row of length 1 for each text, in a space that is made from these texts alone. Starts a stage of `job`.
Matrix builtInVectors(const Names& texts, Job& job);

/// The rows of `corpus` and then of `others`, all in the corpus's space. Each is shorter than 1 by as much of its text
/// as that space lacks, so a text that shares only common words with the corpus is near to nothing.
Matrix builtInProjections(const Names& corpus, const Names& others, Job& job);

} // namespace gatehouse::clusters
