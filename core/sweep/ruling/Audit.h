// What `verify` checks about a ruling, beyond the locks.
#pragma once

#include "core/ledger/Study.h"

namespace gatehouse::sweep {

/// About a review.json that the ledger has no line for.
Problems auditReviewFile(const Study& study);
/// A warning if reports that another clone locked before the ruling make the ratified pick post hoc.
Problems auditJoinedRuling(const Study& study);

} // namespace gatehouse::sweep
