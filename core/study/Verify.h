// Whether a study is still what its ledger says. Errors are broken locks; warnings ask for a run; notes are harmless.
#pragma once

#include "core/study/Kind.h"

namespace gatehouse {

/// Checks the chain, the kept copies and the outputs by their hashes, and whatever the kind audits.
Problems checkOwnFiles(const Kind& kind, const Study& study);

using TakeInput = std::function<void(const std::string& name, std::string_view bytes)>;

/// Reads each of the report's inputs once, and refuses at the first that is absent or changed and has no kept copy.
void readLockedInputs(const Study& study, const Report& report, const TakeInput& take);

/// As `checkOwnFiles`, but checks the inputs too, and recomputes a report that a correction may have changed. A caller
/// that has parsed the locked report may pass it.
Problems checkLocks(const Kind& kind, const Study& study, Job& job, const Report* report = nullptr);
/// As `checkLocks`, and recomputes the report with the history that it had.
Problems verify(const Kind& kind, const Study& study, Job& job);
/// The files whose change `checkLocks` would notice.
std::vector<Path> lockedPaths(const Study& study, const Report* report);

} // namespace gatehouse
