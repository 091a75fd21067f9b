// The options with which commands that have no plan say how their tables are read.
#pragma once

#include "app/cli/Command.h"
#include "core/data/TableSpec.h"

namespace gatehouse::cli {

/// Adds those that `idRulesOf` and `tableOptionsOf` read, and --by-row.
std::vector<Option> withReadingOptions(std::vector<Option> options);
/// Only those that `tableOptionsOf` reads.
std::vector<Option> withTableOptions(std::vector<Option> options);

IdRules idRulesOf(const Call& call);
TableOptions tableOptionsOf(const Call& call);

} // namespace gatehouse::cli
