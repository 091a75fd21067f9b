// Parses a command line, runs its command, and turns what that throws into messages and an exit status.
#include "app/cli/Command.h"
#include "core/io/Version.h"

#include <iostream>

namespace gatehouse::cli {
namespace {

void requireArguments(const Command& command, const QCommandLineParser& parser) {
    const QStringList places = QString::fromStdString(command.arguments).split(' ', Qt::SkipEmptyParts);
    const auto needed = std::ranges::count_if(places, [](const QString& place) { return !place.startsWith('['); });
    const auto given = parser.positionalArguments().size();
    if (given < needed || (given > places.size() && !command.arguments.ends_with("..."))) {
        throw Refusal(fmt::format("{}. Usage: {}",
                                  given < needed ? "An argument is missing" : "There are too many arguments",
                                  usageOf(command)));
    }
    for (const Option& option : withCommonOptions(command.options)) {
        const QString name = QString::fromStdString(option.name);
        if (option.times == Times::Once && !parser.isSet(name)) {
            throw Refusal(fmt::format("{} is missing. Usage: {}", spelling(option), usageOf(command)));
        }
        // Qt would take the last, which on a final ruling may not be the one that was meant.
        if (option.times != Times::Any && !option.value.empty() && parser.values(name).size() > 1) {
            throw Refusal(fmt::format("--{} is given more than once. Keep one.", option.name));
        }
    }
}

Exit runCommand(const Command& command, const QStringList& arguments) {
    QCommandLineParser parser;
    for (const Option& option : withCommonOptions(command.options)) {
        parser.addOption({QString::fromStdString(option.name), "", QString::fromStdString(option.value)});
    }
    parser.addOption(QCommandLineOption("h"));
    if (!parser.parse(arguments)) {
        throw Refusal(fmt::format("{} Usage: {}", parser.errorText().toStdString(), usageOf(command)));
    }
    if (parser.isSet("help") || parser.isSet("h")) {
        std::cout << helpFor(command);
        return Exit::Done;
    }
    requireArguments(command, parser);
    const Call call(parser);
    const Exit exit = command.run(call);
    for (const Job::Timing& timing : call.has("timings") ? call.job().timings() : std::vector<Job::Timing>{}) {
        std::cerr << fixed(timing.seconds, 3) << " s  " << timing.stage << '\n';
    }
    return exit;
}

Exit runLine(const QStringList& arguments) {
    const std::vector<Command> commands = allCommands();
    const std::string name = arguments.value(1).toStdString();
    if (name == "--version") {
        std::cout << "Gatehouse " << programVersion() << '\n';
        return Exit::Done;
    }
    if (name.empty() || name == "--help" || name == "-h" || name == "help") {
        const Command* topic = findNamed(commands, arguments.value(2).toStdString());
        (name.empty() ? std::cerr : std::cout) << (topic != nullptr ? helpFor(*topic) : overviewOf(commands));
        return name.empty() ? Exit::Refused : Exit::Done;
    }
    const Command* command = findNamed(commands, name);
    if (command == nullptr) {
        throw Refusal(fmt::format("There is no command {}.{} See gatehouse-cli --help.", inQuotes(name),
                                  suggestion(name, namesOf(commands))));
    }
    return runCommand(*command, arguments.mid(1));
}

} // namespace

std::vector<Command> allCommands() {
    std::vector<Command> commands;
    for (const auto group : {
             draftCommands,
             studyCommands,
             seriesCommands,
             sweepCommands,
             clusterRoundCommands,
             clusterGateCommands,
             reviewCommands,
             scoreCommands,
             compareCommands,
             referenceCommands,
         }) {
        std::ranges::move(group(), std::back_inserter(commands));
    }
    return commands;
}

int dispatch(const QStringList& arguments) {
    Problems problems;
    try {
        return static_cast<int>(runLine(arguments));
    } catch (...) {
        problems = problemsOfCurrentException();
    }
    printProblems(problems);
    if (arguments.contains("--json")) {
        std::cout << prettyJson({{"refused", true}, {"problems", toJson(problems)}});
    }
    return static_cast<int>(Exit::Refused);
}

} // namespace gatehouse::cli
