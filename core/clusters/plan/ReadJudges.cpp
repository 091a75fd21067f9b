#include "core/clusters/plan/Sections.h"

namespace gatehouse::clusters {
namespace {

// No example is given, because small models copy examples.
constexpr std::string_view situationPrompt =
    "The numbered summaries below are scenes from different stories. Find the one social transaction, meaning who "
    "wants what from whom, that most of them clearly show, and state it in ten words at most. Many summaries will not "
    "fit it. A shared place, mood, profession or word is not a situation. If fewer than three summaries clearly show "
    "one and the same transaction, the situation is NONE.";

constexpr std::string_view rolesDemand =
    " State it as the role of the one who wants, the concrete thing that is wanted, and the role of the one it is "
    "wanted from. A statement so general that it would fit most scenes of any story is not a situation: answer NONE "
    "instead. Count a summary only if both roles and that want are in it.";

std::string readPrompt(const Node& node) {
    if (node.json().is_object()) {
        node.allowOnly({"system", "user"});
        std::string question = node.required("user").text();
        if (node["user"] && question.find(membersMark) == std::string::npos) {
            node["user"].fault(
                fmt::format("is sent as it stands, so write {} where the numbered texts go.", membersMark));
        }
        return question;
    }
    const std::string text = node.text("situation");
    if (text.find(' ') != std::string::npos) {
        return text;
    }
    const bool roles = node.oneOf({"situation", "roles"}, "built-in prompt") == "roles";
    return std::string(situationPrompt).append(roles ? rolesDemand : "");
}

} // namespace

void readJudges(const Node& section, Plan& plan) {
    for (const Node& node : namedEntries(section)) {
        node.allowOnly({"endpoint", "model", "timeout", "digest", "allow_cloud", "prompt", "sets", "members", "seed",
                        "temperature", "context", "output_tokens", "think"});
        const Node think = node["think"];
        const bool verbatim = node["prompt"].json().is_object();
        plan.judges.push_back(
            {.name = node.key(),
             .server = readServer(node),
             .prompt = readPrompt(node["prompt"]),
             .sets = node["sets"] ? readNames(node["sets"], namesOf(plan.sets), "set") : namesOf(plan.sets),
             .members = node["members"].whole(15, 3, 1000),
             .seed = node["seed"].whole(),
             .temperature = node["temperature"].number(0, 0, 2),
             .contextTokens = node["context"].whole(2048, 256, 10'000'000),
             .outputTokens = node["output_tokens"].whole(300, 16, 1'000'000),
             .think = think.json().is_string() ? think.json() : Json(think.flag()),
             .verbatim = verbatim,
             .system = verbatim ? node["prompt"]["system"].text() : ""});
    }
}

} // namespace gatehouse::clusters
