// Which code computed a report. `cmake/Build.cmake` writes the definition.
#pragma once

namespace gatehouse {

/// The version with a hash of the core's sources, as in "0.3.0+5d41402abc". Builds from git share one version.
const char* programBuild();

} // namespace gatehouse
