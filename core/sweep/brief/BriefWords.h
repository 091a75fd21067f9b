// The brief in sentences, the same on the Ruling page, in the packet and on the command line.
#pragma once

#include "core/plots/Plot.h"
#include "core/report/ReportText.h"
#include "core/sweep/brief/Brief.h"

namespace gatehouse::sweep {

/// What the rows say, in a sentence or two.
std::string findingInWords(const Brief& brief);
/// "wild.even is 0.29 against CURRENT's 0.52: a gain of 0.23 (…)."
std::string gainInWords(const Gain& gain, int decimals);
std::string luckInWords(const Gain& gain);
/// What the gate allows on a cell that need only be held, and whether the interval stays within it.
std::string allowanceInWords(const Gain& held, int decimals);
/// "Gain on wild, in least even cost".
std::string gainTitle(const Gain& gain);
/// Below 0 for a loss.
std::string gainFigure(const Gain& gain, int decimals);
/// Green only for a gain that is no luck, or a cell that is surely held.
Ink inkOfGain(const Gain& gain);
/// "It costs 0.29, and CURRENT 0.52", and the gain's interval.
std::string comparisonInWords(const Gain& gain, int decimals);
std::string luckFigure(const Gain& gain);
/// "1,500".
std::string countInWords(std::uint32_t count);
/// "24 of 1,500 (1.6%)", or a dash for none of none.
std::string errorsInWords(std::uint32_t errors, std::uint32_t of);
std::string worseInWords(const Brief& brief);
/// These three are empty if there is nothing to say.
std::string runnerUpInWords(const Brief& brief);
std::string unansweredInWords(const Brief& brief);
std::string returnInWords(const Brief& brief);
/// "the current rule", or "the current model".
std::string currentInWords(const Report& report);
/// "Held-back rows: not read yet", and so on. The brief must have such rows.
std::string heldBackTitle(const Brief& brief);
/// What confirming means and that it happens once, or else its outcome.
std::string heldBackInWords(const Brief& brief);
/// After the read, each rule of the gates that confirm, with its comparisons; before it, the warnings.
Names heldBackLines(const Brief& brief);
/// With a capital letter.
std::string asASentence(const std::string& words);
/// "May be luck: its luck on …".
std::string cautionInWords(const Caution& caution);

/// Both rules, the gain, its luck, where it is worse and the runner-up, each under its label.
std::vector<std::pair<std::string, std::string>> factsOf(const Brief& brief);

std::string briefForTerminal(const Brief& brief);

} // namespace gatehouse::sweep
