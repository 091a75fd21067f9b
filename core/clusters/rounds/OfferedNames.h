// The names that a new sheet offers its readers.
#pragma once

#include "core/clusters/rounds/LoadedStudy.h"

namespace gatehouse::clusters {

/// Those of earlier rounds, and of labels made elsewhere. Never a model's, nor one that was given to a sealed cluster,
/// which would hand a reader the answer.
Names offeredNames(LoadedStudy& loaded);

} // namespace gatehouse::clusters
