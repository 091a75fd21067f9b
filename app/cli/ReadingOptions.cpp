#include "app/cli/ReadingOptions.h"

namespace gatehouse::cli {

std::vector<Option> withReadingOptions(std::vector<Option> options) {
    options.insert(options.end(),
                   {{"id-field", "NAME[,NAME]", "The id's field or fields; repeat it if the files differ.", Times::Any},
                    {"by-row", "", "Pair the files by the order of their rows, without ids."},
                    {"strip-prefix", "TEXT", "Remove this from the start of ids. May be repeated.", Times::Any},
                    {"strip-suffix", "TEXT", "Remove this from the end of ids. May be repeated.", Times::Any},
                    {"replace-in-ids", "OLD=NEW", "Replace this wherever ids have it. May be repeated.", Times::Any}});
    return withTableOptions(std::move(options));
}

std::vector<Option> withTableOptions(std::vector<Option> options) {
    options.insert(options.end(),
                   {{"encoding", "NAME", "The encoding of text that is not UTF-8, such as windows-1252."},
                    {"sheet", "NAME", "The sheet to read of a workbook."},
                    {"list", "PATH", "The list of objects to read of a JSON file."}});
    return options;
}

IdRules idRulesOf(const Call& call) {
    IdRules rules{call.values("strip-prefix"), call.values("strip-suffix")};
    for (const std::string& option : call.values("replace-in-ids")) {
        const std::size_t sign = option.find('=');
        if (sign == 0 || sign == std::string::npos) {
            throw Refusal(fmt::format("--replace-in-ids takes OLD=NEW, not {}.", inQuotes(option)));
        }
        rules.replacements.emplace_back(option.substr(0, sign), option.substr(sign + 1));
    }
    return rules;
}

TableOptions tableOptionsOf(const Call& call) {
    return {call.value("encoding"), call.value("sheet"), call.value("list")};
}

} // namespace gatehouse::cli
