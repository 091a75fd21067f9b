// Very small chances, as natural logarithms. A search of 50,000 slices needs more digits than drawing could give.
#pragma once

#include <cstddef>
#include <span>

namespace gatehouse {

/// That `drawn` of `rows`, of which `marked` are marked, hold at least `hits` marked ones: Fisher's exact test.
/// Meant for more hits than expected.
double logChanceOfHits(std::size_t hits, std::size_t drawn, std::size_t marked, std::size_t rows);

/// That `terms`, each with a random sign, and normal noise of variance `noise`, sum to at least `sum`. A saddlepoint
/// approximation that allows for the steps between possible sums.
double logChanceOfFlips(std::span<const double> terms, double noise, double sum);

/// How many standard deviations a normal variable exceeds with this chance.
double deviationsOfChance(double chance);

} // namespace gatehouse
