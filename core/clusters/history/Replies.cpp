#include "core/clusters/history/Replies.h"

#include "core/seen/Fingerprint.h"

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
    const Json& fits = memberOf(json, "fits");
    reply.unparseable = situation.empty() || !fits.is_array();
    if (reply.unparseable) {
        return reply;
    }
    std::set<double> numbers;
    for (const Json& entry : fits) {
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
    Json parts =
        Json::array({judge.server.model, judge.prompt, judge.members, judge.seed, judge.temperature, judge.think});
    if (judge.verbatim || !judge.server.digest.empty()) {
        parts.push_back(Json::array({judge.verbatim, judge.system, judge.server.digest.substr(0, 12)}));
    }
    return fingerprintOfBytes(compactJson(parts));
}

std::string repliesFileOf(const JudgeSpec& judge) {
    return fmt::format("{}/replies{}.json", judgesFolder, definitionOf(judge));
}

StoredReply StoredReply::of(const std::string& key, const Reply& reply, bool isSealed) {
    return isSealed ? StoredReply{key,
                                  reply.shown,
                                  {},
                                  QByteArray::fromStdString(reply.text).toBase64().toStdString(),
                                  reply.digest}
                    : StoredReply{key, reply.shown, reply.text, {}, reply.digest};
}

std::string StoredReply::text() const {
    return plain.value_or(QByteArray::fromBase64(QByteArray::fromStdString(sealed.value_or(""))).toStdString());
}

Replies::Replies(const Plan& plan, const History& history) {
    for (const JudgeSpec& judge : plan.judges) {
        byJudge_[judge.name];
        const std::string file = repliesFileOf(judge);
        for (const StoredReply& stored :
             (history.has(file) ? history.read<RepliesFile>(file) : RepliesFile{}).replies) {
            add(judge.name, stored);
        }
    }
}

const Reply* Replies::find(const std::string& judge, const std::string& key) const {
    const auto found = of(judge).find(key);
    return found == of(judge).end() || (ignoresUnparseable_ && found->second.unparseable) ? nullptr : &found->second;
}

void Replies::add(const std::string& judge, const StoredReply& stored) {
    if (stored.shown > 0) {
        Reply reply = parseReply(stored.text(), stored.shown);
        reply.digest = stored.digest;
        byJudge_.at(judge).try_emplace(stored.key, std::move(reply));
    }
}

void Replies::dropUnparseable(const std::string& judge) {
    std::erase_if(byJudge_.at(judge), [](const auto& entry) { return entry.second.unparseable; });
}

std::string digestOf(const Replies::ByKey& replies) {
    const auto known = std::ranges::find_if(replies, [](const auto& entry) { return !entry.second.digest.empty(); });
    return known == replies.end() ? "" : known->second.digest;
}

} // namespace gatehouse::clusters
