#include "app/cli/Command.h"

#include "core/report/ReportText.h"

#include <unistd.h>

#include <iostream>

namespace gatehouse::cli {
namespace {

const char* severityName(Severity severity) {
    return severity == Severity::Error ? "error" : (severity == Severity::Warning ? "warning" : "note");
}

// Progress is one line that rewrites itself, and only where a person is watching.
void showOnProgressLine(const std::string& text) {
    static const bool watched = ::isatty(STDERR_FILENO) != 0;
    if (watched) {
        std::cerr << "\r\033[K" + terminalText(text);
    }
}

void showProgress(const std::string& stage, std::size_t done, std::size_t total) {
    showOnProgressLine(stage + (total > 1 ? " " + std::to_string(done) + "/" + std::to_string(total) : ""));
}

constexpr std::uint64_t mostThreads = 1024;

} // namespace

std::vector<Option> withCommonOptions(std::vector<Option> options) {
    options.insert(options.end(), {{"json", "", "Print the result as JSON."},
                                   {"threads", "N", "Use this many threads; by default, one to a core."},
                                   {"timings", "", "Print how long each stage took."},
                                   {"help", "", "Show this help."}});
    return options;
}

Call::Call(const QCommandLineParser& parser)
    : parser_(parser), job_(static_cast<unsigned>(whole("threads", 0, 1, mostThreads)), showProgress) {}

Names Call::argumentsFrom(int index) const {
    Names found;
    for (const QString& text : parser_.positionalArguments().mid(index)) {
        found.push_back(text.toStdString());
    }
    return found;
}

Names Call::values(const char* option) const {
    Names found;
    for (const QString& value : parser_.values(QString::fromUtf8(option))) {
        found.push_back(value.toStdString());
    }
    return found;
}

std::uint64_t Call::whole(const char* option, std::uint64_t fallback, std::uint64_t least, std::uint64_t most) const {
    if (!has(option)) {
        return fallback;
    }
    bool parsed = false;
    const std::uint64_t number = QString::fromStdString(value(option)).toULongLong(&parsed);
    if (!parsed || number < least || number > most) {
        throw Refusal(fmt::format("--{} needs a whole number from {} to {}, not {}.", option, least, most,
                                  inQuotes(value(option))));
    }
    return number;
}

void Call::answer(const std::string& text, const Json& json) const {
    showOnProgressLine("");
    std::cout << (has("json") ? prettyJson(json)
                              : terminalText(text) + (text.empty() || text.ends_with('\n') ? "" : "\n"));
}

void Call::answerWithData(const std::string& text, const Json& json) const {
    if (has("json") || ::isatty(STDOUT_FILENO) != 0) {
        answer(text, json);
    } else if (!(std::cout << text << std::flush)) {
        throw Refusal("The result could not be written whole. Check the disk.");
    }
}

void printProblems(const Problems& problems) {
    showOnProgressLine("");
    for (const Problem& problem : problems) {
        std::cerr << severityName(problem.severity) << ": " << terminalText(problem.text()) << '\n';
    }
}

Json toJson(const Problems& problems) {
    Json list = Json::array();
    for (const Problem& problem : problems) {
        list.push_back({{"severity", severityName(problem.severity)},
                        {"file", problem.file},
                        {"line", problem.line},
                        {"key", problem.key},
                        {"message", problem.message}});
    }
    return list;
}

} // namespace gatehouse::cli
