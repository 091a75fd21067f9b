#include "core/sweep/next/AskNext.h"

#include "core/sweep/data/HeldBackRead.h"
#include "core/sweep/next/AskGuards.h"
#include "core/sweep/next/SelfCheck.h"
#include "core/sweep/ruling/Audit.h"

namespace gatehouse::sweep {
namespace {

/// Those of the earlier study, whose ratified candidate counts too.
Names usualGates(const Rule& rule, const Study& from) {
    Document document = planDocument(from.isFrozen() ? from.frozenPlan() : from.planOnDisk());
    const Plan plan = readPlan(document);
    Names usual;
    // A gate may read a step's values, a probe's or an evidence file's, which a plain blend would lack.
    std::tuple<bool, bool, std::ptrdiff_t> best{};
    for (const Candidate& other : plan.candidates) {
        const std::tuple merit(!other.probe && other.evidence.empty(), other.rule.steps == rule.steps,
                               std::ranges::count(plan.candidates, other.gates, &Candidate::gates));
        if (!other.gates.empty() && merit > best) {
            best = merit;
            usual = other.gates;
        }
    }
    if (usual.empty()) {
        usual = namesOf(plan.gates);
        std::erase_if(usual, [&](const std::string& gate) {
            return contains(plan.decision.confirmGates, gate) || contains(plan.decision.thenGates, gate);
        });
    }
    return usual;
}

/// One gate of every gated candidate, and of those to come.
Names firstGates(const Plan& plan, const NextDraft& draft) {
    Names first = usualGates(plan.current, draft.earlier.from);
    first.resize(std::min<std::size_t>(first.size(), 1));
    Document document = planDocument(compactJson(draft.plan));
    for (const Candidate& candidate : readPlan(document).candidates) {
        if (!candidate.gates.empty() && std::ranges::find_first_of(candidate.gates, first) == candidate.gates.end()) {
            first.push_back(candidate.gates.front());
        }
    }
    return first;
}

bool readsAny(const ColumnSpec& column, const Names& files) {
    return contains(files, column.table.file) ||
           std::ranges::any_of(column.replacements, [&](const auto& own) { return contains(files, own.second.file); });
}

void askSpent(const Plan& plan, const Names& renewed, NextDraft& draft) {
    const Names ofCurrent = plan.columnsOf(plan.current);
    const bool sameRows = std::ranges::none_of(
        plan.populations, [&](const PopulationSpec& population) { return contains(renewed, population.rows.file); });
    Names shown;
    Names rescored;
    Names notRun;
    for (const Candidate& candidate : plan.candidates) {
        const Row* row = draft.earlier.report ? findNamed(draft.earlier.report->rows, candidate.name) : nullptr;
        if (row == nullptr || row->values.empty()) {
            notRun.push_back(candidate.name);
            continue;
        }
        shown.push_back(candidate.name);
        // New rows rewrite every file, which makes no candidate new.
        if (sameRows && std::ranges::any_of(plan.columnsOf(candidate.rule), [&](const std::string& column) {
                return !contains(ofCurrent, column) && readsAny(*findNamed(plan.columns, column), renewed);
            })) {
            rescored.push_back(candidate.name);
        }
    }
    if (!shown.empty()) {
        const Names wanted =
            draft.interview.tick(nextKeys::retry, "Try again", shown, draft.request.keepsSpent ? shown : rescored);
        const char* exports = plan.isOfItems() ? "outputs" : "scores";
        draft.interview.explain(fmt::format(
            "Their numbers were shown, so on the same rows and {} they are post hoc.{}", exports,
            rescored.empty() ? "" : fmt::format(" There are new {} for {}.", exports, listed(rescored, 3))));
        for (const std::string& name : shown) {
            if (!contains(wanted, name)) {
                draft.plan["candidates"].erase(name);
            }
        }
    }
    if (!notRun.empty()) {
        draft.interview.remark(fmt::format("Carried over, since no numbers were shown: {}.", listed(notRun)));
    }
}

void addExplored(const Plan& plan, NextDraft& draft) {
    Document document(compactJson(memberOf(draft.request.found, "explored")), planFile);
    const Rule rule = readRule(document.root(), {namesOf(plan.columns), {}, namesOf(plan.steps)}, {});
    refuseOnErrors(document.problems());
    const std::string name = addCandidate(plan, "explored", rule, draft);
    draft.plan["candidates"][name]["note"] =
        "found by exploring the fit rows of " + inQuotes(draft.earlier.handover.title);
    draft.interview.remark(fmt::format("From Explore, as {}: {}.", inQuotes(name), inWords(rule)));
}

/// A report locks every column's file, so one that no rule reads could only ever block a ruling.
void askUnused(const Names& earlierColumns, NextDraft& draft) {
    Document document = planDocument(compactJson(draft.plan));
    const Plan plan = readPlan(document);
    Names used = plan.columnsOf(plan.current);
    for (const Candidate& candidate : plan.candidates) {
        std::ranges::copy(plan.columnsOf(candidate), std::back_inserter(used));
    }
    if (const Step* then = findNamed(plan.steps, plan.decision.thenStep)) {
        used.push_back(then->column);
    }
    const Inputs::Locator locate = draft.earlier.from.locator(plan.basics.data);
    Names unused;
    Names proposed;
    for (const ColumnSpec& column : plan.columns) {
        if (contains(used, column.name)) {
            continue;
        }
        unused.push_back(column.name);
        std::error_code error;
        const bool isThere =
            std::filesystem::exists(locate(column.tableFor(plan.populations.front().name).file), error);
        if ((draft.request.keepsSpent && isThere) || !contains(earlierColumns, column.name) ||
            draft.earlier.exports.contains(column.table.file)) {
            proposed.push_back(column.name);
        }
    }
    if (unused.empty() || hasErrors(document.problems())) {
        return;
    }
    const Names wanted = draft.interview.tick("unused", "Keep to explore", unused, proposed);
    draft.interview.explain("No rule reads these columns now. Those that you drop need their files no longer.");
    std::erase_if(unused, [&](const std::string& name) { return contains(wanted, name); });
    for (const std::string& name : unused) {
        draft.plan["columns"].erase(name);
    }
    for (const Step& step : plan.steps) {
        if (contains(unused, step.column)) {
            draft.plan["steps"].erase(step.name);
        }
    }
}

void releaseHeldBack(const Plan& plan, Json& json) {
    Names grown;
    for (const PopulationSpec& population : plan.populations) {
        if (population.isHeldBack && !population.isCut()) {
            json["populations"][population.name]["role"] = "report";
        } else if (!population.isCut() && json["populations"][population.name].erase("hold_back") > 0) {
            // Every cell rests on the fit rows.
            std::ranges::copy(population.isFit ? namesOf(plan.populations) : Names{population.name},
                              std::back_inserter(grown));
        }
    }
    dropSelfChecks(plan, json, [&](const GateRule& rule) {
        return std::ranges::any_of(Gate{.rules = {rule}}.mentions(), [&](const std::string& name) {
            return contains(grown, ValueKey::parse(name).scope.name);
        });
    });
    for (const std::string& gate : plan.decision.confirmGates) {
        json["gates"].erase(gate);
    }
    json["decision"].erase("confirm");
    if (json["decision"].empty()) {
        json.erase("decision");
    }
}

void askHeldBack(const Plan& plan, const Names& renewed, NextDraft& draft) {
    const Names names = plan.heldBack();
    if (names.empty() || !readIn(draft.earlier.from.events())) {
        return;
    }
    // A key that others share may have changed anywhere.
    const bool allNew = std::ranges::all_of(names, [&](const std::string& name) {
        const std::string& file = findNamed(plan.populations, name)->rows.file;
        return contains(renewed, file) && std::ranges::count(plan.populations, file, [](const PopulationSpec& other) {
                                              return other.rows.file;
                                          }) == 1;
    });
    draft.interview.section(Stage::Rules, "Held-back rows");
    const std::string choice = draft.interview.choose(
        nextKeys::heldBack, listed(names, 3),
        {{"release", "Hold back no longer"}, {"again", "Hold back again, since the rows are new"}},
        allNew ? "again" : "release");
    const bool anyCut = std::ranges::any_of(plan.populations, &PopulationSpec::isCut);
    draft.interview.explain(fmt::format(
        "The rows of {} were read to confirm the last pick, so they are spent. {}", listed(names, 3),
        choice == "again" ? "Only new rows can confirm another."
                          : (anyCut ? "They return to the population that they were cut from, and nothing is confirmed."
                                    : "They are shown from now on and decide nothing, and nothing is confirmed.")));
    if (choice != "again") {
        releaseHeldBack(plan, draft.plan);
    }
}

} // namespace

std::string addCandidate(const Plan& plan, const std::string& name, const Rule& rule, NextDraft& draft) {
    Json& candidates = draft.plan["candidates"];
    std::string free = name;
    for (int number = 2; candidates.contains(free) || findNamed(plan.candidates, free) != nullptr; ++number) {
        free = fmt::format("{} {}", name, number);
    }
    Json& candidate = candidates[free] = toJson(rule);
    if (const Names gates = usualGates(rule, draft.earlier.from); !gates.empty()) {
        candidate["gates"] = gates;
    }
    return free;
}

void askNextSweep(NextDraft& draft) {
    Document document = planDocument(compactJson(draft.plan));
    const Plan plan = readPlan(document);
    if (hasErrors(document.problems()) && draft.exports.files.empty()) {
        return; // a draft with faults is copied as it is
    }
    refuseOnErrors(document.problems());
    const Event* ruling = draft.earlier.from.finalEvent();
    const std::string ratified = ruling == nullptr ? "" : ruling->detailAs<RulingDetail>().candidate;
    draft.interview.remark(
        ratified.empty() ? fmt::format("{}CURRENT stays as it is ({}).",
                                       ruling == nullptr ? "Nobody has ruled yet, so " : "", inWords(plan.current))
                         : fmt::format("CURRENT is now {} ({}).", inQuotes(ratified), inWords(plan.current)));
    const Names renewed = askExports(plan, draft);
    draft.interview.section(Stage::Rules, "Candidates and columns");
    askSpent(plan, renewed, draft);
    if (draft.request.found.contains("explored")) {
        addExplored(plan, draft);
    }
    askUnused(namesOf(plan.columns), draft);
    if (memberOf(draft.plan, "candidates").empty()) {
        draft.interview.remark("There is no candidate yet. Add a new export, or try one again.");
    }
    askHeldBack(plan, renewed, draft);
    if (draft.request.found.contains("slices")) {
        askGuards(firstGates(plan, draft), draft);
    }
}

} // namespace gatehouse::sweep
