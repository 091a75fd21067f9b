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
    /// The population on which its values flatter it, since its weights were fitted on those very rows.
    std::string inSample;

    /// Sets the verdict, `failed` and `reason` from `gates`.
    void judgeByGates();

    void jsonFields(auto& field) {
        field("verdict", verdict);
        if (verdict == Verdict::Pass || verdict == Verdict::Fail) {
            field("failed", failed);
        }
        field.ifAny("reason", reason);
        field.ifAny("description", description);
        field.ifAny("note", note);
        field.ifAny("post_hoc", postHoc);
        field.ifAny("flags", flags);
        field.ifAny("remarks", remarks);
        field.ifAny("in_sample", inSample);
        field.ifAny("values", values);
        field.ifAny("gates", gates);
    }
};

/// Which passer is picked, in a kind of study that picks one.
struct Decision {
    /// The values that a passer was compared on, on the passers' common rows.
    struct Compared {
        std::string name;
        Values values;

        friend void to_json(Json& json, const Compared& compared) { json = compared.values; }
        friend void from_json(const Json& json, Compared& compared) { json.get_to(compared.values); }
    };

    /// Empty means keep.
    std::string pick;
    std::string reason;
    /// Why the pick is post hoc.
    Names postHoc;
    std::vector<Compared> compared;

    void jsonFields(auto& field) {
        field.orNull("pick", pick);
        field("reason", reason);
        field("post_hoc", postHoc);
        field.byName("compared", compared);
    }
};

/// A metric that the plan declares, and whose name alone therefore tells nothing.
struct DeclaredMetric {
    std::string name;
    bool higherIsBetter = false;
    /// In a sentence.
    std::string meaning;

    void jsonFields(auto& field) {
        field("name", name);
        field("higher_is_better", higherIsBetter);
        field("meaning", meaning);
    }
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
    std::vector<DeclaredMetric> metrics;
    std::vector<Row> rows;
    std::optional<Decision> decision;
    /// For each row whose deltas are not against CURRENT, the row that they are against.
    std::map<std::string, std::string> baselines;
    /// The kind's own top-level keys, which it writes from a struct and reads with `detailsAs`.
    Json details = Json::object();

    /// Null for keep, and in a kind that picks nothing.
    const Row* pick() const { return decision && !decision->pick.empty() ? findNamed(rows, decision->pick) : nullptr; }
    /// Empty for CURRENT.
    std::string baselineOf(const Row& row) const { return baselines.contains(row.name) ? baselines.at(row.name) : ""; }
    template <typename Details>
    Details detailsAs() const {
        return fromJson<Details>(details, reportFile);
    }
};

Json toJson(const Report& report);
/// Refuses text that is not a report.
Report parseReport(std::string_view text);

} // namespace gatehouse
