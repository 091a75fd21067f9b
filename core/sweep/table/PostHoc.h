// Marks whatever changed after numbers could have been seen, by comparing what each report showed.
#pragma once

#include "core/ledger/Ledger.h"
#include "core/sweep/data/Data.h"
#include "core/sweep/table/Decision.h"

namespace gatehouse::sweep {

/// Fingerprints of what this report shows: each candidate's definition and files, and the frame of the decision.
Json whatIsSeen(const Data& data, const Json& planJson, const Inputs& inputs, const std::vector<Row>& rows);

/// Compares `seen` with every earlier report's, so that a mark stays even if the change is undone.
void markPostHoc(const Json& seen, Events history, const Plan& plan, std::vector<Row>& rows, Decision& decision);

/// The scored rules of this study and its ancestors, for the next study to inherit: fingerprint → study title.
Json rulesSeen(Events history, const std::string& title);

} // namespace gatehouse::sweep
