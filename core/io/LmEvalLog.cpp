// lm-evaluation-harness's samples_TASK_DATE.jsonl, which has a line for each document and filter.
#include "core/io/Files.h"
#include "core/io/JsonRows.h"
#include "core/io/LogRecords.h"
#include "core/io/Problem.h"

#include <QRegularExpression>

#include <limits>
#include <map>

namespace gatehouse {
namespace {

bool isLmEvalSample(const Json& line) {
    return !memberOf(line, "doc_id").is_null() && memberOf(line, "filtered_resps").is_array();
}

/// Older versions do not list them.
bool isLmEvalMetric(const Json& line, const std::string& key) {
    static const Names own{"doc_id", "doc",     "target",   "arguments",   "resps",      "filtered_resps",
                           "filter", "metrics", "doc_hash", "prompt_hash", "target_hash"};
    const Json& metrics = memberOf(line, "metrics");
    return metrics.is_array() ? contains(metrics, Json(key)) : !contains(own, key);
}

/// The document's own question, since the prompt differs with a model's template and examples.
std::string questionOf(const Json& line) {
    for (const char* key : {"question", "problem", "query", "prompt", "input", "goal", "sentence", "text"}) {
        if (std::string text = textOf(memberOf(line, "doc"), key); !text.empty()) {
            return text;
        }
    }
    return plainText(firstIn(firstIn(memberOf(line, "arguments"))));
}

/// Of a multiple-choice task, numbered from 0 as its targets are. Otherwise none.
Names choicesOf(const Json& line) {
    Names choices;
    for (const Json& request : memberOf(line, "arguments")) {
        if (request.is_structured() && request.size() == 2 && request.back().is_string()) {
            choices.push_back(fmt::format("{}. {}", choices.size(), trimmed(plainText(request.back()))));
        }
    }
    return choices.size() > 1 && choices.size() == memberOf(line, "filtered_resps").size() ? choices : Names{};
}

std::string likeliestChoice(const Json& line, const Names& choices) {
    std::vector<double> likelihoods;
    for (const Json& response : memberOf(line, "filtered_resps")) {
        likelihoods.push_back(
            parseNumber(plainText(firstIn(response))).value_or(std::numeric_limits<double>::lowest()));
    }
    return choices[static_cast<std::size_t>(std::ranges::max_element(likelihoods) - likelihoods.begin())];
}

LogRepeat repeatOfLine(const Json& line) {
    static const Names ofItem{"doc_id", "doc", "target", "doc_hash", "target_hash"};
    static const Names tooLong{"arguments", "resps"};
    const Names choices = choicesOf(line);
    LogRepeat repeat;
    appendMember(repeat.item, "id", plainText(memberOf(line, "doc_id")));
    appendMember(repeat.item, "input", questionOf(line) + (choices.empty() ? "" : "\n" + joined(choices, "\n")));
    repeat.details["output"] =
        choices.empty() ? plainText(firstIn(firstIn(memberOf(line, "resps")))) : likeliestChoice(line, choices);
    for (const auto& [key, value] : line.items()) {
        if (contains(ofItem, key)) {
            appendMember(repeat.item, key, value);
        } else if (isLmEvalMetric(line, key)) {
            repeat.figures[key] = value;
        } else if (!contains(tooLong, key)) {
            repeat.details[key] = value;
        }
    }
    return repeat;
}

/// The tool writes MODEL/samples_TASK_DATE.jsonl, and names neither inside.
LogSummary summaryOfPath(const std::string& name) {
    static const QRegularExpression pattern(R"(^samples_(.+?)(_\d{4}-\d\d-\d\dT.*)?\.jsonl)");
    const Path path(name);
    LogSummary summary{LogLayout::LmEval,
                       pattern.match(QString::fromStdString(path.filename().string())).captured(1).toStdString()};
    if (const std::string folder = path.parent_path().filename().string(); !folder.empty() && folder.front() != '.') {
        summary.models = {replacedAll(folder, "__", "/")};
    }
    return summary;
}

} // namespace

std::optional<LogRecords> readLmEval(std::string_view text, const std::string& name) {
    const std::string_view first = trimmed(text).substr(0, trimmed(text).find('\n'));
    if (!first.starts_with('{') || first.find("\"filtered_resps\"") == std::string_view::npos) {
        return std::nullopt;
    }
    LogRecords log{summaryOfPath(name)};
    std::map<std::string, std::size_t> linesOfDocument;
    std::map<std::string, std::size_t> partOfFilter;
    std::vector<std::size_t> linesOfPart;
    forEachJsonValue(text, name, [&](const Json& line, std::size_t number) {
        if (!isLmEvalSample(line)) {
            if (!log.repeats.empty()) {
                throw Refusal(name, "this line is no sample of lm-eval, as those above it are. Remove it.", number);
            }
            return false;
        }
        LogRepeat& repeat = log.repeats.emplace_back(repeatOfLine(line));
        // Older versions write a line to a filter too, and do not name it.
        const std::string filter = line.contains("filter")
                                       ? plainText(line["filter"])
                                       : std::to_string(++linesOfDocument[textOf(repeat.item, "id")]);
        repeat.part = partOfFilter.try_emplace(filter, log.parts.size()).first->second;
        if (repeat.part == log.parts.size()) {
            log.parts.push_back({filter});
            linesOfPart.push_back(0);
        }
        ++linesOfPart[repeat.part];
        return true;
    });
    if (log.repeats.empty()) {
        return std::nullopt;
    }
    if (const auto [least, most] = std::ranges::minmax(linesOfPart); least != most) {
        throw Refusal(name, fmt::format("is unfinished: one filter has {} and another {}. Run the task again.",
                                        counted(most, "document"), least));
    }
    log.summary.filters = namesOf(log.parts);
    log.risingFields = {"perplexity"}; // for one document it holds the log-likelihood
    return log;
}

} // namespace gatehouse
