// A small sweep with held-back rows.
#pragma once

#include "tests/support/SmallSweep.h"

namespace gatehouse::test {

/// Adds the held-back population "final", whose ids start with "sealed", and the gate "holds" that confirms on it.
/// "good" is the pick, and "weaker" passes too.
class HeldBackSweep : public SmallSweep {
public:
    explicit HeldBackSweep(int rowsPerSet = 120);

    /// Gives the held-back rows new labels and scores. "good" holds up there if column c is strong.
    void drawHeldBack(std::uint64_t seed, double strengthOfC);
    Report confirm(const std::string& by = "Owner") const;
    /// How many reads the ledger records.
    std::size_t reads() const;
};

} // namespace gatehouse::test
