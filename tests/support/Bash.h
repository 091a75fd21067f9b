// Runs scripts as a user's shell would.
#pragma once

#include "tests/support/Scratch.h"

namespace gatehouse::test {

/// In `folder`, with our programs on the path, up to the first failure. This thread's servers answer meanwhile.
CliResult runScript(const QString& script, const Path& folder);

} // namespace gatehouse::test
