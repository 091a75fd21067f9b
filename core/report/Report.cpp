#include "core/report/Report.h"

#include "core/io/Version.h"

#include <cmath>

namespace gatehouse {
namespace {

template <typename Value>
void putIfAny(Json& object, const char* key, const Value& value) {
    if (!value.empty()) {
        appendMember(object, key, value);
    }
}

template <typename Number>
void putIfAny(Json& object, const char* key, const std::optional<Number>& value) {
    if (value) {
        appendMember(object, key, *value);
    }
}

template <typename Number>
std::optional<Number> optionalMember(const Json& object, const char* key) {
    const Json& member = memberOf(object, key);
    return member.is_null() ? std::nullopt : std::optional(member.get<Number>());
}

Json toJson(const RuleResult& rule) {
    Json json = {{"rule", rule.name}, {"passed", rule.passed}};
    putIfAny(json, "at_least", rule.atLeast);
    if (rule.tightened) {
        json["tightened"] = true;
    }
    Json checks = Json::array();
    for (const Check& check : rule.checks) {
        Json& entry = checks.emplace_back(Json{{"name", check.name}, {"op", symbolOf(check.op)}});
        putIfAny(entry, "value", check.value);
        putIfAny(entry, "bar", check.bar);
        putIfAny(entry, "against", check.against);
        putIfAny(entry, "margin", check.margin());
        entry["passed"] = check.passed;
    }
    appendMember(json, "checks", std::move(checks));
    return json;
}

RuleResult ruleFromJson(const Json& json) {
    RuleResult rule{json.at("rule"), json.at("passed"), optionalMember<std::size_t>(json, "at_least"),
                    json.value("tightened", false)};
    for (const Json& check : json.at("checks")) {
        rule.checks.push_back({check.at("name"), parseComparison("x" + textOf(check, "op") + "0").op,
                               optionalMember<double>(check, "value"), optionalMember<double>(check, "bar"),
                               textOf(check, "against"), check.at("passed")});
    }
    return rule;
}

} // namespace

void Row::judgeByGates() {
    Judgement judgement = judge(gates);
    verdict = judgement.verdict;
    failed = std::move(judgement.failed);
    reason = std::move(judgement.reason);
}

Json toJson(const Values& values) {
    Json json = Json::object();
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double number = values.number(i);
        const bool whole = number == std::floor(number) && std::abs(number) < 0x1p53;
        appendMember(json, std::string(values.name(i)), whole ? Json(static_cast<std::int64_t>(number)) : Json(number));
    }
    return json;
}

Values valuesFromJson(const Json& json) {
    Values values;
    for (const auto& [name, value] : json.items()) {
        values.set(name, value.get<double>());
    }
    return values;
}

Json toJson(const std::vector<GateResult>& gates) {
    Json list = Json::array();
    for (const GateResult& gate : gates) {
        Json& json = list.emplace_back(Json{{"gate", gate.name}, {"decides", gate.decides}, {"passed", gate.passed()}});
        putIfAny(json, "missing", gate.missing);
        putIfAny(json, "tightening", gate.tightening);
        Json rules = Json::array();
        for (const RuleResult& rule : gate.rules) {
            rules.push_back(toJson(rule));
        }
        appendMember(json, "rules", std::move(rules));
    }
    return list;
}

std::vector<GateResult> gatesFromJson(const Json& json) {
    std::vector<GateResult> gates;
    for (const Json& gate : json) {
        gates.push_back({.name = gate.at("gate"),
                         .decides = gate.at("decides"),
                         .missing = gate.value("missing", Names{}),
                         .tightening = textOf(gate, "tightening")});
        std::ranges::transform(gate.at("rules"), std::back_inserter(gates.back().rules), ruleFromJson);
    }
    return gates;
}

Json toJson(const Row& row) {
    Json json = {{"verdict", nameOf(row.verdict)}};
    if (row.verdict == Verdict::Pass || row.verdict == Verdict::Fail) {
        json["failed"] = row.failed;
    }
    putIfAny(json, "reason", row.reason);
    putIfAny(json, "description", row.description);
    putIfAny(json, "note", row.note);
    putIfAny(json, "post_hoc", row.postHoc);
    putIfAny(json, "flags", row.flags);
    putIfAny(json, "remarks", row.remarks);
    if (!row.values.empty()) {
        appendMember(json, "values", toJson(row.values));
    }
    if (!row.gates.empty()) {
        appendMember(json, "gates", toJson(row.gates));
    }
    return json;
}

Row rowFromJson(const std::string& name, const Json& json) {
    return {.name = name,
            .verdict = verdictNamed(textOf(json, "verdict")).value_or(Verdict::Invalid),
            .failed = json.value("failed", Names{}),
            .reason = textOf(json, "reason"),
            .description = textOf(json, "description"),
            .note = textOf(json, "note"),
            .postHoc = json.value("post_hoc", Names{}),
            .flags = json.value("flags", Names{}),
            .remarks = json.value("remarks", Names{}),
            .values = valuesFromJson(memberOf(json, "values")),
            .gates = gatesFromJson(memberOf(json, "gates"))};
}

Json toJson(const Report& report) {
    Json json = {{"format", storedFormat},      {"kind", report.kind},
                 {"title", report.title},       {"plan_sha256", report.planSha256},
                 {"inputs", report.inputs},     {"absent_inputs", report.absentInputs},
                 {"sound", report.sound},       {"headline", report.headline},
                 {"warnings", report.warnings}, {"columns", report.columns},
                 {"decimals", report.decimals}};
    for (const auto& [key, value] : report.details.items()) {
        appendMember(json, key, value);
    }
    Json rows = Json::object();
    for (const Row& row : report.rows) {
        appendMember(rows, row.name, toJson(row));
    }
    appendMember(json, "rows", std::move(rows));
    return json;
}

Report parseReport(std::string_view text) {
    Json json = parseJson(text, reportFile);
    if (memberOf(json, "format") != storedFormat) {
        throw Refusal(reportFile, "is not in a format that this version reads. Use a newer Gatehouse.");
    }
    try {
        Report report{.kind = json.at("kind"),
                      .title = json.at("title"),
                      .planSha256 = json.at("plan_sha256"),
                      .inputs = json.at("inputs"),
                      .absentInputs = json.at("absent_inputs"),
                      .sound = json.at("sound"),
                      .headline = json.at("headline"),
                      .warnings = json.at("warnings"),
                      .columns = json.at("columns"),
                      .decimals = std::clamp(json.at("decimals").get<int>(), 0, 12)};
        for (const auto& [name, row] : json.at("rows").items()) {
            report.rows.push_back(rowFromJson(name, row));
        }
        const Json shared = toJson(Report{});
        for (const auto& [key, value] : json.items()) {
            if (!shared.contains(key)) {
                appendMember(report.details, key, std::move(value));
            }
        }
        return report;
    } catch (const Json::exception& error) {
        throw Refusal(reportFile, std::string("is damaged (") + error.what() + "). Restore it from version control.");
    }
}

} // namespace gatehouse
