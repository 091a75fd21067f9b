// The gate for models: better, or no worse and cheaper, with no part of the items broken.
#include "core/io/Cells.h"
#include "core/sweep/assistant/ModelParts.h"
#include "core/sweep/brief/Brief.h"

#include <cmath>
#include <map>
#include <set>

namespace gatehouse::sweep {
namespace {

/// Each guard fails a model that is level there one time in twenty, so many would stop good ones.
constexpr std::size_t mostGuards = 12;

/// Cells on which a candidate must not be clearly worse.
struct Guard {
    std::string name;
    std::string scope;
    std::size_t cells = 1;
};

/// 0 unless every slice has enough independent items for an interval.
std::size_t slicesToGuard(const DraftPopulation& population, const FieldSketch& field) {
    constexpr std::size_t fewestItems = 20;
    constexpr std::size_t fewestGroups = 10;
    const DraftKey& key = *population.key;
    const FieldSketch* groups = population.groupField.empty() ? nullptr : key.table->field(population.groupField);
    const std::vector<bool> isTaken = key.rowsWith(population.splitValues);
    std::map<std::uint16_t, std::set<std::size_t>> witnesses;
    for (std::size_t row = 0; row < isTaken.size(); ++row) {
        if (isTaken[row]) {
            witnesses[field.valueOfRow[row]].insert(groups != nullptr && groups->isCategory() ? groups->valueOfRow[row]
                                                                                              : row);
        }
    }
    const bool areEnough = std::ranges::all_of(witnesses, [&](const auto& slice) {
        return slice.second.size() >= (groups == nullptr ? fewestItems : fewestGroups);
    });
    return areEnough && witnesses.size() > 1 ? witnesses.size() : 0;
}

std::vector<Guard> askGuards(const std::vector<DraftPopulation>& populations, const DraftPopulation& main,
                             Interview& interview) {
    std::vector<Guard> guards;
    for (const DraftPopulation& other : populations) {
        if (&other != &main && !other.isHeldBack && other.troubleWithGroups.empty()) {
            guards.push_back({other.name, other.name});
        }
    }
    Names usual = guards.size() <= mostGuards ? namesOf(guards) : Names{};
    std::size_t cells = usual.size();
    for (const std::string& field : main.slices) {
        if (const std::size_t slices = slicesToGuard(main, *main.key->table->field(field)); slices > 0) {
            guards.push_back({"any " + field, fmt::format("{}[{}=*]", main.name, field), slices});
            // Folds are drawn at random, so none can be broken.
            if (!isFoldField(field) && cells + slices <= mostGuards) {
                usual.push_back(guards.back().name);
                cells += slices;
            }
        }
    }
    if (!guards.empty()) {
        interview.section(Stage::Rules, "What must not break");
        const Names ticked = interview.tick("guards", "Not clearly worse on", namesOf(guards), usual);
        interview.explain("A candidate fails if its whole interval there is a loss. Where it is level with CURRENT, "
                          "that happens one time in twenty.");
        std::erase_if(guards, [&](const Guard& guard) { return !contains(ticked, guard.name); });
    }
    return guards;
}

double askMargin(const DraftMetric& metric, const DraftPopulation& main, Interview& interview) {
    const auto typed = writtenNumber(interview.text("margin", "It may lose at most", ""));
    interview.phrase(fmt::format("How much {} may a model lose?", metric.name));
    interview.explain(std::string(metric.isAShare() ? "0.02 is two points. " : "In the metric's own units. ") +
                      "Even the low end of its interval must lose less. That is not corrected for trying many models, "
                      "so confirm the pick on held-back rows if you do.");
    const double margin = typed ? typed->value : 0;
    // With fewer, a model that is worse by the margin often loses no item at all, and its interval has no width.
    constexpr double fewestLost = 10;
    const auto items = static_cast<double>(std::ranges::count(main.key->rowsWith(main.splitValues), true));
    if (!std::isfinite(margin) || margin <= 0 || (metric.isAShare() && margin >= 1)) {
        interview.fault(metric.isAShare() ? "Give a number between 0 and 1." : "Give a number above 0.");
        return 0;
    }
    if (metric.isAShare() && margin * items < fewestLost) {
        interview.fault(fmt::format("{} cannot show so small a loss. Allow {}, or bring more.",
                                    counted(static_cast<std::size_t>(items), "item"),
                                    compact(std::ceil(1000 * fewestLost / items) / 1000)));
    }
    return margin;
}

/// The metric that must fall, or "".
std::string askSaving(const DraftMetrics& metrics, Interview& interview) {
    Names costs;
    for (const DraftMetric& metric : std::span(metrics).subspan(1)) {
        if (metric.isCost) {
            costs.push_back(metric.name);
        }
    }
    std::ranges::stable_partition(
        costs, [](const std::string& name) { return mentionsAny(name, {"cost", "price", "usd", "cents", "dollars"}); });
    if (costs.empty()) {
        interview.remark("No metric is a price or a time, so nothing here shows that a model is cheaper.");
        return "";
    }
    return interview.choose("saving", "It must save on", offersOf(costs, "Nothing that is measured here"),
                            costs.front());
}

Json gainRules(const std::string& cell, double least, const std::string& name) {
    return {{name, least > 0 ? fmt::format("delta.{} >= {}", cell, exact(least)) : fmt::format("delta.{} > 0", cell)},
            {"not-luck", fmt::format("delta.{}.luck <= {}", cell, mostLuck)}};
}

} // namespace

void askItemSlices(std::span<DraftPopulation> populations, Interview& interview) {
    constexpr std::size_t mostUsual = 20;
    constexpr std::size_t itemsToASlice = 10;
    constexpr std::size_t longestValue = 40;
    const DraftKey& key = *populations.front().key;
    Names offers = categoriesOf(*key.table, key.spec.fields, 2, std::min(mostCategories, key.table->rows / 2));
    std::erase(offers, key.splitField);
    Names usual = offers;
    std::erase_if(usual, [&](const std::string& name) {
        const FieldSketch& field = *key.table->field(name);
        return field.values.size() > std::min(mostUsual, key.table->rows / itemsToASlice) ||
               field.meanLength > longestValue || field.emptyCells > 0 ||
               (field.numeric && !mentionsAny(name, {"fold", "level", "difficulty"})) ||
               mentionsAny(name, {"answer", "label", "choice", "target", "gold"});
    });
    for (const std::string& name :
         offers.empty() ? Names{} : interview.tick(key.spec.file + ":slices", "Also report by", offers, usual)) {
        for (DraftPopulation& population : populations) {
            population.json["slices"].push_back(name);
            population.slices.push_back(name);
        }
    }
}

DraftGate askModelGate(std::vector<DraftPopulation>& populations, const DraftMetrics& metrics, Interview& interview,
                       DraftPlan& plan) {
    const std::string& metric = metrics.front().name;
    interview.section(Stage::Rules, "Gate");
    DraftGate gate{interview.choose("gate", "A candidate must be",
                                    {{"better", "Better"}, {"no-worse", "No worse, and cheaper"}}, "better")};
    interview.phrase("What must a model be, to replace CURRENT?");
    interview.explain("Better asks for a gain that is more than luck. No worse is for a model that is cheaper or "
                      "faster, and may lose a margin that you set.");
    interview.askAnyway();
    const bool mustGain = gate.name == "better";
    const std::size_t asked = interview.questions().size();
    DraftPopulation& main = askMainPopulation(populations, interview);
    const bool hasMain = interview.questions().size() == asked || interview.questions()[asked].fault.empty();
    const double least =
        mustGain ? interview.number("gain", "Least gain in " + metric, 0, 0, metrics.front().isAShare() ? 1 : 1e12) : 0;
    const double margin = mustGain ? 0 : askMargin(metrics.front(), main, interview);
    const std::string gainsIn = mustGain ? metric : askSaving(metrics, interview);
    const std::string held = hasMain ? askHoldBack(populations, main, interview) : "";
    const std::string floor = mustGain ? "0" : exact(-margin);
    const auto rulesOn = [&](const std::string& population, double gain) {
        Json rules = mustGain ? Json::object()
                              : Json{{"no-worse", fmt::format("delta.{}.{}.p5 > {}", population, metric, floor)}};
        rules.update(gainsIn.empty() ? Json::object()
                                     : gainRules(population + "." + gainsIn, gain, mustGain ? "gain" : "cheaper"));
        return rules;
    };
    gate.mainCell = main.name + "." + (gainsIn.empty() ? metric : gainsIn);
    gate.rules = rulesOn(main.name, least);
    const std::vector<Guard> guards = askGuards(populations, main, interview);
    Names taken;
    for (const Guard& guard : guards) {
        gate.rules[freshName("on " + guard.name, taken)] =
            fmt::format("delta.{}.{}.p95 >= {}", guard.scope, metric, floor);
    }
    gate.comment = "A delta above 0 is better than CURRENT, and p5 and p95 are the ends of its interval.\n"
                   "Luck is how often the luckiest candidate would look this good if none were better.";
    const std::string where = populations.size() > 1 ? " on " + main.name : "";
    const std::string demand =
        mustGain ? fmt::format("beat CURRENT's {}{} by {}more than luck", metric, where,
                               least > 0 ? "at least " + exact(least) + ", and by " : "")
                 : fmt::format("lose less than {} in {}{}, even at the low end of its interval{}", exact(margin),
                               metric, where, gainsIn.empty() ? "" : ", and save on " + gainsIn + " by more than luck");
    plan.inShort.emplace_back(
        "To pass", fmt::format("A candidate must {}.{}", demand,
                               guards.empty() ? ""
                                              : fmt::format(" It must not be clearly worse{} on {}.",
                                                            mustGain ? "" : " than that", listed(namesOf(guards)))));
    plan.inShort.emplace_back("The pick",
                              fmt::format("The passer with the best {}{}.", gainsIn.empty() ? metric : gainsIn, where));
    if (!held.empty()) {
        gate.confirmation = rulesOn(held, 0);
        plan.inShort.emplace_back("Held back",
                                  fmt::format("{} stays unseen until there is a pick, which must then pass there too.",
                                              findNamed(populations, held) != nullptr
                                                  ? held
                                                  : fmt::format("A share of {}, called {},", main.name, held)));
    }
    return gate;
}

} // namespace gatehouse::sweep
