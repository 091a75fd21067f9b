// Joins the ledgers of two clones that both went on from one study. No line is changed or dropped.
#pragma once

#include "core/study/Kind.h"

namespace gatehouse {

/// Takes both sides of a merge conflict in ledger.jsonl, and the lines of `otherLedger` if that is not empty. Refuses
/// two rulings, what the kind allows only once, and a side whose kept copies are absent.
Event joinLedgers(const Kind& kind, const Path& location, const Path& otherLedger, const std::string& by);

} // namespace gatehouse
