// Reads plan.json into a Plan, and finds every fault that needs no input file.
#include "core/io/Limits.h"
#include "core/sweep/plan/ReadInputs.h"
#include "core/sweep/plan/RowNumbers.h"

#include <set>

namespace gatehouse::sweep {
namespace {

Cost readCost(const Node& node) {
    checkSegment(node, node.key());
    node.allowOnly({"prior", "false_alarm", "miss"});
    constexpr double least = 1e-9;
    constexpr double most = 1e9;
    return {node.key(), node.required("prior").number(0.5, least, 1 - least),
            node.required("false_alarm").number(1, least, most), node.required("miss").number(1, least, most)};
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
    node.allowOnly({"pareto", "lowest", "best", "tie", "then", "confirm"});
    DecisionPlan decision{node["pareto"].texts(), node["lowest"].text(node["best"].text()), node["tie"].number(0, 0),
                          static_cast<bool>(node["lowest"])};
    const bool onlyConfirms = node["confirm"] && !node["pareto"] && !node["lowest"] && !node["best"];
    if (node && !onlyConfirms &&
        (decision.pareto.empty() == decision.best.empty() || (node["lowest"] && node["best"]))) {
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
    decision.confirmGates = readGateNames(node["confirm"], plan);
    if (const Names held = plan.heldBack(); held.empty()) {
        forbid(node, {"confirm"}, R"(this needs a population with "role": "held_back" or with "hold_back".)");
    } else if (decision.confirmGates.empty()) {
        node["confirm"].fault(fmt::format("list the gates that the pick must pass on {}.", joined(held, " and ")));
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

void forbidWhatOnlyDetectorsHave(const Node& root) {
    const std::string why =
        R"(this is for detectors' scores, and a plan with "metrics" compares whole models' outputs.)";
    forbid(root, {"classes", "costs", "steps", "ablation"}, why);
    forbid(root["decision"], {"then"}, why);
    for (const Node& population : root["populations"].members()) {
        forbid(population, {"inline", "by", "tripwire", "folds", "shipped", "split"}, why);
        if (!population["labelled"].flag(true) || population["role"].text() == "fit") {
            population.fault("nothing is fitted or predicted here, so a population is neither the fit one nor "
                             "unlabelled. Remove that.");
        }
    }
    for (const Node& column : root["columns"].members()) {
        forbid(column, column.json().is_object() ? Names{"higher", "flag", "score"} : Names{}, why);
    }
    std::vector<Node> rules = root["candidates"].members();
    rules.push_back(root["current"]);
    for (const Node& rule : rules) {
        forbid(rule, {"blend", "min", "max", "cascade", "stack", "steps", "threshold", "probe"}, why);
    }
}

void readSettings(const Node& root, Plan& plan) {
    std::ranges::transform(root["costs"].members(), std::back_inserter(plan.costs), readCost);
    for (const Node& node : root["metrics"].members()) {
        checkSegment(node, node.key());
        plan.declared.push_back(plan.metrics.emplace_back(readItemMetric(node)));
    }
    if (root["metrics"] && !plan.isOfItems()) {
        root["metrics"].fault(R"(declare a metric, such as {"accuracy": {"accuracy": "prediction"}}.)");
    } else if (!plan.isOfItems() && plan.costs.empty()) {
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
        if (contains(constantsKeys(), carried.key()) || (plan.isOfItems() && carried.key() == "model")) {
            carried.fault("constants.json has a key of this name already. Rename it.");
        }
    }
}

} // namespace

Plan readPlan(Document& document) {
    const Node root = document.root();
    Plan plan{.basics = readPlanBasics(root, {"costs", "metrics", "decimals", "min_coverage", "bootstrap",
                                              "populations", "columns", "steps", "current", "candidates", "gates",
                                              "decision", "ablation", "deadline", "lapses", "carry"})};
    if (root["metrics"]) {
        forbidWhatOnlyDetectorsHave(root);
    } else {
        root.required("classes");
    }
    readSettings(root, plan);
    plan.populations = readPopulations(root["populations"], plan);
    Vocabulary known;
    for (const Node& node : root.required("columns").members()) {
        plan.columns.push_back(readColumn(node, plan));
        (plan.columns.back().isFlag ? known.flags : known.scores).push_back(node.key());
    }
    allowRowNumbers(plan);
    for (const Node& node : root["steps"].members()) {
        checkSegment(node, node.key());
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
