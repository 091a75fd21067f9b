// The built-in sweeps, of invented detectors and of invented models, generated from a seed.
#pragma once

#include "core/io/Files.h"

namespace gatehouse::sweep {

void writeSweepExample(const Path& folder);
void writeModelsExample(const Path& folder);

} // namespace gatehouse::sweep
