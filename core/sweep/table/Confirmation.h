// The pick on the held-back rows: what can be said before they are read, and the one measurement there.
#pragma once

#include "core/study/Kind.h"
#include "core/sweep/data/Data.h"
#include "core/sweep/data/HeldBackRead.h"

namespace gatehouse::sweep {

struct Confirmation {
    std::string candidate;
    bool passed = false;
    /// Whether CURRENT's scores on those rows had been shown before, here or elsewhere.
    bool seenBefore = false;

    void jsonFields(auto& field) {
        field("candidate", candidate);
        field("passed", passed);
        field("seen_before", seenBefore);
    }
};

/// What a report says of its held-back rows.
struct HeldBack {
    Names populations;
    /// Why reading them for the pick would be sure to fail; empty if it would not.
    std::string obstacle;
    /// Nothing until they have been read.
    std::optional<Confirmation> confirmation;

    bool awaitsRead(const Report& report) const { return !confirmation && report.pick() != nullptr; }
    /// "the held-back rows of final".
    std::string inWords() const { return "the held-back rows of " + joined(populations, " and "); }

    void jsonFields(auto& field) {
        field("populations", populations);
        field.ifAny("reason", obstacle);
        field.ifAny("confirmation", confirmation);
    }
};

/// What could waste the read. It depends on no label and no score there, only on which rows have one.
Problems heldBackWarnings(const Data& shown);

/// Says in the report that the rows are unread.
HeldBack noteUnreadRows(const Data& shown, Report& report);
/// Adds CURRENT's and the pick's values there to the report, and the outcome to its decision.
HeldBack confirmPick(const HeldBackRead& read, const Basis& basis, Computation& result, Job& job);

} // namespace gatehouse::sweep
