#include "core/intake/assistant/AskReading.h"

#include "core/io/Unpack.h"

#include <QString>

#include <utility>

namespace gatehouse {
namespace {

/// The first word that is not ASCII, as it reads in that encoding; nothing if the bytes do not read.
std::optional<std::string> sampleIn(const QByteArray& bytes, const std::string& encoding) {
    constexpr qsizetype longest = 24;
    Problems unreadable;
    QString text;
    if (!collectRefusal(unreadable, [&] { text = QString::fromUtf8(tableText(bytes, "", {.encoding = encoding})); })) {
        return std::nullopt;
    }
    const auto* const first = std::ranges::find_if(std::as_const(text), [](QChar c) { return c.unicode() > 127; });
    const auto endsWord = [](QChar c) { return c.unicode() < 128 && !c.isLetterOrNumber(); };
    const auto* const from = std::find_if(std::reverse_iterator(first), text.crend(), endsWord).base();
    return first == text.cend()
               ? ""
               : QString(from, std::find_if(first, text.cend(), endsWord) - from).left(longest).toStdString();
}

Offers encodingsFor(const Path& root, const SurveyedFile& file) {
    constexpr qsizetype enough = 4 * limits::mebibyte;
    const QByteArray whole = unpacked(readFile(root / file.name), file.name);
    const qsizetype end = whole.indexOf('\n', enough);
    const QByteArray bytes = end < 0 || whole.contains('\0') ? whole : whole.left(end);
    Offers offers;
    for (const std::string& name : file.choices) {
        // Nearly any bytes are UTF-16, but real UTF-16 has zeros.
        if (const auto sample = name == "utf-16le" && !bytes.contains('\0') ? std::nullopt : sampleIn(bytes, name)) {
            offers.push_back({name, sample->empty() ? name : fmt::format("{}  ({})", *sample, name)});
        }
    }
    return offers;
}

/// One answer serves all the files that need it. Returns "" to leave them out, and `noField` while it is open.
std::string askEncoding(const Survey& survey, const Names& files, Interview& interview) {
    Offers offers = *survey.memo->recall(
        "encodings", [&] { return encodingsFor(survey.root, *findNamed(survey.files, files.front())); });
    offers.push_back({"", files.size() == 1 ? "Leave it out" : "Leave them out"});
    const std::string encoding = interview.choose("encoding", "Encoding", offers, noField);
    interview.phrase("Which of these reads right?");
    interview.explain(fmt::format("{} {} not UTF-8, and Gatehouse never guesses an encoding.", listed(files, 3),
                                  files.size() == 1 ? "is" : "are"));
    return encoding;
}

std::string askPart(const SurveyedFile& first, const Names& files, Interview& interview) {
    const std::string part = first.remedy == Remedy::NameSheet ? "sheet" : "list";
    const std::string chosen = interview.choose(first.name + ":" + part, fmt::format("The {} in {}", part, first.name),
                                                offersOf(first.choices, "Leave it out"), noField);
    interview.phrase(fmt::format("Which {} holds the table?", part));
    interview.explain(fmt::format("There is more than one in {}.", listed(files, 3)));
    return chosen;
}

} // namespace

bool askReading(Survey& survey, Interview& interview, Job& job) {
    if (!survey.logs().empty()) {
        return true; // the tools' summaries lie beside their logs, and are no tables
    }
    std::map<std::string, TableOptions> readings;
    for (const auto& [remedy, option] : {std::pair{Remedy::NameEncoding, &TableOptions::encoding},
                                         {Remedy::NameSheet, &TableOptions::sheet},
                                         {Remedy::NameList, &TableOptions::list}}) {
        std::map<Names, Names> filesByChoices;
        for (const SurveyedFile& file : survey.files) {
            if (file.remedy == remedy) {
                filesByChoices[remedy == Remedy::NameEncoding ? Names{} : file.choices].push_back(file.name);
            }
        }
        for (const auto& [choices, files] : filesByChoices) {
            interview.section(Stage::Files, "Reading the files", files.front());
            const std::string answer = remedy == Remedy::NameEncoding
                                           ? askEncoding(survey, files, interview)
                                           : askPart(*findNamed(survey.files, files.front()), files, interview);
            if (answer == noField) {
                return false;
            }
            for (const std::string& name : answer.empty() ? Names{} : files) {
                TableOptions& reading = readings[name];
                reading.*option = answer;
                const Names key{"survey", name, reading.encoding, reading.sheet, reading.list};
                *findNamed(survey.files, name) =
                    *survey.memo->recall(compactJson(key), [&] { return surveyFile(survey.root, name, reading, job); });
            }
        }
    }
    return true;
}

Answers carriedOver(const Answers& answers, const Survey& before, const Survey& after) {
    const auto moved = [&](const std::string& text) {
        const bool namesAFile = std::ranges::any_of(before.files, [&](const SurveyedFile& file) {
            return text == file.name || text.starts_with(file.name + ":");
        });
        return namesAFile && before.root != after.root
                   ? before.root.lexically_relative(after.root).generic_string() + "/" + text
                   : text;
    };
    Answers carried;
    for (const auto& [key, answer] : answers) {
        Answer& own = carried[moved(key)] = answer;
        if (const auto* text = std::get_if<std::string>(&answer)) {
            own = moved(*text);
        } else if (const auto* ticks = std::get_if<SeenTicks>(&answer)) {
            SeenTicks renamed;
            for (const auto& [offer, isTicked] : *ticks) {
                renamed[moved(offer)] = isTicked;
            }
            own = renamed;
        }
    }
    return carried;
}

} // namespace gatehouse
