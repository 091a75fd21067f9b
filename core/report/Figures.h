// Writing a value so that it is not lost: a number that is not 0 never reads as 0.
#pragma once

#include <string>

namespace gatehouse {

/// As `fixed`; a value too small for those decimals gets an exponent, as in 3e-18.
std::string fixedFigure(double value, int decimals);
/// As `compact`, with the same exception.
std::string compactFigure(double value, int decimals = 6);
/// For programs: reads back as the same double, and has an exponent only if it is very small or large.
std::string exactFigure(double value);

} // namespace gatehouse
