// What a sweep's report shows, for the record, and which of its rows are post hoc.
#pragma once

#include "core/ledger/Study.h"
#include "core/seen/Seen.h"
#include "core/sweep/table/Recall.h"

namespace gatehouse::sweep {

/// What a sweep hands to the one that follows it.
struct Inherited {
    ShownIn rules;

    void jsonFields(auto& field) { field("rules", rules); }
};

Seen whatIsSeen(const Data& data, const Recall& recall, const Basis& basis, const std::vector<Row>& rows);
/// What the report that this event locked showed; nothing for any other event.
std::optional<Seen> seenAt(const Study& study, const Event& event);
Memory memoryOf(const Study& study, Events history);

/// Sets the marks of the report's rows and of its decision.
void markPostHoc(const Seen& seen, const Memory& memory, const Plan& plan, Report& report);

} // namespace gatehouse::sweep
