#include "core/clusters/models/Question.h"

#include "core/clusters/sheet/Sheet.h"
#include "core/stats/Random.h"

#include <QString>

namespace gatehouse::clusters {
namespace {

/// On the safe side for English prose, which takes about four characters to a token.
std::size_t estimatedTokens(std::string_view text) {
    constexpr std::size_t chatTemplate = 48;
    const auto other = static_cast<std::size_t>(
        std::ranges::count_if(text, [](char c) { return (static_cast<unsigned char>(c) & 0x80U) != 0; }));
    return (text.size() - other) * 2 / 7 + other / 2 + chatTemplate;
}

std::string questionAbout(const JudgeSpec& judge, const Items& items, const Indexes& members) {
    Names lines;
    for (const std::uint32_t item : members) {
        lines.push_back(fmt::format("{}. {}", lines.size() + 1,
                                    QString::fromStdString(items.texts[item]).simplified().toStdString()));
    }
    if (judge.verbatim) {
        return replacedAll(judge.prompt, membersMark, joined(lines, "\n"));
    }
    return fmt::format(
        "{} Answer in JSON, with the key \"situation\" for the situation or NONE, and the key \"fits\" for "
        "the list of the numbers of the summaries that clearly show it.\n\n{}",
        judge.prompt, joined(lines, "\n"));
}

/// Ollama holds a model to a schema. With "format": "json" it may write any JSON, such as { }.
Json answerSchema(std::size_t shown) {
    const Json number = {{"type", "integer"}, {"minimum", 1}, {"maximum", shown}};
    return {{"type", "object"},
            {"properties",
             {{"situation", {{"type", "string"}, {"minLength", 1}}}, {"fits", {{"type", "array"}, {"items", number}}}}},
            {"required", Json::array({"situation", "fits"})}};
}

Json chatRequest(const JudgeSpec& judge, const std::string& question, std::size_t shown) {
    Json messages = Json::array();
    if (!judge.system.empty()) {
        messages.push_back({{"role", "system"}, {"content", judge.system}});
    }
    messages.push_back({{"role", "user"}, {"content", question}});
    return {{"messages", messages},
            {"stream", false},
            {"format", answerSchema(shown)},
            {"think", judge.think},
            {"truncate", false},
            {"shift", false},
            {"options",
             {{"temperature", judge.temperature},
              {"seed", judge.seed},
              {"num_ctx", judge.contextTokens},
              {"num_predict", judge.outputTokens}}}};
}

} // namespace

std::string afterThinking(const std::string& content) {
    // Some templates open the thinking themselves, so only its end is sure to be there.
    constexpr std::string_view end = "</think>";
    const std::size_t at = content.find(end);
    const bool isWhole = at == std::string::npos || !parseReply(content, 1).unparseable;
    return isWhole ? content : std::string(trimmed(std::string_view(content).substr(at + end.size())));
}

Reply askAbout(Ollama& ollama, const JudgeSpec& judge, const Items& items, const Cluster& cluster, bool mayQuote) {
    Indexes members = items.sortedById(cluster.members);
    Random(seedFrom(cluster.key, std::to_string(judge.seed))).shuffle(members);
    members.resize(std::min(members.size(), judge.members));
    const std::string question = questionAbout(judge, items, members);
    const auto tooLong = [&] {
        return NoReply(NoReply::Cause::Rejected,
                       fmt::format("A cluster's members do not fit a context of {}, and Ollama would cut them. Raise "
                                   "\"context\", or lower \"members\".",
                                   counted(judge.contextTokens, "token")));
    };
    if (estimatedTokens(judge.system + question) + judge.outputTokens > judge.contextTokens) {
        throw tooLong();
    }
    Reply reply;
    ollama.ask("/api/chat", chatRequest(judge, question, members.size()), [&](const Json& answer) {
        reply = parseReply(afterThinking(textOf(memberOf(answer, "message"), "content")), members.size());
        if (const Json& read = memberOf(answer, "prompt_eval_count");
            read.is_number() && read.get<double>() + 1 >= static_cast<double>(judge.contextTokens)) {
            throw tooLong(); // a server that is too old to know "truncate" has filled the context
        }
        if (textOf(answer, "done_reason") == "length") {
            throw NoReply(NoReply::Cause::Passing, R"(A reply was cut off for length. Raise "output_tokens".)");
        }
        if (trimmed(reply.text).empty() || memberOf(answer, "done") == false) {
            throw NoReply(
                NoReply::Cause::Passing,
                R"(A reply was empty or unfinished. If the model must think, set "think" and raise "output_tokens".)");
        }
        if (reply.unparseable) {
            throw NoReply(
                NoReply::Cause::Passing,
                fmt::format(
                    R"(A reply{} was no answer, since it lacks "situation" or "fits". Try another model or prompt.)",
                    mayQuote ? ", " + inQuotes(reply.text) + "," : ""));
        }
    });
    reply.digest = ollama.digest();
    return reply;
}

} // namespace gatehouse::clusters
