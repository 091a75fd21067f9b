// What `check` can tell of a sweep's verdicts without showing a result.
#pragma once

#include "core/sweep/data/Data.h"

namespace gatehouse::sweep {

/// What will keep rows from being judged.
Problems warningsAbout(const Data& data);

} // namespace gatehouse::sweep
