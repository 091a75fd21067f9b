// Says when a round's files, or its hidden map, are not what the ledger records.
#pragma once

#include "core/clusters/history/History.h"

namespace gatehouse::clusters {

Problems auditRounds(const Study& study);
/// Signs that a round was drawn or unblinded, and the ledger cut back. Doing either again would erase them.
Problems unrecordedRoundFiles(const History& history);

} // namespace gatehouse::clusters
