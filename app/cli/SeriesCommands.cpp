// The commands for one study after another.
#include "app/cli/Command.h"
#include "core/catalog/Kinds.h"
#include "core/intake/next/Successor.h"
#include "core/study/FolderHistory.h"

namespace gatehouse::cli {
namespace {

/// NAME=FILE, or a file alone.
std::pair<std::string, Path> namedExport(const std::string& text) {
    std::error_code error;
    const std::size_t sign = std::filesystem::exists(text, error) ? std::string::npos : text.find('=');
    const Path file = sign == std::string::npos ? text : text.substr(sign + 1);
    if (!std::filesystem::is_regular_file(file, error)) {
        throw Refusal(file.string(), "is not a file.");
    }
    return {sign == std::string::npos ? "" : text.substr(0, sign), file};
}

/// Returns the exports.
std::vector<Path> answerAboutExports(const Call& call, const Groundwork& earlier, Answers& answers) {
    std::vector<Path> files;
    for (const char* option : {"add", "replace"}) {
        for (const std::string& text : call.values(option)) {
            const auto [name, path] = namedExport(text);
            const std::string file = earlier.nameOf(files.emplace_back(path));
            const bool adds = std::string_view(option) == "add";
            const auto answer = [&](const char* key, const std::string& value) {
                if (!value.empty()) {
                    answers[key + file] = value;
                }
            };
            if (!adds && name.empty()) {
                throw Refusal(text, "say what it replaces, as in --replace COLUMN=FILE or --replace POPULATION=FILE.");
            }
            answer(nextKeys::use, adds ? asNewColumn : name);
            answer(nextKeys::column, adds ? name : "");
            answer(nextKeys::higher, call.value("higher"));
            answer(nextKeys::idField, call.value("id-field"));
            if (call.has("score-field")) {
                answers[nextKeys::scoreFields + file] = call.values("score-field");
            }
        }
    }
    return files;
}

/// An interview passes over an answer that is not on offer, and a command must not.
void requireAnswersTaken(const std::vector<Question>& questions, Answers answers) {
    for (const Question& question : questions) {
        Names offers(question.offers.size());
        std::ranges::transform(question.offers, offers.begin(), &Offer::value);
        std::string stray = question.key.starts_with(nextKeys::use) ? "" : question.strayAnswer;
        for (const std::string& ticked : answerAs<Names>(answers[question.key])) {
            stray = contains(offers, ticked) ? stray : inQuotes(ticked);
        }
        if (!stray.empty()) {
            throw Refusal(question.file, fmt::format("{}: {} is not among {}.", question.label, stray, listed(offers)));
        }
    }
}

std::string answersInWords(const std::vector<Question>& questions) {
    std::string text;
    for (const Question& question : questions) {
        if (question.stage == Stage::Create) {
            continue;
        }
        const std::string answer = question.answerInWords();
        text += question.key.starts_with(nextKeys::use) ? question.file + "\n" : "";
        text += question.file.empty() ? "" : "  ";
        text += question.label.empty() ? "" : fmt::format("{}: {}. ", question.label, answer.empty() ? "none" : answer);
        text += question.help + "\n";
    }
    return text;
}

Exit newCommand(const Call& call) {
    const Study from(call.value("from"));
    const auto earlier = std::make_shared<Groundwork>(kindOf(from), from, call.job());
    NextRequest request;
    const Survey exports = earlier->survey(answerAboutExports(call, *earlier, request.answers), call.job());
    // Scripts that were written for a plain `new` go on to edit the candidates.
    request.keepsSpent = exports.files.empty() && !call.has("retry") && !call.has("drop-spent");
    if (call.has("retry") || call.has("drop-spent")) {
        request.answers[nextKeys::retry] = call.values("retry");
    }
    for (const char* key : {nextKeys::title, nextKeys::heldBack}) {
        if (call.has(key)) {
            request.answers[key] = call.value(key);
        }
    }
    if (const std::string file = call.value("guard"); !file.empty()) {
        request.found = parseJson(viewOf(readFile(file)), file);
        if (!request.found.contains("slices") || !earlier->report || !earlier->report->decision) {
            throw Refusal(file, "must hold what `slices --json` printed, and the study must be a sweep.");
        }
    }
    if (!call.argument(0).empty()) {
        request.answers[nextKeys::folder] = std::filesystem::absolute(call.argument(0)).string();
    }
    const Successor next(earlier, exports, request);
    requireAnswersTaken(next.questions(), request.answers);
    const Path folder = next.create(false, call.job());

    const Study draft(folder);
    const Problems problems = checkPlan(kindOf(from), draft, draft.planOnDisk(), call.job()).problems;
    printProblems(problems);
    const std::string place = call.argument(0).empty() ? std::filesystem::proximate(folder).string() : call.argument(0);
    const std::string title = textOf(next.plan(), "title");
    call.answer(fmt::format("{}Started the draft {} in {}. The earlier plan's comments are not carried over.{}\nNext: "
                            "read its plan.json, then freeze it.",
                            answersInWords(next.questions()), inQuotes(title), place, adviceOnMending(problems, place)),
                {{"study", place}, {"title", title}, {"problems", toJson(problems)}});
    return Exit::Done;
}

Exit historyCommand(const Call& call) {
    const FolderHistory history = readHistory(call.argument(0), kindOf, call.job());
    std::string text = joined(historyInWords(history), "\n") + "\n";
    constexpr std::size_t cellsThatFit = 2;
    for (const TextTable& table : {studiesTable(history, cellsThatFit), waitsTable(history), wearTable(history)}) {
        text += table.lines.size() > 1 ? "\n" + table.aligned() : "";
    }
    call.answer(text, history);
    return Exit::Done;
}

} // namespace

std::string adviceOnMending(const Problems& problems, const std::string& study) {
    return callsFor(problems, Remedy::Mend) ? fmt::format("\nTo mend the plan: gatehouse-cli check {} --mend", study)
                                            : "";
}

std::vector<Command> seriesCommands() {
    return {
        {"new",
         "[DIR]",
         "Start the next question from an earlier study, by default beside it.",
         {{"from", "STUDY", "The study to follow.", Times::Once},
          {"add", "FILE", "A new model's outputs or detector's scores, to try; or NAME=FILE.", Times::Any},
          {"replace", "NAME=FILE", "A new file for that column, population or file of the plan.", Times::Any},
          {"higher", "CLASS", "What a higher score means in the added files: positive or negative."},
          {"id-field", "NAME", "The new score files' ids, where that is not plain."},
          {"score-field", "NAME", "Their scores, where that is not plain.", Times::Any},
          {"drop-spent", "", "Drop the candidates that were shown, as --add and --replace do."},
          {"retry", "CANDIDATE", "Keep this one of them, and drop the rest.", Times::Any},
          {nextKeys::heldBack, "CHOICE", "For held-back rows that were read: release, or again if they are new."},
          {"guard", "FILE", "Guard the slices that `slices --json` printed into this file."},
          {nextKeys::title, "TEXT", "Its title."}},
         newCommand},
        {"history",
         "FOLDER",
         "List a folder's rulings, what is waiting, and how worn the rows are.",
         {},
         historyCommand},
    };
}

} // namespace gatehouse::cli
