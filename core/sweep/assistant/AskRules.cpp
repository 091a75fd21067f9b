// The cost, the gate from a template, and the candidates.
#include "core/intake/UsualReading.h"
#include "core/sweep/assistant/Parts.h"
#include "core/sweep/brief/Brief.h"

#include <cmath>
#include <map>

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

bool askWhetherItShips(Interview& interview) {
    const std::string use =
        interview.choose("ships", "What matters",
                         {{"threshold", "Decisions at one threshold"}, {"ranking", "Only the ranking"}}, "threshold");
    interview.explain("A detector can rank new rows well, and still flag nearly all of them at its fitted threshold.");
    return use == "threshold";
}

Names shippingRules(const std::string& population, const std::string& cost) {
    const std::string actual = fmt::format("{}.{}.actual", population, cost);
    return {actual + " < 1", fmt::format("{0} <= current.{0} + {1}", actual, mostAboveCurrent)};
}

/// The pick was chosen for its gain, so that gain is flattered, and the margin is not asked of it again. One test of
/// one rule on fresh rows needs no correction, and stands however worn the other rows are.
Json confirmationOn(const std::string& held, const std::string& cost, bool ships) {
    Json rules = {{"gain", fmt::format("delta.{}.{} > 0", held, cost)},
                  {"not-luck", fmt::format("delta.{}.{}.luck <= {}", held, cost, mostLuck)}};
    if (ships) {
        rules["ships"] = shippingRules(held, cost);
    }
    return rules;
}

/// Adds the rules for the populations other than the main one, and returns them in words.
std::string guardOthers(const std::vector<DraftPopulation>& populations, const DraftPopulation& main,
                        const std::string& cost, double gain, DraftGate& gate) {
    const bool strict = gate.name == "strict";
    std::map<double, Names> byBar;
    Names unguarded;
    for (const DraftPopulation& population : populations) {
        const double bar = population.isFit ? (strict ? gain / 2 : -0.03) : (strict ? -0.01 : -0.05);
        if (!population.hasBothClasses) {
            unguarded.push_back(population.name);
        } else if (&population != &main && !population.isHeldBack) {
            gate.rules["on-" + population.name] = fmt::format("delta.{}.{} >= {}", population.name, cost, exact(bar));
            byBar[bar].push_back(population.name);
        }
    }
    std::string words;
    for (const auto& [bar, names] : byBar) {
        words += fmt::format(" It {} {} on {}.", bar < 0 ? "may lose at most" : "must gain", exact(std::abs(bar)),
                             listed(names));
    }
    return words + (unguarded.empty()
                        ? ""
                        : fmt::format(" With one class there is no cost, so no rule reads {}.", listed(unguarded)));
}

} // namespace

/// Among several, only the person knows which is most like the rows that the detector will meet.
DraftPopulation& askMainPopulation(std::vector<DraftPopulation>& populations, Interview& interview) {
    Names offers;
    Names judged;
    for (const DraftPopulation& population : populations) {
        if (population.hasBothClasses) {
            (population.isFit ? offers : judged).push_back(population.name);
        }
    }
    offers.insert(offers.begin(), judged.begin(), judged.end());
    offers.resize(judged.size() > 1 ? judged.size() : offers.size());
    std::string name = offers.front();
    if (offers.size() > 1) {
        name = interview.choose("main", "Measure the gain on", offersOf(offers), judged.size() == 1 ? name : "");
        interview.phrase("On which dataset must a candidate gain?");
        interview.explain(
            "Choose the one most like what it will meet in use. On the others it may only lose a little.");
    }
    DraftPopulation& main = *findNamed(populations, name.empty() ? offers.front() : name);
    if (!main.troubleWithGroups.empty()) {
        interview.remark(main.troubleWithGroups);
    }
    return main;
}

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

DraftGate askGate(std::vector<DraftPopulation>& populations, const std::string& cost, Interview& interview,
                  DraftPlan& plan) {
    interview.section(Stage::Rules, "Gate");
    DraftGate gate{
        interview.choose("gate", "Template", {{"standing", "Standing rule"}, {"strict", "Strict gate"}}, "standing")};
    const bool strict = gate.name == "strict";
    gate.comment = strict ? "A clear gain that is not luck, a gain on the fit rows too, and next to no loss elsewhere."
                          : "A gain that is not luck where it matters most, and only small losses elsewhere.";
    interview.explain(gate.comment);
    gate.comment += "\nA delta is CURRENT's cost minus the candidate's, so above 0 is better."
                    "\nLuck is how often the luckiest candidate would look this good if none were better.";
    const std::size_t asked = interview.questions().size();
    DraftPopulation& main = askMainPopulation(populations, interview);
    const bool hasMain = interview.questions().size() == asked || interview.questions()[asked].fault.empty();
    gate.mainCell = main.name + "." + cost;
    const double gain = interview.number("gain:" + gate.name, "Least gain in cost", strict ? 0.02 : 0.01, 0, 1);
    const bool ships = askWhetherItShips(interview);
    const std::string held = hasMain ? askHoldBack(populations, main, interview) : "";

    gate.rules["gain"] = fmt::format("delta.{} >= {}", gate.mainCell, exact(gain));
    gate.rules["not-luck"] = fmt::format("delta.{}.luck <= {}", gate.mainCell, mostLuck);
    const std::string others = guardOthers(populations, main, cost, gain, gate);
    for (const DraftPopulation& population : populations) {
        if (ships && population.hasBothClasses && !population.isHeldBack &&
            (!population.isFit || &population == &main)) {
            gate.rules["ships-" + population.name] = shippingRules(population.name, cost);
        }
    }
    gate.comment +=
        ships ? "\nActual is the cost at the threshold that ships. At 1, always giving one answer does as well." : "";
    plan.inShort.emplace_back(
        "To pass", fmt::format("A candidate must cost at least {} less than CURRENT on {}, by more than luck.{}{}",
                               exact(gain), main.name, others,
                               ships ? fmt::format(" It must also hold up at the threshold fitted on {}.",
                                                   populations.front().name)
                                     : ""));
    plan.inShort.emplace_back("The pick", fmt::format("The passer with the lowest cost on {}.", main.name));
    if (!held.empty()) {
        gate.confirmation = confirmationOn(held, cost, ships);
        plan.inShort.emplace_back(
            "Held back",
            fmt::format("{} stays unseen until there is a pick. That must then gain there too, by more than luck.",
                        findNamed(populations, held) != nullptr
                            ? held
                            : fmt::format("A share of {}, called {},", main.name, held)));
    }
    return gate;
}

void askCandidates(const Exports& exports, const Json& current, const std::string& gate, Interview& interview,
                   DraftPlan& plan) {
    const Names columns = namesOf(exports.systems);
    const bool blends = !exports.isOfItems();
    plan.add("current", ruleOfWeights(current), "The rule in use today.");
    interview.section(Stage::Rules, "Candidates");
    Names others = columns;
    std::erase_if(others, [&](const std::string& name) { return current.size() == 1 && current.contains(name); });
    std::vector<Json> all;
    for (const std::string& name : interview.tick("alone", "Each on its own", others, others)) {
        all.push_back({{name, 1.0}});
    }
    std::ranges::copy(blends ? askGrid(columns, interview) : std::vector<Json>{}, std::back_inserter(all));
    // There is always one more, empty, to fill in.
    for (std::size_t number = 1; blends && (number == 1 || !all.back().empty()); ++number) {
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
                     (blends ? ". A blend adds up the detectors' ranks, so their scales do not matter." : "."));
    if (candidates.empty()) {
        interview.stop("candidates", "Candidates", "Add a candidate that differs from CURRENT.");
    }
    plan.inShort.insert(
        plan.inShort.begin(),
        {"The question", fmt::format("Should {} replace {}?",
                                     candidates.size() == 1 ? candidates.begin().key()
                                                            : "one of " + counted(candidates.size(), "candidate"),
                                     current.size() == 1 ? current.begin().key() : blendInWords(current))});
    plan.add("candidates", candidates, blends ? "A blend adds up ranks on the fit rows, each times its weight." : "");
}

} // namespace gatehouse::sweep
