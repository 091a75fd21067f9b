// The table of named numbers that every kind of study makes, and report.json.
#pragma once

#include "core/gate/Evaluate.h"

#include <map>

namespace gatehouse {

constexpr const char* reportFile = "report.json";
constexpr const char* reportPageFile = "REPORT.md";

struct Row {
    std::string name;
    Verdict verdict = Verdict::Readout;
    Names failed;
    /// Why it is NOT RUN or INVALID.
    std::string reason;
    /// What the row is, in words.
    std::string description;
    /// The plan's note, for people.
    std::string note;
    /// Why it is post hoc; empty if it is not.
    Names postHoc;
    Names flags;
    /// What a reader should know, such as a shrunken row set.
    Names remarks;
    Values values;
    std::vector<GateResult> gates;

    /// Sets the verdict, `failed` and `reason` from `gates`.
    void judgeByGates();
};

struct Report {
    std::string kind;
    std::string title;
    std::string planSha256;
    std::map<std::string, std::string> inputs;
    Names absentInputs;
    /// False if a self-check failed.
    bool sound = true;
    /// The outcome in a sentence or two.
    std::string headline;
    Names warnings;
    /// The values that a table shows first, and how many decimals it gives them.
    Names columns;
    int decimals = 4;
    std::vector<Row> rows;
    /// The kind's own top-level keys, such as "decision".
    Json details = Json::object();
};

Json toJson(const Row& row);
Json toJson(const Report& report);
Json toJson(const Values& values);
Json toJson(const std::vector<GateResult>& gates);
Values valuesFromJson(const Json& json);
std::vector<GateResult> gatesFromJson(const Json& json);
Row rowFromJson(const std::string& name, const Json& json);
/// Refuses text that is not a report.
Report parseReport(std::string_view text);

} // namespace gatehouse
