// The commands' declarations in words.
#include "app/cli/Command.h"
#include "core/report/ReportText.h"

namespace gatehouse::cli {

std::string spelling(const Option& option) {
    return "--" + option.name + (option.value.empty() ? "" : " " + option.value);
}

std::string synopsisOf(const Command& command) {
    std::string synopsis = command.name + (command.arguments.empty() ? "" : " " + command.arguments);
    for (const Option& option : command.options) {
        synopsis += option.times == Times::Once ? " " + spelling(option) : "";
    }
    return synopsis;
}

std::string usageOf(const Command& command) {
    std::string usage = "gatehouse-cli " + synopsisOf(command);
    for (const Option& option : command.options) {
        usage += option.times == Times::Once ? "" : " [" + spelling(option) + "]";
    }
    return usage;
}

std::string helpFor(const Command& command) {
    TextTable table{.numeric = {false, false}};
    for (const Option& option : withCommonOptions(command.options)) {
        table.lines.push_back({"  " + spelling(option), option.help});
    }
    return fmt::format("Usage: {}\n\n{}\n\n{}", usageOf(command), command.summary, table.aligned());
}

std::string overviewOf(const std::vector<Command>& commands) {
    TextTable table{.numeric = {false, false}};
    for (const Command& command : commands) {
        table.lines.push_back({"  " + command.name + " " + command.arguments, command.summary});
    }
    return fmt::format("Usage: gatehouse-cli COMMAND …\n\n{}\nCOMMAND --help shows its options. Exit status: {}\n",
                       table.aligned(), exitStatuses);
}

} // namespace gatehouse::cli
