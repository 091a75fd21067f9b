// The commands' declarations in words, for --help, refusals and the manual page.
#pragma once

#include "app/cli/Command.h"

namespace gatehouse::cli {

constexpr const char* exitStatuses = "0 done, 1 refused or bad input, 2 a self-check or verification failed.";

/// "--by NAME".
std::string spelling(const Option& option);
/// "freeze DIR --by NAME": what must be given.
std::string synopsisOf(const Command& command);
/// The whole line, with the other options in brackets.
std::string usageOf(const Command& command);
std::string helpFor(const Command& command);
std::string overviewOf(const std::vector<Command>& commands);

} // namespace gatehouse::cli
