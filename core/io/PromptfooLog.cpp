// promptfoo's output, as JSON or JSON Lines: a result for each test and each pair of a provider and a prompt.
#include "core/io/JsonRows.h"
#include "core/io/LogRecords.h"
#include "core/io/Problem.h"

#include <map>
#include <set>

namespace gatehouse {
namespace {

bool isPromptfooResult(const Json& result) {
    return memberOf(result, "testIdx").is_number_unsigned() && memberOf(result, "promptIdx").is_number_unsigned() &&
           result.contains("success");
}

/// Without those that the tool adds while it runs.
Json varsOf(const Json& test) {
    Json vars = Json::object();
    for (const auto& [key, value] : memberOf(test, "vars").items()) {
        if (!key.starts_with("__") && key != "_conversation" && key != "sessionId") {
            vars[key] = value;
        }
    }
    return vars;
}

/// "name: value" to a line, or a lone value by itself.
std::string inLines(const std::vector<std::pair<std::string, std::string>>& named) {
    Names lines;
    lines.reserve(named.size());
    for (const auto& [name, value] : named) {
        lines.push_back(named.size() == 1 && !value.empty() ? value : fmt::format("{}: {}", name, value));
    }
    return joined(lines, "\n");
}

Json itemOfTest(const Json& test) {
    const Json vars = varsOf(test);
    std::vector<std::pair<std::string, std::string>> given;
    for (const auto& [key, value] : vars.items()) {
        given.emplace_back(key, plainText(value));
    }
    std::ranges::sort(given);
    std::vector<std::pair<std::string, std::string>> wanted;
    for (const Json& assertion : memberOf(test, "assert")) {
        wanted.emplace_back(textOf(assertion, "type"), plainText(memberOf(assertion, "value")));
    }
    Json item = {{"input", inLines(given)},
                 {"target", inLines(wanted)},
                 {"doc_hash", hashOfItem(inLines(given), inLines(wanted))},
                 {"vars", vars}};
    // The test's, since a result that is an error has lost its copy.
    for (const char* key : {"description", "metadata"}) {
        if (test.contains(key)) {
            item[key] = test[key];
        }
    }
    return item;
}

LogRepeat repeatOfResult(const Json& result) {
    constexpr int failedToRun = 2;
    LogRepeat repeat{.isAnswered = memberOf(result, "failureReason") != failedToRun};
    repeat.details["error"] = memberOf(result, "error");
    repeat.details["failureReason"] = memberOf(result, "failureReason");
    if (!repeat.isAnswered) {
        return repeat;
    }
    const Json& response = memberOf(result, "response");
    repeat.details["output"] = plainText(memberOf(response, "output"));
    repeat.figures = {{"success", result["success"]}, {"score", memberOf(result, "score")}};
    for (const auto& [metric, score] : memberOf(result, "namedScores").items()) {
        repeat.figures["namedScores." + metric] = score;
    }
    for (const char* key : {"latencyMs", "cost"}) {
        repeat.figures[key] = memberOf(result, key);
    }
    return repeat;
}

class PromptfooResults {
public:
    explicit PromptfooResults(const std::string& name) : name_(name) {}

    void add(const Json& result, std::size_t line) {
        if (!isPromptfooResult(result)) {
            throw Refusal(name_, "has a result without testIdx, promptIdx or success. Write it again.", line);
        }
        const Json& provider = memberOf(result, "provider");
        const auto variant = result["promptIdx"].get<std::size_t>();
        variants_.try_emplace(variant, Variant{textOf(provider, textOf(provider, "label").empty() ? "id" : "label"),
                                               textOf(memberOf(result, "prompt"), "label")});
        Test& test = tests_[result["testIdx"].get<std::size_t>()];
        test.written = test.repeats.empty() ? memberOf(result, "testCase") : test.written;
        test.repeats[variant] = repeatOfResult(result);
    }

    bool empty() const { return tests_.empty(); }

    LogRecords finish(const std::string& task) {
        if (tests_.rbegin()->first + 1 != tests_.size()) {
            throw Refusal(name_,
                          "is unfinished: some tests have no result at all. Finish it with promptfoo eval --resume.");
        }
        LogRecords log{{LogLayout::Promptfoo, task}, parts()};
        log.summary.models = namesOf(log.parts);
        // --repeat gives each try a testIdx of its own, so items are numbered by what they hold.
        std::map<std::string, Json> items;
        for (auto& [index, test] : tests_) {
            const Json& written = test.written;
            const std::string content =
                written.contains("vars")
                    ? compactJson(Json::array({varsOf(written), memberOf(written, "assert"),
                                               memberOf(written, "description"), memberOf(written, "options")}))
                    : std::to_string(index);
            Json& item = items[content];
            if (item.is_null()) {
                item = {{"id", std::to_string(items.size() - 1)}, {"testIdx", index}};
                item.update(itemOfTest(written));
            }
            for (auto& [variant, repeat] : test.repeats) {
                for (const auto& [field, value] : repeat.figures.items()) {
                    addOnce(log.risingFields, field); // an assertion scores 1 when it passes
                }
                repeat.item = item;
                repeat.part = variants_.at(variant).part;
                log.repeats.push_back(std::move(repeat));
            }
        }
        return log;
    }

private:
    struct Variant {
        std::string provider;
        std::string prompt;
        std::size_t part = 0;
    };
    struct Test {
        Json written;
        /// By promptIdx.
        std::map<std::size_t, LogRepeat> repeats;
    };

    /// Each is named by as little as tells it from the others.
    std::vector<LogPart> parts() {
        constexpr std::size_t longestLabel = 40; // a prompt without a label goes by its whole text
        std::set<std::string> providers;
        std::map<std::string, std::size_t> prompts;
        for (const auto& [index, variant] : variants_) {
            providers.insert(variant.provider);
            prompts.try_emplace(variant.prompt, prompts.size() + 1);
        }
        std::vector<LogPart> all;
        std::set<std::string> taken;
        for (auto& [index, variant] : variants_) {
            const bool isShort = variant.prompt.size() <= longestLabel && !contains(variant.prompt, '\n');
            const std::string prompt = isShort ? variant.prompt : fmt::format("prompt {}", prompts.at(variant.prompt));
            const std::string both = fmt::format("{} / {}", variant.provider, prompt);
            std::string name = prompts.size() == 1 ? variant.provider : (providers.size() == 1 ? prompt : both);
            name += taken.insert(folded(name)).second ? "" : fmt::format(" #{}", all.size() + 1);
            variant.part = all.size();
            all.push_back(
                {name, {both, variant.provider, variant.provider.substr(variant.provider.rfind(':') + 1), prompt}});
        }
        return all;
    }

    const std::string& name_;
    std::map<std::size_t, Variant> variants_;
    std::map<std::size_t, Test> tests_;
};

} // namespace

std::optional<LogRecords> readPromptfoo(std::string_view text, const std::string& name) {
    if (text.find("\"promptIdx\"") == std::string_view::npos) {
        return std::nullopt;
    }
    PromptfooResults results(name);
    std::string task;
    forEachJsonValue(text, name, [&](const Json& value, std::size_t line) {
        if (isPromptfooResult(value) || !results.empty()) {
            results.add(value, line);
            return true;
        }
        if (const Json& list = memberOf(memberOf(value, "results"), "results"); isPromptfooResult(firstIn(list))) {
            task = textOf(memberOf(value, "config"), "description");
            std::ranges::for_each(list, [&](const Json& result) { results.add(result, 0); });
        }
        return false;
    });
    return results.empty() ? std::nullopt : std::optional(results.finish(task));
}

} // namespace gatehouse
