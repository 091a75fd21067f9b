// What an owner must answer before ratifying a passer.
#pragma once

#include "core/sweep/brief/Brief.h"
#include "core/sweep/table/Measure.h"

namespace gatehouse::sweep {

/// A candidate and CURRENT, measured on the candidate's rows.
struct Pairing {
    Pairing(const LockedSweep& sweep, Candidate judged, const ValueNames& names, const Extras& extras, Job& job);

    /// Whether the candidate's gates read the population, or a slice of it.
    bool reads(const Population& population) const;

    Candidate candidate;
    const RowSet* rows = nullptr;
    Measured own;
    Measured current;
    /// By its gates; for the pick with an added step, by the pick's too.
    std::vector<ValueKey> read;
};

/// The row's own marks, and those that fall on whichever passer is chosen.
Names postHocIfRatified(const LockedSweep& sweep, const Row& passer);
std::vector<Caution> cautionsOn(const Brief& brief, const Row& passer, const Pairing& pair, const LockedSweep& sweep);

} // namespace gatehouse::sweep
