// New Study's interview, with the answers as options.
#include "app/cli/Command.h"
#include "core/catalog/Kinds.h"
#include "core/intake/assistant/Assistant.h"

#include <cctype>

namespace gatehouse::cli {
namespace {

/// Each answers the question whose key is its name.
const std::vector<Option>& answerOptions() {
    static const std::vector<Option> options{
        {"current", "NAME", "The model or detector in use today."},
        {"metric", "NAME", "What models are judged by."},
        {"higher", "LABEL", "The class that a higher score means."},
        {"fit", "DATASET", "The dataset that ranks and thresholds are fitted on."},
        {"main", "DATASET", "The dataset on which a candidate must gain."},
        {"hold-back", "DATASET", "A dataset to confirm the pick on, or 'a share' of the main one."},
        {"leave-out", "A,B", "Datasets that take no part."},
        {"encoding", "NAME", "Of the files that are not UTF-8."},
        {"kind", "KIND", "sweep, clusters or features, if the files mislead."},
        {"title", "TEXT", "The study's title."}};
    return options;
}

/// Quoted only if a shell would need it.
std::string asArgument(const std::string& text) {
    const auto isPlain = [](unsigned char c) {
        return std::isalnum(c) != 0 || std::string_view("_-.,:/=").find(static_cast<char>(c)) != std::string_view::npos;
    };
    return std::ranges::all_of(text, isPlain) ? text : shellWord(text);
}

std::string optionFor(const Question& question) {
    return findNamed(answerOptions(), question.key) != nullptr ? "--" + question.key + " "
                                                               : "--answer " + asArgument(question.key) + "=";
}

Names choicesOf(const Question& question) {
    Names choices;
    for (const Offer& offer : question.offers) {
        const std::string value = asArgument(offer.value.empty() ? noneOffer : offer.value);
        choices.push_back(offer.label == offer.value || offer.label.starts_with(offer.value + ":")
                              ? asArgument(offer.value)
                              : fmt::format("{} ({})", value, offer.label));
    }
    return choices;
}

/// Which option answers it, and with what.
std::string howToAnswer(const Question& question) {
    using Type = Question::Type;
    constexpr std::size_t mostListed = 30;
    const std::string choices = listed(choicesOf(question), mostListed);
    if (question.type == Type::Text) {
        return fmt::format("Give {}TEXT.", optionFor(question));
    }
    if (question.offers.empty()) {
        return "";
    }
    if (question.type == Type::Choice) {
        return fmt::format("Give {}CHOICE, one of: {}", optionFor(question), choices);
    }
    return fmt::format("Give {}{}, from: {}", optionFor(question), question.type == Type::Ticks ? "A,B" : "A=0.7,B=0.3",
                       choices);
}

Answers answersOf(const Call& call) {
    Answers answers;
    for (const Option& option : answerOptions()) {
        if (call.has(option.name.c_str())) {
            answers[option.name] = call.value(option.name.c_str());
        }
    }
    for (const std::string& pair : call.values("answer")) {
        // A key may be FILE:WHAT, and both a file's name and a value may hold "=".
        const std::size_t colon = pair.starts_with("prefixes=") ? std::string::npos : pair.rfind(':', pair.rfind('='));
        const std::size_t sign = pair.find('=', colon == std::string::npos ? 0 : colon);
        if (sign == std::string::npos) {
            throw Refusal(fmt::format("--answer needs KEY=VALUE, not {}. --list shows the keys.", inQuotes(pair)));
        }
        if (!answers.emplace(pair.substr(0, sign), pair.substr(sign + 1)).second || pair.starts_with("folder=")) {
            throw Refusal(fmt::format("{} is answered more than once. Keep one.", inQuotes(pair.substr(0, sign))));
        }
    }
    answers["folder"] = std::filesystem::absolute(call.argument(0)).string();
    return answers;
}

/// What is open, and any answer that would otherwise be passed over in silence.
Problems lackingIn(const Proposal& proposal, const Answers& answers) {
    Problems problems;
    const auto add = [&](const Names& sentences, const Question& question) {
        Names said = sentences;
        std::erase(said, "");
        const std::string how = question.type == Question::Type::Folder ? "" : howToAnswer(question);
        problems.push_back({.message = joined(said, " ") + (how.empty() ? "" : "\n  " + how)});
    };
    Names keys;
    for (const Question& question : proposal.questions()) {
        keys.push_back(question.key);
        const std::string heading = question.prompt.empty() ? question.label + ":" : question.prompt;
        const bool isUnanswered = question.answer.index() == 0 && !question.offers.empty();
        if (!question.strayAnswer.empty()) {
            add({heading, question.strayAnswer + " is not among the choices."}, question);
        } else if (!question.fault.empty()) {
            add({heading, isUnanswered ? question.help : question.fault}, question);
        }
    }
    // While a question is open, those after it are not asked yet.
    for (const auto& [key, answer] : problems.empty() ? answers : Answers{}) {
        if (!contains(keys, key)) {
            problems.push_back(
                {.message =
                     fmt::format("These files raise no question {}.{} Leave it out; --list shows those that they do.",
                                 inQuotes(key), suggestion(key, keys))});
        }
    }
    return problems;
}

std::string listOfQuestions(const Proposal& proposal) {
    std::string text;
    std::string section;
    for (const Question& question : proposal.questions()) {
        if (question.type != Question::Type::Remark && question.type != Question::Type::Folder) {
            text += std::exchange(section, question.section) == question.section ? "" : "\n" + section + "\n";
            text +=
                fmt::format("  {}: {}\n    {}\n", question.label,
                            question.answer.index() == 0 ? "(open)" : question.answerInWords(), howToAnswer(question));
        }
    }
    return text;
}

Json interviewAsJson(const Proposal& proposal) {
    Json json = {{"questions", Json::array()}, {"matches", Json::object()}};
    for (const Question& question : proposal.questions()) {
        Names choices;
        std::ranges::transform(question.offers, std::back_inserter(choices), &Offer::value);
        if (!question.key.empty()) {
            json["questions"].push_back({{"key", question.key},
                                         {"question", question.promptOrLabel()},
                                         {"choices", choices},
                                         {"answer", question.answerInWords()},
                                         {"open", !question.fault.empty()}});
        }
    }
    const MatchMatrix& matches = proposal.matches();
    for (const MatchMatrix::Line& system : matches.systems) {
        for (std::size_t d = 0; d < system.cells.size(); ++d) {
            json["matches"][system.name][matches.datasets[d].name] = {{"file", system.cells[d].file},
                                                                      {"matched", system.cells[d].matched},
                                                                      {"rows", matches.datasets[d].rows}};
        }
    }
    return json;
}

std::string createdInWords(const Proposal& proposal, const std::string& folder) {
    std::string text;
    for (const PlanSection& section : proposal.planInWords()) {
        text += "\n" + section.heading + "\n";
        for (const auto& [name, words] : section.entries) {
            text += fmt::format("  {}: {}\n", name, words);
        }
    }
    if (const Question* offered = proposal.nextQuestion()) {
        text += fmt::format("\nNot asked for: {} {}\n", offered->promptOrLabel(), howToAnswer(*offered));
    }
    return text + fmt::format("\nWrote a draft to {}. Next: freeze it, then run it.", folder);
}

Exit draftCommand(const Call& call) {
    const Names files = call.argumentsFrom(1);
    for (const std::string& file : files) {
        if (std::error_code error; !std::filesystem::exists(file, error)) {
            throw Refusal(file, "does not exist.");
        }
    }
    const Answers answers = answersOf(call);
    const Proposal proposal(allAssistants(), surveyFiles({files.begin(), files.end()}, call.job()), answers,
                            call.job());
    std::string text = proposal.matches().systems.empty() ? "" : proposal.matches().text();
    for (const SurveyedFile& file : text.empty() ? proposal.survey().files : std::vector<SurveyedFile>{}) {
        text += fmt::format("{}: {}\n", file.name, file.summary());
    }
    Json json = interviewAsJson(proposal);
    if (call.has("list")) {
        call.answer(text + listOfQuestions(proposal), json);
        return Exit::Done;
    }
    Problems problems = lackingIn(proposal, answers);
    if (problems.empty()) {
        try {
            problems = proposal.create(call.job()).warnings;
        } catch (const Refusal& refusal) {
            problems = refusal.problems();
        }
    }
    const bool isRefused = hasErrors(problems);
    json.update(isRefused ? Json{{"refused", true}} : Json{{"study", call.argument(0)}});
    json["problems"] = toJson(problems);
    call.answer(isRefused ? text + "Nothing was written." : text + createdInWords(proposal, call.argument(0)), json);
    printProblems(problems);
    return isRefused ? Exit::Refused : Exit::Done;
}

} // namespace

std::vector<Command> draftCommands() {
    std::vector<Option> options = answerOptions();
    options.push_back({"answer", "KEY=VALUE", "Any other answer. May be repeated.", Times::Any});
    options.push_back({"list", "", "Show every question with its answer and its choices, and write nothing."});
    return {{"draft", "DIR FILES...", "Start a study from your own files or folders.", options, draftCommand}};
}

} // namespace gatehouse::cli
