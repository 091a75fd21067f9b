// The cost, the gate from a template, and the candidates.
#include "core/intake/UsualReading.h"
#include "core/sweep/assistant/Parts.h"
#include "core/sweep/brief/Brief.h"

#include <ranges>

namespace gatehouse::sweep {
namespace {

constexpr std::size_t mostOnAGrid = 300;

std::string blendInWords(const Json& weights) {
    Names terms;
    for (const auto& [name, weight] : weights.items()) {
        terms.push_back(exact(weight.get<double>()) + " " + name);
    }
    return joined(terms, " + ");
}

Json ruleOfWeights(const Json& weights) {
    return weights.size() == 1 ? Json{{"column", weights.begin().key()}} : Json{{"blend", weights}};
}

/// Every way to share `left` of `parts` among the columns, stopping once there are too many.
void shareOut(std::span<const std::string> columns, int left, int parts, const Json& weights, std::vector<Json>& grid) {
    if (left == 0 || columns.empty()) {
        if (left == 0 && weights.size() > 1) {
            grid.push_back(weights);
        }
        return;
    }
    for (int share = left; share >= 0 && grid.size() <= mostOnAGrid; --share) {
        Json more = weights;
        if (share > 0) {
            more[columns.front()] = static_cast<double>(share) / parts;
        }
        shareOut(columns.subspan(1), left - share, parts, more, grid);
    }
}

std::vector<Json> askGrid(const Names& columns, Interview& interview) {
    const Names mixed = interview.tick("grid", "A grid of blends of", columns, {});
    std::vector<Json> grid;
    if (mixed.size() == 1) {
        interview.explain("Tick a second one to blend it with.");
    } else if (!mixed.empty()) {
        const std::string parts = interview.choose("grid-step", "in steps of",
                                                   {{"2", "0.5"}, {"4", "0.25"}, {"5", "0.2"}, {"10", "0.1"}}, "4");
        shareOut(mixed, std::stoi(parts), std::stoi(parts), Json::object(), grid);
        if (grid.size() > mostOnAGrid) {
            interview.fault(fmt::format("That is more than {}. Take larger steps, or fewer detectors.",
                                        counted(mostOnAGrid, "blend")));
            return {};
        }
    }
    return grid;
}

Json askCurrent(const Names& columns, Interview& interview) {
    interview.section(Stage::Rules, "The rule in use today");
    Offers offers = offersOf(columns);
    offers.push_back({"", "A blend…"});
    const std::string column = interview.choose("current", "CURRENT", offers, columns.front());
    interview.explain("Every candidate is compared with it.");
    const Json weights =
        column.empty() ? interview.weights("current-weights", "Its weights", columns) : Json{{column, 1.0}};
    if (weights.empty()) {
        interview.fault("Give at least one weight.");
    }
    return weights;
}

/// Proposes the last that is held out, and among those one with enough groups.
std::string askMainPopulation(const std::vector<DraftPopulation>& populations, Interview& interview) {
    const auto merit = [](const DraftPopulation& one) { return std::pair(!one.isFit, one.troubleWithGroups.empty()); };
    std::string main = std::ranges::max_element(populations | std::views::reverse, {}, merit)->name;
    if (populations.size() > 1) {
        main = interview.choose("main", "Measure the gain on", offersOf(namesOf(populations)), main);
    }
    if (const std::string& trouble = findNamed(populations, main)->troubleWithGroups; !trouble.empty()) {
        interview.remark(trouble);
    }
    return main;
}

void askWhatShips(const std::vector<DraftPopulation>& populations, const std::string& main, const std::string& cost,
                  Interview& interview, DraftGate& gate) {
    const std::string use =
        interview.choose("ships", "What matters",
                         {{"threshold", "Decisions at one threshold"}, {"ranking", "Only the ranking"}}, "threshold");
    interview.explain("A detector can rank new rows well, and still flag nearly all of them at its fitted threshold.");
    if (use == "ranking") {
        return;
    }
    for (const DraftPopulation& population : populations) {
        if (!population.isFit || population.name == main) {
            const std::string actual = fmt::format("{}.{}.actual", population.name, cost);
            gate.rules["ships-" + population.name] =
                Names{actual + " < 1", fmt::format("{0} <= current.{0} + {1}", actual, mostAboveCurrent)};
        }
    }
    gate.comment += "\nActual is the cost at the threshold that ships. At 1, always giving one answer does as well.";
}

} // namespace

std::string askCost(const Classes& classes, Interview& interview, DraftPlan& plan) {
    interview.section(Stage::Rules, "Cost");
    Offers offers;
    for (const UsualCost& usual : usualCosts()) {
        offers.push_back({usual.name, usual.title + ": " + costInWords(usual)});
    }
    offers.push_back({"own", "Your own…"});
    const std::string name = interview.choose("cost", "Cost", offers, usualCostFor(classes).name);
    const std::string meaning = fmt::format("A miss is a row of {} that is called {}; a false alarm is the reverse.",
                                            joined(classes.positive, " or "), joined(classes.negative, " or "));
    interview.explain(meaning);
    const UsualCost* usual = findNamed(usualCosts(), name);
    constexpr double least = 1e-6;
    const Cost cost = usual != nullptr
                          ? Cost(*usual)
                          : Cost{name, interview.number("prior", "Share of positives", 0.5, least, 1 - least),
                                 interview.number("false-alarm", "Cost of a false alarm", 1, least, 1 / least),
                                 interview.number("miss", "Cost of a miss", 1, least, 1 / least)};
    plan.add("costs", {{name, {{"prior", cost.prior}, {"false_alarm", cost.falseAlarm}, {"miss", cost.miss}}}},
             meaning);
    return name;
}

DraftGate askGate(const std::vector<DraftPopulation>& populations, const std::string& cost, Interview& interview) {
    interview.section(Stage::Rules, "Gate");
    DraftGate gate{
        interview.choose("gate", "Template", {{"standing", "Standing rule"}, {"strict", "Strict gate"}}, "standing")};
    const bool strict = gate.name == "strict";
    gate.comment = strict ? "A clear gain that is not luck, a gain on the fit rows too, and next to no loss elsewhere."
                          : "A gain that is not luck where it matters most, and only small losses elsewhere.";
    interview.explain(gate.comment);
    gate.comment += "\nA delta is CURRENT's cost minus the candidate's, so above 0 is better."
                    "\nLuck is how often the luckiest candidate would look this good if none were better.";
    const std::string main = askMainPopulation(populations, interview);
    gate.mainCell = main + "." + cost;
    const double gain = interview.number("gain:" + gate.name, "Least gain in cost", strict ? 0.02 : 0.01, 0, 1);
    gate.rules["gain"] = fmt::format("delta.{} >= {}", gate.mainCell, exact(gain));
    gate.rules["not-luck"] = fmt::format("delta.{}.luck <= {}", gate.mainCell, mostLuck);
    for (const DraftPopulation& population : populations) {
        const double bar = population.isFit ? (strict ? gain / 2 : -0.03) : (strict ? -0.01 : -0.05);
        if (population.name != main) {
            gate.rules["on-" + population.name] = fmt::format("delta.{}.{} >= {}", population.name, cost, exact(bar));
        }
    }
    askWhatShips(populations, main, cost, interview, gate);
    return gate;
}

void askCandidates(const Names& columns, const std::string& gate, Interview& interview, DraftPlan& plan) {
    const Json current = askCurrent(columns, interview);
    plan.add("current", ruleOfWeights(current), "The rule in use today.");
    interview.section(Stage::Rules, "Candidates");
    Names others = columns;
    std::erase_if(others, [&](const std::string& name) { return current.size() == 1 && current.contains(name); });
    std::vector<Json> all;
    for (const std::string& name : interview.tick("alone", "Each on its own", others, others)) {
        all.push_back({{name, 1.0}});
    }
    std::ranges::copy(askGrid(columns, interview), std::back_inserter(all));
    // There is always one more, empty, to fill in.
    for (std::size_t number = 1; number == 1 || !all.back().empty(); ++number) {
        all.push_back(interview.weights("blend-" + std::to_string(number), "Blend " + std::to_string(number), columns));
    }
    Json candidates = Json::object();
    for (const Json& weights : all) {
        if (!weights.empty() && ruleOfWeights(weights) != ruleOfWeights(current)) {
            Json& candidate = candidates[weights.size() == 1 ? weights.begin().key() : blendInWords(weights)] =
                ruleOfWeights(weights);
            candidate["gates"] = {gate};
        }
    }
    interview.remark(counted(candidates.size(), "candidate") +
                     ". A blend adds up the detectors' ranks, so their scales do not matter.");
    if (candidates.empty()) {
        interview.fault("Add a candidate that differs from CURRENT. That takes at least two detectors.");
    }
    plan.add("candidates", candidates, "A blend adds up ranks on the fit rows, each times its weight.");
}

} // namespace gatehouse::sweep
