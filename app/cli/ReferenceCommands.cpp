// The manual page and shell completion, written from the commands' own declarations.
#include "app/cli/Command.h"
#include "core/catalog/Kinds.h"
#include "core/io/Version.h"

namespace gatehouse::cli {
namespace {

std::string roff(const std::string& text) {
    return "\\&" + replacedAll(replacedAll(text, "\\", "\\e"), "-", "\\-") + "\n";
}

std::string roffOptions(const std::vector<Option>& options) {
    std::string text;
    for (const Option& option : options) {
        text += fmt::format(".TP\n{}{}", roff(spelling(option)), roff(option.help));
    }
    return text;
}

constexpr const char* manualPage = R"(.TH GATEHOUSE 1 "" "Gatehouse @VERSION@"
.SH NAME
gatehouse, gatehouse\-cli \- decisions that a person takes on evidence
.SH SYNOPSIS
.B gatehouse
[STUDY | PACKAGE.zip | SHEET.zip]
.br
.B gatehouse\-cli
COMMAND [OPTIONS]
.SH DESCRIPTION
A study is a folder with a plan.json.
Its plan is frozen, its report is locked, and then a person rules.
.B gatehouse
opens the window, whose Help menu holds the full manual.
.SH COMMANDS
@COMMANDS@.SH OPTIONS
Every command takes these.
@OPTIONS@.SH EXIT STATUS
@STATUSES@)";

constexpr const char* completionScript = R"script(_gatehouse_cli() {
  local typed=${COMP_WORDS[COMP_CWORD]} words=
  if ((COMP_CWORD == 1)); then
    words='@COMMANDS@ --help --version'
  elif [[ $typed == -* ]]; then
    case ${COMP_WORDS[1]} in
@OPTIONS@    esac
  elif [[ $COMP_CWORD == 2 && ${COMP_WORDS[1]} == example ]]; then
    words='@EXAMPLES@'
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}
complete -o default -F _gatehouse_cli gatehouse-cli
)script";

Exit answerFilledIn(const Call& call, std::string text, const std::map<std::string, std::string>& blanks) {
    for (const auto& [blank, content] : blanks) {
        text = replacedAll(text, blank, content);
    }
    call.answer(text, {{"text", text}});
    return Exit::Done;
}

Exit manualCommand(const Call& call) {
    std::string commands;
    for (const Command& command : allCommands()) {
        commands +=
            fmt::format(".SS\n{}{}{}", roff(synopsisOf(command)), roff(command.summary), roffOptions(command.options));
    }
    return answerFilledIn(call, manualPage,
                          {{"@VERSION@", programVersion()},
                           {"@COMMANDS@", commands},
                           {"@OPTIONS@", roffOptions(withCommonOptions({}))},
                           {"@STATUSES@", roff(exitStatuses)}});
}

Exit completionCommand(const Call& call) {
    std::string cases;
    for (const Command& command : allCommands()) {
        cases += fmt::format("    {}) words='--{}' ;;\n", command.name,
                             joined(namesOf(withCommonOptions(command.options)), " --"));
    }
    return answerFilledIn(call, completionScript,
                          {{"@COMMANDS@", joined(namesOf(allCommands()), " ")},
                           {"@OPTIONS@", cases},
                           {"@EXAMPLES@", joined(namesOf(allExamples()), " ")}});
}

} // namespace

std::vector<Command> referenceCommands() {
    return {{"manual", "", "Print the manual page, for man.", {}, manualCommand},
            {"completion", "", "Print completion for bash.", {}, completionCommand}};
}

} // namespace gatehouse::cli
