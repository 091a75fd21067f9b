// A sweep's part of the packet: the brief, what was measured on what, and the charts.
#pragma once

#include "core/study/Dossier.h"
#include "core/study/Kind.h"

namespace gatehouse::sweep {

/// As `Kind::dossierOf`.
Dossier sweepDossier(const Study& study, const Report& report, const std::string& wanted, bool locksHold, Job& job);

} // namespace gatehouse::sweep
