#include "core/clusters/models/Replies.h"

#include "core/clusters/StudyFiles.h"
#include "core/clusters/sets/Fingerprints.h"

#include <cmath>

namespace gatehouse::clusters {

Reply parseReply(std::string text, std::size_t shown) {
    Reply reply{.text = std::move(text), .shown = shown};
    Json json;
    Problems malformed;
    collectRefusal(malformed, [&] { json = parseJson(reply.text, ""); });
    const std::string situation(trimmed(textOf(json, "situation")));
    if (contains(Names{"none", "none."}, folded(situation))) {
        return reply;
    }
    reply.unparseable = situation.empty() || !memberOf(json, "fits").is_array();
    if (reply.unparseable) {
        return reply;
    }
    std::set<double> numbers;
    for (const Json& entry : json.at("fits")) {
        const double number =
            parseNumber(entry.is_string() ? entry.get<std::string>() : compactJson(entry)).value_or(0);
        if (number >= 1 && number <= static_cast<double>(shown) && number == std::floor(number)) {
            numbers.insert(number);
        }
    }
    reply.situation = situation;
    reply.fits = numbers.size();
    return reply;
}

std::string definitionOf(const JudgeSpec& judge) {
    return fingerprintOf(
        Json::array({judge.server.model, judge.prompt, judge.members, judge.seed, judge.temperature, judge.think}));
}

std::string repliesFileOf(const JudgeSpec& judge) {
    return fmt::format("{}/replies{}.json", judgesFolder, definitionOf(judge));
}

Json replyEntry(const std::string& key, const Reply& reply, bool sealed) {
    return {{"cluster", key},
            {"shown", reply.shown},
            {sealed ? "sealed" : "reply",
             sealed ? QByteArray::fromStdString(reply.text).toBase64().toStdString() : reply.text}};
}

Replies::Replies(const Plan& plan, const Archive& archive) {
    for (const JudgeSpec& judge : plan.judges) {
        byJudge_[judge.name];
        const Json file = archive.has(repliesFileOf(judge)) ? archive.json(repliesFileOf(judge)) : Json();
        for (const Json& entry : memberOf(file, "replies")) {
            add(judge.name, entry);
        }
    }
}

const Reply* Replies::find(const std::string& judge, const std::string& key) const {
    const auto found = of(judge).find(key);
    return found == of(judge).end() ? nullptr : &found->second;
}

void Replies::add(const std::string& judge, const Json& entry) {
    const Json& shown = memberOf(entry, "shown");
    if (shown.is_number_unsigned() && shown > 0) {
        const std::string sealed =
            QByteArray::fromBase64(QByteArray::fromStdString(textOf(entry, "sealed"))).toStdString();
        byJudge_.at(judge).try_emplace(textOf(entry, "cluster"), parseReply(textOf(entry, "reply") + sealed, shown));
    }
}

} // namespace gatehouse::clusters
