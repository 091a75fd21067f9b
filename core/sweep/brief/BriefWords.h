// The brief in sentences, the same on the Ruling page, in the packet and on the command line.
#pragma once

#include "core/sweep/brief/Brief.h"

namespace gatehouse::sweep {

/// What the rows say, in a sentence or two.
std::string findingInWords(const Brief& brief);
/// "On wild.even it costs 0.29 against 0.52: a gain of 0.23 (0.18 to 0.28, by speaker)."
std::string gainInWords(const Gain& gain, int decimals);
std::string luckInWords(const Gain& gain);
/// "24 of 1,500 (1.6%)", or a dash for none of none.
std::string errorsInWords(std::uint32_t errors, std::uint32_t of);
std::string worseInWords(const Brief& brief);
/// Empty if there is none.
std::string runnerUpInWords(const Brief& brief);
/// "May be luck: its luck on …".
std::string cautionInWords(const Caution& caution);

std::string briefForTerminal(const Brief& brief);

} // namespace gatehouse::sweep
