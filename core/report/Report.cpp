#include "core/report/Report.h"

#include "core/io/Version.h"

namespace gatehouse {
namespace {

/// The keys before the kind's own.
void headFields(auto& report, auto& field) {
    field("kind", report.kind);
    field("title", report.title);
    field("plan_sha256", report.planSha256);
    field("inputs", report.inputs);
    field("absent_inputs", report.absentInputs);
    field("sound", report.sound);
    field("headline", report.headline);
    field("warnings", report.warnings);
    field("columns", report.columns);
    field("decimals", report.decimals);
    field.ifAny("metrics", report.metrics);
    field.ifAny("decision", report.decision);
}

/// The keys after the kind's own.
void tailFields(auto& report, auto& field) {
    field.ifAny("baselines", report.baselines);
    field.byName("rows", report.rows);
}

struct StoredReport {
    Report report;

    void jsonFields(auto& field) {
        headFields(report, field);
        tailFields(report, field);
    }
};

} // namespace

void Row::judgeByGates() {
    Judgement judgement = judge(gates);
    verdict = judgement.verdict;
    failed = std::move(judgement.failed);
    reason = std::move(judgement.reason);
}

Json toJson(const Report& report) {
    Json json = {{"format", storedFormat}};
    FieldWriter field(json);
    headFields(report, field);
    for (const auto& [key, value] : report.details.items()) {
        appendMember(json, key, value);
    }
    tailFields(report, field);
    return json;
}

Report parseReport(std::string_view text) {
    Json json = parseJson(text, reportFile);
    if (memberOf(json, "format") != storedFormat) {
        throw Refusal(reportFile, "is not in a format that this version reads. Use a newer Gatehouse.");
    }
    Report report = fromJson<StoredReport>(json, reportFile).report;
    report.decimals = std::clamp(report.decimals, 0, 12);
    const Json shared = toJson(Report{.metrics = {{}}, .decision = Decision{}, .baselines = {{"", ""}}});
    for (const auto& [key, value] : json.items()) {
        if (!shared.contains(key)) {
            appendMember(report.details, key, std::move(value));
        }
    }
    return report;
}

} // namespace gatehouse
