#include "core/seen/Fingerprint.h"

#include "core/io/Sha256.h"

#include <set>

namespace gatehouse {
namespace {

nlohmann::json canonical(const Json& json) {
    if (json.is_number()) {
        return json.get<double>();
    }
    if (!json.is_structured()) {
        return json;
    }
    nlohmann::json result = json.is_array() ? nlohmann::json::array() : nlohmann::json::object();
    for (const auto& [key, value] : json.items()) {
        (json.is_array() ? result.emplace_back() : result[key]) = canonical(value);
    }
    return result;
}

Json meaningOf(const Condition& condition) {
    if (const auto& comparison = condition.comparison) {
        return Json::array(
            {comparison->name, comparison->op, comparison->number + 0.0, comparison->other, comparison->offset + 0.0});
    }
    std::multiset<std::string> parts;
    for (const Condition& part : condition.parts) {
        parts.insert(fingerprintOfJson(meaningOf(part)));
    }
    const bool isListOfOne = !condition.atLeast && parts.size() == 1;
    return isListOfOne ? meaningOf(condition.parts.front()) : Json::array({condition.atLeast, parts});
}

} // namespace

std::string fingerprintOfBytes(std::string_view bytes) {
    return sha256(bytes).substr(0, 16);
}

std::string fingerprintOfJson(const Json& json) {
    return fingerprintOfBytes(canonical(json).dump());
}

std::string fingerprintOfGate(const Gate& gate) {
    std::set<std::string> rules;
    for (const GateRule& rule : gate.rules) {
        const bool tightened = gate.tighten && contains(gate.tighten->rules, rule.name);
        const Json tightening = tightened ? Json::array({meaningOf(gate.tighten->when), gate.tighten->factor}) : Json();
        rules.insert(fingerprintOfJson(Json::array({meaningOf(rule.condition), tightening})));
    }
    return fingerprintOfJson(rules);
}

} // namespace gatehouse
