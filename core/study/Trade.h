// Which two values of a report trade: no row is the best in both.
#pragma once

#include "core/report/TradeOffs.h"
#include "core/study/Kind.h"

namespace gatehouse {

struct Trade {
    std::string up;
    std::string across;
};

/// Whether any two do, among the report's columns and the values that the gates read.
bool hasTrade(const Kind& kind, const Report& report);
/// `preferred` if those trade. Otherwise the two that order the rows most differently, with a head start for the
/// report's own columns, and for the value on which the closest miss fails.
std::optional<Trade> clearestTrade(const Kind& kind, const Report& report, const Trade& preferred = {});

} // namespace gatehouse
