// Reads plan.json into a Plan, and finds every fault that needs no input file.
#include "core/io/Limits.h"
#include "core/sweep/plan/Plan.h"

#include <set>

namespace gatehouse::sweep {
namespace {

void checkSegment(const Node& node, bool isReserved = false) {
    if (!isPlainSegment(node.key())) {
        node.fault("this name is part of value names, so it cannot be empty or hold . [ ] * < > or =. Rename it.");
    } else if (isReserved) {
        node.fault(fmt::format("this name would collide with the built-in value {}. Rename it.", inQuotes(node.key())));
    }
}

Cost readCost(const Node& node) {
    checkSegment(node);
    node.allowOnly({"prior", "false_alarm", "miss"});
    constexpr double least = 1e-9;
    constexpr double most = 1e9;
    return {node.key(), node.required("prior").number(0.5, least, 1 - least),
            node.required("false_alarm").number(1, least, most), node.required("miss").number(1, least, most)};
}

ShippedSpec readShipped(const Node& node) {
    ShippedSpec shipped{readTableSpec(node, {.id = "filename", .score = "cm-score"}, {"sha256", "pinned_below"}),
                        folded(node["sha256"].text())};
    if (node["pinned_below"]) {
        shipped.pinnedBelow = node["pinned_below"].number();
    }
    return shipped;
}

CohortCut readCohortCut(const Node& node) {
    node.allowOnly({"field", "values", "rows_per_class"});
    CohortCut by{node.required("field").text(), node["values"].texts()};
    if (by.values.empty() || std::set(by.values.begin(), by.values.end()).size() != by.values.size()) {
        node.fault(R"(list the cohort's "values", each once.)");
    }
    if (node["rows_per_class"]) {
        by.rowsPerClass = node["rows_per_class"].whole(1, 1);
    }
    return by;
}

MediaSpec readMedia(const Node& node) {
    if (!node.json().is_object()) {
        return {readFileName(node), ""};
    }
    node.allowOnly({"folder", "suffix"});
    return {readFileName(node.required("folder")), node["suffix"].text()};
}

void forbid(const Node& node, const Names& keys, const std::string& why) {
    for (const std::string& key : keys) {
        if (node[key] && node[key].json() != false) {
            node[key].fault(why + " Remove it.");
        }
    }
}

ResampleSpec readResample(const Node& node) {
    if (!node.json().is_object()) {
        return {node.text()};
    }
    node.allowOnly({"groups", "strata", "fixed"});
    ResampleSpec resample{node["groups"].text(), node["strata"].text(), node["fixed"].texts()};
    if (resample.empty() || (resample.strata.empty() && !resample.fixed.empty())) {
        node.fault(resample.fixed.empty() ? R"(name a field as "groups" or "strata".)"
                                          : R"("fixed" lists values of "strata". Name that field.)");
    }
    return resample;
}

void readFolds(const Node& node, PopulationSpec& spec) {
    const auto sliced = std::ranges::find_if(
        spec.slices, [&](const auto& slice) { return sameIgnoringCase(slice.first, node.text()); });
    spec.folds = sliced == spec.slices.end() ? node.text() : sliced->first;
    if (!spec.isFit) {
        node.fault(R"(only the population with "role": "fit" is scored out of fold. Use "slices" here.)");
    } else if (sliced == spec.slices.end()) {
        spec.slices.emplace_back(spec.folds, Cut::Both);
    } else if (sliced->second != Cut::Both) {
        node.fault(R"(folds cut both classes, and give their own cells. Take this field out of "slices".)");
    }
}

PopulationSpec readPopulation(const Node& node, const FieldNames& fields) {
    checkSegment(node, isRelation(node.key()) || node.key() == evidenceScope);
    node.allowOnly({"rows", "where", "role", "split", "complete", "slices", "media", "resample", "labelled", "shipped",
                    "inline", "by", "tripwire", "folds"});
    PopulationSpec spec{.name = node.key(),
                        .rows = readTableSpec(node.required("rows"), fields),
                        .where = readRowFilter(node["where"]),
                        .isFit = node["role"].oneOf({"fit"}, "role") == "fit",
                        .labelled = node["labelled"].flag(true),
                        .complete = node["complete"].flag(),
                        .isInline = node["inline"].flag(),
                        .splits = node["split"] ? node["split"].texts() : Names{node.key()},
                        .resample = readResample(node["resample"]),
                        .tripwire = node["tripwire"].text()};
    for (const Node& slice : node["slices"].members()) {
        constexpr auto cuts = spellingsOf(Cut{});
        const std::string cut = slice.oneOf(Names(cuts.begin(), cuts.end()), "cut");
        spec.slices.emplace_back(slice.key(), spelledAs<Cut>(cut).value_or(Cut::Both));
    }
    if (node["folds"]) {
        readFolds(node["folds"], spec);
    }
    spec.media = node["media"] ? std::optional(readMedia(node["media"])) : std::nullopt;
    spec.shipped = node["shipped"] ? std::optional(readShipped(node["shipped"])) : std::nullopt;
    spec.by = node["by"] ? std::optional(readCohortCut(node["by"])) : std::nullopt;
    if (!spec.labelled) {
        forbid(node, {"role", "slices", "resample", "media", "inline"}, "an unlabelled population cannot have this.");
    }
    if (spec.isInline) {
        forbid(node, {"role", "split", "shipped"}, "an inline cohort cannot have this.");
    } else {
        forbid(node, {"by", "tripwire"}, R"(only a cohort with "inline": true can have this.)");
    }
    return spec;
}

ColumnSpec readColumn(const Node& node, const Plan& plan) {
    ColumnSpec column{.name = node.key(),
                      .table = readTableSpec(node, plan.basics.fields, {"for", "higher", "flag", "model"})};
    if (!node) {
        node.fault("give the column's file.");
    }
    column.isFlag = node["flag"].flag();
    column.negated = node["higher"] || column.table.layout == nullptr || column.isFlag
                         ? node["higher"].oneOf({"positive", "negative"}, "direction") == "negative"
                         : !risesWithPositives(*column.table.layout, plan.basics.classes);
    column.model = readFileName(node["model"]);
    if (column.isFlag) {
        forbid(node, {"higher"}, "a flag has no direction.");
    }
    for (const Node& file : node["for"].members()) {
        const PopulationSpec* population = findNamed(plan.populations, file.key());
        if (population == nullptr || population->isInline) {
            file.fault("name a population that is not inline." +
                       (population != nullptr ? "" : suggestion(file.key(), namesOf(plan.populations))));
        }
        TableSpec table = readTableSpec(file, column.table.fields);
        if (!file.json().is_object()) {
            table.header = column.table.header;
            table.layout = column.table.layout;
        }
        column.replacements.emplace_back(file.key(), std::move(table));
    }
    return column;
}

Names readGateNames(const Node& node, const Plan& plan) {
    Names names;
    for (const Node& item : node.items()) {
        addOnce(names, item.oneOf(namesOf(plan.gates), "gate"));
    }
    return names;
}

Candidate readCandidate(const Node& node, const Plan& plan, const Vocabulary& known) {
    Candidate candidate{
        .name = node.key(),
        .rule = readRule(node, known, {"gates", "recorded", "known", "probe", "evidence", "note", "post_hoc"}),
        .gates = readGateNames(node["gates"], plan),
        .recorded = readGateNames(node["recorded"], plan),
        .known = readConditionList(node["known"]),
        .evidence = readFileName(node["evidence"]),
        .note = node["note"].text(),
        .declaredPostHoc = node["post_hoc"].flag()};
    if (const Node probe = node["probe"]) {
        probe.allowOnly({"column", "against"});
        candidate.probe = {known.score(probe.required("column")), known.score(probe.required("against"))};
    }
    return candidate;
}

DecisionPlan readDecision(const Node& node, const Plan& plan) {
    node.allowOnly({"pareto", "lowest", "best", "tie", "then"});
    DecisionPlan decision{node["pareto"].texts(), node["lowest"].text(node["best"].text()), node["tie"].number(0, 0),
                          static_cast<bool>(node["lowest"])};
    if (node && (decision.pareto.empty() == decision.best.empty() || (node["lowest"] && node["best"]))) {
        node.fault(R"(give either "pareto", a list of cells, or one value as "lowest" or "best".)");
    }
    if (decision.best.empty()) {
        forbid(node, {"tie"}, R"(this goes with "lowest" or "best".)");
    }
    if (const Node then = node["then"]) {
        then.allowOnly({"step", "gates"});
        decision.thenStep = then.required("step").oneOf(namesOf(plan.steps), "step");
        decision.thenGates = readGateNames(then["gates"], plan);
        if (decision.thenGates.empty()) {
            then.fault(R"(needs "gates" to judge the added step by.)");
        }
    }
    return decision;
}

std::vector<Candidate> ablationsOf(const Plan& plan) {
    std::vector<Candidate> rows;
    Rule vote{.base = Base::Blend, .columns = plan.current.columns};
    for (const std::string& name : plan.current.steps) {
        std::erase(rows.emplace_back(Candidate{"without " + name, plan.current}).rule.steps, name);
        if (const Step* step = findNamed(plan.steps, name); step != nullptr && !step->pins) {
            addOnce(vote.columns, step->column);
        }
    }
    rows.emplace_back(Candidate{"without steps", plan.current}).rule.steps.clear();
    vote.weights.assign(vote.columns.size(), 1.0 / static_cast<double>(vote.columns.size()));
    rows.push_back({"equal vote", vote});
    for (Candidate& row : rows) {
        row.rule.threshold.reset(); // CURRENT's belongs to another score
    }
    return rows;
}

void checkRowNames(const Node& candidates, const Plan& plan) {
    std::set<std::string> taken{currentName, ""};
    for (const Candidate& row : plan.ablations) {
        if (!taken.insert(row.name).second) {
            candidates.fault(fmt::format("two ablation rows would be called {}. Rename the step.", inQuotes(row.name)));
        }
    }
    for (const Candidate& row : plan.candidates) {
        if (!plan.decision.thenStep.empty()) {
            taken.insert(plan.withThenStep(row).name);
        }
    }
    for (const Node& candidate : candidates.members()) {
        if (taken.contains(candidate.key())) {
            candidate.fault("the report needs this name for a row of its own. Rename the candidate.");
        }
    }
}

std::optional<Time> readTime(const Node& node) {
    const auto time = parseTime(node.text());
    if (node && !time) {
        node.fault(R"(write a time in ISO 8601 with an offset, such as "2027-03-01T17:00:00+01:00".)");
    }
    return time;
}

/// The keys of constants.json that Gatehouse writes.
const Names& constantsKeys() {
    static const Names keys{
        "format", "final", "ratified_by",     "report_sha256", "inputs", "pi_synth", "weights",
        "e_rule", "platt", "determinate_map", "how",           "models", "rule",     "rank_ref_inner_oof_sorted"};
    return keys;
}

void readSettings(const Node& root, Plan& plan) {
    std::ranges::transform(root["costs"].members(), std::back_inserter(plan.costs), readCost);
    if (plan.costs.empty()) {
        root["costs"].fault(R"(declare a cost, such as {"even": {"prior": 0.5, "false_alarm": 1, "miss": 1}}.)");
    }
    plan.decimals = static_cast<int>(root["decimals"].whole(4, 1, 10));
    plan.minCoverage = root["min_coverage"].number(plan.minCoverage, 0, 1);
    const Node bootstrap = root["bootstrap"];
    bootstrap.allowOnly({"replicates", "seed"});
    plan.bootstrap = {bootstrap["replicates"].whole(plan.bootstrap.replicates, 1, limits::replicates),
                      bootstrap["seed"].whole()};
    plan.deadline = readTime(root["deadline"]);
    plan.lapses = readTime(root["lapses"]) ? root["lapses"].text() : "";
    plan.carry = root["carry"].json();
    for (const Node& carried : root["carry"].members()) {
        if (contains(constantsKeys(), carried.key())) {
            carried.fault("constants.json has a key of this name already. Rename it.");
        }
    }
}

} // namespace

Plan readPlan(Document& document) {
    const Node root = document.root();
    Plan plan{.basics = readPlanBasics(root, {"costs", "decimals", "min_coverage", "bootstrap", "populations",
                                              "columns", "steps", "current", "candidates", "gates", "decision",
                                              "ablation", "deadline", "lapses", "carry"})};
    root.required("classes");
    readSettings(root, plan);
    for (const Node& node : root["populations"].members()) {
        plan.populations.push_back(readPopulation(node, plan.basics.fields));
    }
    if (std::ranges::count_if(plan.populations, &PopulationSpec::isFit) != 1) {
        root["populations"].fault(R"(exactly one population must have "role": "fit".)");
    }
    Vocabulary known;
    for (const Node& node : root.required("columns").members()) {
        plan.columns.push_back(readColumn(node, plan));
        (plan.columns.back().isFlag ? known.flags : known.scores).push_back(node.key());
    }
    for (const Node& node : root["steps"].members()) {
        checkSegment(node);
        plan.steps.push_back(readStep(node, known));
    }
    known.steps = namesOf(plan.steps);
    plan.gates = readGates(root["gates"]);
    plan.current = readRule(root["current"], known, {"self_check", "note", "evidence"});
    plan.currentEvidence = readFileName(root["current"]["evidence"]);
    plan.selfCheck = readConditionList(root["current"]["self_check"]);
    for (const Node& node : root["candidates"].members()) {
        plan.candidates.push_back(readCandidate(node, plan, known));
    }
    plan.decision = readDecision(root["decision"], plan);
    if (root["ablation"].flag()) {
        plan.ablations = ablationsOf(plan);
    }
    checkRowNames(root["candidates"], plan);
    return plan;
}

Plan requirePlan(Document& document) {
    Plan plan = readPlan(document);
    refuseOnErrors(document.problems());
    return plan;
}

} // namespace gatehouse::sweep
