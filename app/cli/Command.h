// What a command declares, and what it is handed when it runs.
#pragma once

#include "core/io/Job.h"
#include "core/ledger/Study.h"

#include <QCommandLineParser>

namespace gatehouse::cli {

enum class Exit { Done = 0, Refused = 1, CheckFailed = 2, NoPick = 3 };

/// How often an option is given.
enum class Times { AtMostOnce, Once, Any };

struct Option {
    std::string name;
    /// How the help spells its value; empty for a switch.
    std::string value;
    std::string help;
    Times times = Times::AtMostOnce;
};

/// With those that every command takes.
std::vector<Option> withCommonOptions(std::vector<Option> options);

class Call {
public:
    explicit Call(const QCommandLineParser& parser);

    /// "" if an optional argument was not given.
    std::string argument(int index) const { return parser_.positionalArguments().value(index).toStdString(); }
    /// That argument and all after it.
    Names argumentsFrom(int index) const;
    bool has(const char* option) const { return parser_.isSet(QString::fromUtf8(option)); }
    std::string value(const char* option) const { return parser_.value(QString::fromUtf8(option)).toStdString(); }
    Names values(const char* option) const;
    /// Refuses anything but a whole number in that range.
    std::uint64_t whole(const char* option, std::uint64_t fallback, std::uint64_t least, std::uint64_t most) const;
    Job& job() const { return job_; }

    /// The result on standard output: `json` under --json, otherwise `text`.
    void answer(const std::string& text, const Json& json) const;
    /// As `answer`, for text that programs read: it keeps its tabs unless a terminal shows it.
    void answerWithData(const std::string& text, const Json& json) const;

private:
    const QCommandLineParser& parser_;
    mutable Job job_;
};

struct Command {
    std::string name;
    /// Such as "DIR [ROW]"; those in brackets are optional, and a last one that ends in "..." may be repeated.
    std::string arguments;
    std::string summary;
    std::vector<Option> options;
    std::function<Exit(const Call&)> run;
};

/// On standard error, each with its severity.
void printProblems(const Problems& problems);
Json toJson(const Problems& problems);
/// A further line, if one of them can be mended.
std::string adviceOnMending(const Problems& problems, const std::string& study);

/// Every command, in the order of the help.
std::vector<Command> allCommands();
std::vector<Command> referenceCommands();
std::vector<Command> draftCommands();
std::vector<Command> studyCommands();
std::vector<Command> seriesCommands();
std::vector<Command> sweepCommands();
std::vector<Command> clusterRoundCommands();
std::vector<Command> clusterGateCommands();
std::vector<Command> reviewCommands();
std::vector<Command> scoreCommands();
std::vector<Command> compareCommands();

/// Runs a command line, and returns the exit status.
int dispatch(const QStringList& arguments);

// The declarations in words, for --help, refusals and the manual page.
constexpr const char* exitStatuses =
    "0 done, 1 refused or bad input, 2 a self-check or verification failed, 3 no pick under --require-pick.";

/// "--by NAME".
std::string spelling(const Option& option);
/// "freeze DIR --by NAME": what must be given.
std::string synopsisOf(const Command& command);
/// The whole line, with the other options in brackets.
std::string usageOf(const Command& command);
std::string helpFor(const Command& command);
std::string overviewOf(const std::vector<Command>& commands);

} // namespace gatehouse::cli
