#include "core/sweep/table/PostHoc.h"

#include "core/io/Sha256.h"

#include <set>

namespace gatehouse::sweep {
namespace {

/// Blind to the order of keys and to how a number is spelled, so that tidying a plan marks nothing.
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

std::string fingerprint(const Json& json) {
    return sha256(canonical(json).dump()).substr(0, 16);
}

Json readingOf(const TableSpec& table) {
    return Json::array({table.header, folded(table.fields.id), folded(table.fields.score)});
}

class Fingerprints {
public:
    Fingerprints(const Data& data, const Json& planJson, const Inputs& inputs)
        : plan_(data.plan), populations_(data.populations), planJson_(planJson), inputs_(inputs) {}

    /// A file is known by its role and content, not its name, so that moving it marks nothing.
    Json of(Candidate candidate) const {
        candidate.rule = asWritten(candidate.rule);
        Json rule = {{"rule", toJson(candidate.rule)}};
        for (const std::string& step : candidate.rule.steps) {
            rule["steps"][step] = memberOf(memberOf(planJson_, "steps"), step);
        }
        Json files = Json::object();
        addColumns(plan_.columnsOf(candidate.rule), rule, files);
        const std::string scored = fingerprint({{"rule", rule}, {"files", files}});
        addCohortScores(plan_.columnsOf(candidate.rule), files);
        rule["order"] = candidate.rule.columns;
        if (candidate.probe) {
            rule["probe"] = Json::array({candidate.probe->column, candidate.probe->against});
            addColumns({candidate.probe->column, candidate.probe->against}, rule, files);
        }
        addFile(files, "its evidence", candidate.evidence);
        rule["gates"] = std::set(candidate.gates.begin(), candidate.gates.end());
        return {{"definition", fingerprint(rule)}, {"scored", scored}, {"files", files}};
    }

    Json ofThenStep() const {
        return of({.rule = {.base = Base::Min,
                            .steps = plan_.decision.thenStep.empty() ? Names{} : Names{plan_.decision.thenStep}}});
    }

    Json ofPopulations() const {
        Json definitions = memberOf(planJson_, "populations");
        Json files = Json::object();
        for (const PopulationSpec& spec : plan_.populations) {
            definitions[spec.name].erase("media");
            definitions[spec.name]["rows"] = Json::array({readingOf(spec.rows), folded(spec.rows.fields.label)});
            addFile(files, spec.name, spec.isInline ? "" : spec.rows.file);
            addFile(files, spec.name + " shipped", spec.shipped ? spec.shipped->table.file : "");
        }
        // A cohort's file gains a field when an export arrives, so it is known by its rows alone.
        for (const Population& cohort : populations_.list) {
            if (cohort.spec->isInline && cohort.defect.empty()) {
                Json rows = Json::array({cohort.part(populations_.positive), cohort.groups});
                for (const std::uint32_t id : cohort.part(populations_.idOfRow)) {
                    rows.push_back(populations_.ids[id]);
                }
                std::ranges::transform(cohort.slicings, std::back_inserter(rows), &Slicing::valueOfRow);
                files[cohort.name] = fingerprint(rows);
            }
        }
        return {{"definition", fingerprint(Json::array({definitions, memberOf(planJson_, "classes"),
                                                        memberOf(planJson_, "ids"), plan_.minCoverage}))},
                {"files", files}};
    }

private:
    void addFile(Json& files, const std::string& role, const std::string& name) const {
        if (const std::string id = inputs_.contentId(name); !id.empty()) {
            files[role] = id.substr(0, 16);
        }
    }

    void addCohortScores(const Names& columns, Json& files) const {
        for (const Population& cohort : populations_.list) {
            for (const auto& [column, scores] : cohort.inlineScores) {
                if (cohort.defect.empty() && contains(columns, column)) {
                    files[column + " in " + cohort.spec->name][cohort.name] = fingerprint(scores);
                }
            }
        }
    }

    void addColumns(const Names& columns, Json& definition, Json& files) const {
        for (const std::string& name : columns) {
            const ColumnSpec& column = *findNamed(plan_.columns, name);
            Json& reading =
                definition["columns"][name] = {{"table", readingOf(column.table)}, {"negated", column.negated}};
            addFile(files, name, column.table.file);
            addFile(files, name + "'s model", column.model);
            for (const auto& [population, table] : column.replacements) {
                reading["for"][population] = readingOf(table);
                addFile(files, name + " for " + population, table.file);
            }
        }
    }

    const Plan& plan_;
    const Populations& populations_;
    const Json& planJson_;
    const Inputs& inputs_;
};

/// How a part differs from what was seen of it, or "". A file that has merely arrived is no difference.
std::string changeIn(const Json& before, const Json& now) {
    if (memberOf(before, "definition") != memberOf(now, "definition")) {
        return "changed";
    }
    for (const auto& [role, id] : memberOf(before, "files").items()) {
        const Json& current = memberOf(memberOf(now, "files"), role);
        if (current != id) {
            return (current.is_null() ? "lost its file for " : "was re-exported: a new file for ") + role;
        }
    }
    return "";
}

void markFrame(const Json& before, const Json& now, Names& marks) {
    for (const auto& [part, print] : memberOf(now, "frame").items()) {
        if (!changeIn(memberOf(memberOf(before, "frame"), part), print).empty()) {
            addOnce(marks, part + " changed after numbers were seen");
        }
    }
    Names order;
    const Json& rivals = memberOf(now, "candidates");
    for (const auto& [name, rival] : memberOf(before, "candidates").items()) {
        const Json& current = memberOf(rivals, name);
        const bool passed = textOf(rival, "verdict") == nameOf(Verdict::Pass);
        if (memberOf(rival, "gated") == true && memberOf(current, "gated") != true) {
            addOnce(marks, "the rival " + name + " was removed after numbers were seen");
        } else if (passed && !changeIn(rival, current).empty()) {
            addOnce(marks, name + " was altered after it had passed");
        } else if (memberOf(now, "gaps_decide") == true && memberOf(rival, "gated") == true &&
                   !changeIn(rival, current).empty()) {
            addOnce(marks, "the rival " + name + ", which gaps are measured against, was altered");
        } else if (passed) {
            order.push_back(name);
        }
    }
    // "lowest" breaks ties by plan order.
    const auto position = [&](const std::string& name) { return std::distance(rivals.begin(), rivals.find(name)); };
    if (memberOf(now, "order_decides") == true && !std::ranges::is_sorted(order, {}, position)) {
        addOnce(marks, "the passers were reordered after numbers were seen");
    }
}

constexpr std::string_view lateChange = "after numbers were seen, it ";

/// Whether this row can decide which of the others is picked.
bool maySteer(const Row& rival, const Row& current, const Json& seen, const Plan& plan, const Decision& decision) {
    if (memberOf(seen, "gaps_decide") == true) {
        return !rival.values.empty();
    }
    if (rival.verdict != Verdict::Pass) {
        return false;
    }
    const bool shrinksCommonRows = std::ranges::any_of(plan.populations, [&](const PopulationSpec& spec) {
        return spec.labelled && rival.values.find(spec.name + ".rows") < current.values.find(spec.name + ".rows");
    });
    const auto cost = [&](const Json& values) { return memberOf(values, plan.decision.lowest); };
    const Json own = cost(memberOf(decision.compared, rival.name));
    const auto isLower = [&](const Json& values) { return cost(values) < own; };
    const bool setsTheTie =
        plan.decision.tie > 0 && own.is_number() && std::ranges::none_of(decision.compared, isLower);
    return shrinksCommonRows || setsTheTie;
}

Names marksOn(const std::string& name, const Json& print, Events history) {
    Names marks;
    for (const Event& event : history) {
        const std::string ancestor =
            textOf(memberOf(memberOf(event.detail, "inherited"), "rules"), textOf(print, "scored"));
        if (!ancestor.empty()) {
            addOnce(marks, "its numbers were seen in " + inQuotes(ancestor));
        }
        const Json& earlier = memberOf(event.detail, "seen");
        if (earlier.is_null()) {
            continue;
        }
        const Json& before = memberOf(memberOf(earlier, "candidates"), name);
        const std::string change = before.is_null() ? "was added" : changeIn(before, print);
        if (!change.empty()) {
            addOnce(marks, std::string(lateChange) + change);
        }
    }
    return marks;
}

} // namespace

Json whatIsSeen(const Data& data, const Json& planJson, const Inputs& inputs, const std::vector<Row>& rows) {
    const Plan& plan = data.plan;
    const Fingerprints prints(data, planJson, inputs);
    Json candidates = Json::object();
    for (const Candidate& candidate : plan.candidates) {
        Json print = prints.of(candidate);
        const Row& row = *findNamed(rows, candidate.name);
        print["gated"] = !candidate.gates.empty();
        print["verdict"] = nameOf(row.verdict);
        print["measured"] = !row.values.empty();
        appendMember(candidates, candidate.name, std::move(print));
    }
    const auto defined = [](const Json& parts) { return Json{{"definition", fingerprint(parts)}}; };
    const Json costs = Json::array({memberOf(planJson, "costs"), plan.costs.front().name, plan.decimals,
                                    plan.bootstrap.replicates, std::to_string(plan.bootstrap.seed)});
    Names otherRules;
    for (const Row& row : rows) {
        if (!row.values.empty() && row.name != currentName && !candidates.contains(row.name)) {
            otherRules.push_back(textOf(prints.of(plan.candidateOfRow(row.name)), "scored"));
        }
    }
    const bool gapsDecide = std::ranges::any_of(plan.gates, [](const Gate& gate) {
        return std::ranges::any_of(gate.mentions(), [](const std::string& name) {
            return nameMatches(segmentsOf(name).front(), "gap") && segmentsOf(name).size() == 3;
        });
    });
    return {{"candidates", candidates},
            {"other_rules", otherRules},
            {"gaps_decide", gapsDecide},
            {"order_decides", !plan.decision.lowest.empty()},
            {"frame",
             {{"the gates", defined(memberOf(planJson, "gates"))},
              {"the decision", defined(memberOf(planJson, "decision"))},
              {"the decision's step", prints.ofThenStep()},
              {"the costs", defined(costs)},
              {"the populations", prints.ofPopulations()},
              {currentName, prints.of(plan.candidateOfRow(currentName))}}}};
}

void markPostHoc(const Json& seen, Events history, const Plan& plan, std::vector<Row>& rows, Decision& decision) {
    for (const Candidate& candidate : plan.candidates) {
        Names marks = marksOn(candidate.name, seen.at("candidates").at(candidate.name), history);
        if (candidate.declaredPostHoc) {
            marks.insert(marks.begin(), "the plan says so");
        }
        findNamed(rows, candidate.name)->postHoc = marks;
        if (Row* extended =
                plan.decision.thenStep.empty() ? nullptr : findNamed(rows, plan.withThenStep(candidate).name)) {
            extended->postHoc = marks;
        }
    }
    Row* pick = findNamed(rows, decision.pick);
    if (pick == nullptr) {
        return;
    }
    for (const Event& event : history) {
        if (const Json& earlier = memberOf(event.detail, "seen"); !earlier.is_null()) {
            markFrame(earlier, seen, pick->postHoc);
        }
    }
    const auto isLate = [](const std::string& mark) { return mark.starts_with(lateChange); };
    const bool isLateItself = std::ranges::any_of(pick->postHoc, isLate);
    for (const Candidate& candidate : plan.candidates) {
        const Row& rival = *findNamed(rows, candidate.name);
        if (!isLateItself && !candidate.gates.empty() && std::ranges::any_of(rival.postHoc, isLate) &&
            maySteer(rival, rows.front(), seen, plan, decision)) {
            addOnce(pick->postHoc, "the post hoc rival " + rival.name + " bears on which passer is picked");
        }
    }
    decision.postHoc = pick->postHoc;
}

Json rulesSeen(Events history, const std::string& title) {
    Json rules = Json::object();
    for (const Event& event : history) {
        for (const auto& [print, ancestor] : memberOf(memberOf(event.detail, "inherited"), "rules").items()) {
            rules[print] = ancestor;
        }
        for (const Json& print : memberOf(memberOf(event.detail, "seen"), "other_rules")) {
            rules[print.get<std::string>()] = title;
        }
        for (const Json& candidate : memberOf(memberOf(event.detail, "seen"), "candidates")) {
            if (memberOf(candidate, "measured") == true) {
                rules[textOf(candidate, "scored")] = title;
            }
        }
    }
    return rules;
}

} // namespace gatehouse::sweep
