// Which rows of a large report a packet lists, and how it accounts for the rest.
#pragma once

#include "core/report/ReportText.h"

namespace gatehouse {

/// At most `most` rows, in the report's order. Those that are `needed` always stay. Then each outcome takes turns, so
/// that a rare one is seen: passers by their nearness to the pick, and the others by their nearness to a bar.
std::vector<const Row*> mostTellingRows(const Report& report, const Names& needed, std::size_t most);
/// How many rows have each outcome, and how many of those are among `shown`.
TextTable outcomesOf(const Report& report, const std::vector<const Row*>& shown);

} // namespace gatehouse
