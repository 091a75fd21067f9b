// Whether some rows of a sample have higher or lower numbers than the rest.
#pragma once

#include "core/stats/Order.h"

#include <optional>

namespace gatehouse {

struct Contrast {
    /// Medians, of the marked rows and of all; means where the medians are equal, as they often are for a flag.
    double marked = 0;
    double all = 0;
    bool isOfMeans = false;
    /// The chance that a marked row has a higher number than an unmarked one, ties counting half.
    double chanceHigher = 0.5;
    /// How often marks that have nothing to do with the numbers would look so different, either way.
    double luck = 1;
};

/// Rows whose number is NaN are left out. Those of one group may be alike; without `groups`, each is its own.
/// Nothing unless some rows are marked, some are not, and their numbers vary.
std::optional<Contrast> contrastOf(std::span<const double> numbers, std::span<const std::uint8_t> marked,
                                   std::span<const std::uint32_t> groups);

} // namespace gatehouse
