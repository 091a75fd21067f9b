// A small sweep that has a Trade-offs page.
#pragma once

#include "tests/support/SmallSweep.h"

namespace gatehouse::test {

/// "good" has the least of every cost, so its gate also reads the error rates, where it is not always the best.
struct TradingSweep : SmallSweep {
    TradingSweep() {
        set("/gates/gain/rules/rates", R"(["fit.p_fa <= 1", "fit.p_miss <= 1", "hold.p_fa <= 1", "hold.p_miss <= 1"])");
    }
};

} // namespace gatehouse::test
