// Logs in the shapes that evaluation tools write, for items whose number says what they are.
#pragma once

#include "core/io/Json.h"
#include "core/io/Text.h"

namespace gatehouse::test {

inline Json lmEvalSample(int item, double match, const std::string& filter = "none") {
    return {
        {"doc_id", item},
        {"doc", {{"question", fmt::format("What is {} doubled?", item)}, {"topic", item % 2 == 0 ? "even" : "odd"}}},
        {"target", std::to_string(2 * item)},
        {"arguments", {{"gen_args_0", {{"arg_0", "A long prompt"}, {"arg_1", {{"until", "."}}}}}}},
        {"resps", Json::array({Json::array({"It is 4"})})},
        {"filtered_resps", Json::array({"4"})},
        {"filter", filter},
        {"metrics", Json::array({"exact_match"})},
        {"doc_hash", fmt::format("hash{}", item)},
        {"exact_match", match}};
}

inline std::string jsonLines(const Json& objects) {
    std::string text;
    for (const Json& object : objects) {
        text += compactJson(object) + "\n";
    }
    return text;
}

/// A null `value` makes it an error, with the score that the tool may give one all the same.
inline Json inspectSample(int item, const Json& value, int epoch = 1) {
    Json sample = {{"id", item},
                   {"epoch", epoch},
                   {"input", fmt::format("Say {}", item)},
                   {"target", fmt::format("it is {}", item)},
                   {"output", {{"completion", fmt::format("it is {}", item)}}},
                   {"scores", {{"judge", {{"value", value.is_null() ? Json("I") : value}}}}},
                   {"metadata", {{"topic", item % 2 == 0 ? "even" : "odd"}}}};
    if (value.is_null()) {
        sample["error"]["message"] = "timed out";
    }
    return sample;
}

inline Json inspectLog(const Json& samples, const std::string& model = "mock/a") {
    const Json stated = {{"name", "judge"}, {"scorer", "judge"}, {"metrics", {{"accuracy", Json::object()}}}};
    return {{"version", 2},
            {"status", "success"},
            {"eval", {{"task", "sums"}, {"model", model}}},
            {"results", {{"scores", Json::array({stated})}}},
            {"samples", samples}};
}

} // namespace gatehouse::test
